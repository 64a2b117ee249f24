chuhe_tests(book DATA SOURCES book_test.cpp USES Chuhe::book)
