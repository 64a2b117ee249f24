chuhe_library(notation
  SOURCES coordinates.cpp fen.cpp text_board.cpp
  USES Chuhe::rules)
