chuhe_tests(collection DATA
  SOURCES database_test.cpp explorer_test.cpp filters_test.cpp search_test.cpp
  USES Chuhe::collection Chuhe::record_samples)
