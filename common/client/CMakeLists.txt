chuhe_library(client
  SOURCES detect.cpp dialogue.cpp engine.cpp options.cpp process.cpp programs.cpp qianhong_dialogue.cpp reaper.cpp
    scale.cpp settings.cpp uci_dialogue.cpp xboard_dialogue.cpp
  USES Chuhe::protocol Chuhe::notation)
target_link_libraries(chuhe_client PRIVATE Boost::filesystem Threads::Threads)
if(CHUHE_SANITIZE STREQUAL "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Asio has fences, which the sanitizer cannot follow. Each of our loops stays on one thread.
  target_compile_options(chuhe_client PRIVATE -Wno-tsan)
endif()
