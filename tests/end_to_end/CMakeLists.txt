chuhe_tests(chuhe DATA
  SOURCES console_test.cpp games_test.cpp hosts_test.cpp opening_book_test.cpp protocol_test.cpp soak_test.cpp
    xboard_test.cpp
  USES Chuhe::default_book)
if(NOT CHUHE_SANITIZE)
  target_sources(chuhe_tests PRIVATE real_xboard_test.cpp)
endif()
add_dependencies(chuhe_tests chuhe)

if(CHUHE_TOOLS)
  chuhe_tests(xqftools DATA SOURCES xqftools_test.cpp USES Chuhe::text)
  add_dependencies(xqftools_tests chuhe xqftools)
  chuhe_tests(chuhe_train SOURCES train_test.cpp)
  add_dependencies(chuhe_train_tests chuhe chuhe-train)
endif()
