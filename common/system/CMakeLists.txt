chuhe_library(system
  SOURCES atomic_file.cpp file_guard.cpp interrupt.cpp process.cpp programs.cpp reaper.cpp temporary_file.cpp
  USES Chuhe::core)
target_link_libraries(chuhe_system PRIVATE Boost::filesystem Threads::Threads)
if(CHUHE_SANITIZE STREQUAL "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Asio has fences, which the sanitizer cannot follow. Each of our loops stays on one thread.
  target_compile_options(chuhe_system PRIVATE -Wno-tsan)
endif()
