chuhe_library(notation
  SOURCES characters.cpp chinese.cpp coordinates.cpp diagram.cpp fen.cpp fen_line.cpp move_text.cpp relative_move.cpp
    san.cpp text_board.cpp vietnamese.cpp wxf.cpp
  USES Chuhe::rules)
