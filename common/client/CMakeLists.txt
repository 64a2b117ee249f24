chuhe_library(client
  SOURCES detect.cpp dialogue.cpp engine.cpp options.cpp process.cpp reaper.cpp settings.cpp uci_dialogue.cpp
    xboard_dialogue.cpp
  USES Chuhe::protocol Chuhe::notation)
target_link_libraries(chuhe_client PRIVATE Boost::filesystem Threads::Threads)
