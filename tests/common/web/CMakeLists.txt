include(${PROJECT_SOURCE_DIR}/tests/support/browser.cmake)

chuhe_tests(web SOURCES web_test.cpp USES Chuhe::web)
chuhe_tests(web_pages SOURCES pages_test.cpp USES Chuhe::record_samples Chuhe::web_pages Boost::json)

add_executable(web_sample sample.cpp)
target_link_libraries(web_sample PRIVATE Chuhe::web)
chuhe_web_assets(web_sample sample_assets sample.html sample.js)
chuhe_browser_test(web board_test.js)
chuhe_browser_test(game_page game_page_test.js)
chuhe_browser_test(move_tree move_tree_test.js)
