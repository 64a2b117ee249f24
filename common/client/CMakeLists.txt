chuhe_library(client
  SOURCES
    detect.cpp engine.cpp options.cpp scale.cpp settings.cpp dialogues/dialogue.cpp dialogues/qianhong.cpp
    dialogues/uci.cpp dialogues/xboard.cpp
  USES Chuhe::notation Chuhe::protocol Chuhe::system)
