chuhe_library(bookmaking
  SOURCES book_cutter.cpp count_sorter.cpp countable_game.cpp game_counter.cpp obk_keys.cpp rows.cpp
  USES Chuhe::book Chuhe::record Threads::Threads)
