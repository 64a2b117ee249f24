chuhe_tests(robustness SOURCES limits_test.cpp shell.cpp writing_test.cpp ../stored/stored_test.cpp)
add_dependencies(robustness_tests
  bookmaker chuhe chuhe-mock-engine chuhe-play chuhe-train fen2bmp league treeview xqftools)
