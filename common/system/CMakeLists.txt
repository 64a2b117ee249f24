# The headers here name no platform. A port to another one is a folder beside posix/.
chuhe_library(system
  SOURCES atomic_file.cpp file_guard.cpp
    posix/console.cpp posix/file_system.cpp posix/host.cpp posix/interrupt.cpp posix/process.cpp posix/programs.cpp
    posix/reaper.cpp posix/socket.cpp posix/temporary_file.cpp posix/unfinished_files.cpp
  USES Chuhe::core)
target_link_libraries(chuhe_system PRIVATE Boost::filesystem Threads::Threads)
if(CHUHE_SANITIZE STREQUAL "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Asio has fences, which the sanitizer cannot follow. Each of our loops stays on one thread.
  target_compile_options(chuhe_system PRIVATE -Wno-tsan)
endif()
