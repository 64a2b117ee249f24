chuhe_tests(bookmaker DATA
  SOURCES books_test.cpp build_test.cpp collisions_test.cpp edits_test.cpp grow_test.cpp minimax_test.cpp
  USES Chuhe::bookmaker)
add_dependencies(bookmaker_tests bookmaker chuhe league)
