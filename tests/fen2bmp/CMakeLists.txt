find_package(GIF 5 REQUIRED)

chuhe_tests(fen2bmp SOURCES inputs_test.cpp pixels_test.cpp program_test.cpp svg_path_test.cpp USES Chuhe::fen2bmp GIF::GIF)
add_dependencies(fen2bmp_tests fen2bmp)
set_tests_properties(fen2bmp PROPERTIES ENVIRONMENT
  "LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp;TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/races.supp")
