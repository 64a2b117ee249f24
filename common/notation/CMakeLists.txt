chuhe_library(notation
  SOURCES characters.cpp chinese.cpp coordinates.cpp diagram.cpp fen.cpp move_text.cpp relative_move.cpp san.cpp
    text_board.cpp wxf.cpp
  USES Chuhe::rules)
