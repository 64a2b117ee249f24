chuhe_tests(puzzles DATA SOURCES commands_test.cpp puzzle_test.cpp USES Chuhe::xqftools)
add_dependencies(puzzles_tests chuhe xqftools)
