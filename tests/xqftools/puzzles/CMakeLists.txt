chuhe_tests(puzzles DATA SOURCES commands_test.cpp puzzle_test.cpp USES Chuhe::xqftools)
add_dependencies(puzzles_tests chuhe xqftools)
set_tests_properties(puzzles PROPERTIES ENVIRONMENT
  "LSAN_OPTIONS=print_suppressions=0:suppressions=${PROJECT_SOURCE_DIR}/tests/fen2bmp/leaks.supp")
