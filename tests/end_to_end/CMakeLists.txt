chuhe_tests(chuhe SOURCES hosts_test.cpp protocol_test.cpp console_test.cpp)
add_dependencies(chuhe_tests chuhe)
