chuhe_tests(bookmaking SOURCES bookmaking_test.cpp USES Chuhe::bookmaking)
