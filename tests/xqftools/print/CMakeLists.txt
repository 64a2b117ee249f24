chuhe_tests(print DATA SOURCES columns_test.cpp note_test.cpp pdf_test.cpp
  USES Chuhe::record_samples Chuhe::web_pages Chuhe::xqftools_print)
add_dependencies(print_tests xqftools)
set_tests_properties(print print_data PROPERTIES ENVIRONMENT
  "LSAN_OPTIONS=print_suppressions=0:suppressions=${PROJECT_SOURCE_DIR}/tests/fen2bmp/leaks.supp")
