include(${PROJECT_SOURCE_DIR}/tests/support/browser.cmake)

chuhe_tests(treeview SOURCES trace_test.cpp treeview_test.cpp USES Chuhe::treeview Boost::json)
add_dependencies(treeview_tests treeview chuhe)
chuhe_browser_test(treeview page_test.js)
