include(${PROJECT_SOURCE_DIR}/tests/support/browser.cmake)

chuhe_tests(web SOURCES web_test.cpp USES Chuhe::web)

add_executable(web_sample sample.cpp)
target_link_libraries(web_sample PRIVATE Chuhe::web)
chuhe_web_assets(web_sample sample_assets sample.html sample.js)
chuhe_browser_test(web board_test.js)
