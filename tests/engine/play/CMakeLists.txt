include(${PROJECT_SOURCE_DIR}/tests/support/browser.cmake)

chuhe_tests(play SOURCES in_process_test.cpp server_test.cpp session_test.cpp USES Chuhe::play)
add_dependencies(play_tests chuhe chuhe-play)
chuhe_browser_test(play page_test.js)
