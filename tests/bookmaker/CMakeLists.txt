chuhe_tests(bookmaker DATA SOURCES books_test.cpp build_test.cpp collisions_test.cpp edits_test.cpp USES Chuhe::bookmaker)
add_dependencies(bookmaker_tests bookmaker chuhe)

chuhe_program(chuhe-random-games SOURCES ../benchmarks/book_games.cpp USES Chuhe::book Chuhe::default_book)
