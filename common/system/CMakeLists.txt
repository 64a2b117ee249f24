# The headers here name no platform. posix/ and windows/ implement them.
set(parts console file_system host interrupt process programs socket temporary_file unfinished_files)
if(WIN32)
  list(APPEND parts calls spawn)
  list(TRANSFORM parts REPLACE "(.+)" "windows/\\1.cpp")
  # Its header has to come before windows.h.
  set_source_files_properties(windows/socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(libraries winmm ws2_32)
else()
  list(APPEND parts reaper)
  list(TRANSFORM parts REPLACE "(.+)" "posix/\\1.cpp")
  set(libraries Boost::filesystem)
endif()
chuhe_library(system SOURCES atomic_file.cpp file_guard.cpp paths.cpp socket.cpp ${parts} USES Chuhe::core)
target_link_libraries(chuhe_system PRIVATE ${libraries} Threads::Threads)
if(CHUHE_SANITIZE STREQUAL "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Asio has fences, which the sanitizer cannot follow. Each of our loops stays on one thread.
  target_compile_options(chuhe_system PRIVATE -Wno-tsan)
endif()
