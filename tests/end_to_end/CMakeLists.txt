chuhe_tests(chuhe SOURCES hosts_test.cpp protocol_test.cpp console_test.cpp opening_book_test.cpp USES Chuhe::default_book)
add_dependencies(chuhe_tests chuhe)

if(CHUHE_TOOLS)
  chuhe_tests(xqftools DATA SOURCES xqftools_test.cpp USES Chuhe::text)
  add_dependencies(xqftools_tests xqftools)
  chuhe_tests(chuhe_train SOURCES train_test.cpp)
  add_dependencies(chuhe_train_tests chuhe chuhe-train)
endif()
