include(${PROJECT_SOURCE_DIR}/tests/support/browser.cmake)

chuhe_program(chuhe-mock-engine SOURCES mock_engine.cpp USES Chuhe::notation)
chuhe_tests(league DATA
  SOURCES database_test.cpp engines_test.cpp eleeye_test.cpp fastchess_test.cpp games_test.cpp match_test.cpp
    promotion_test.cpp qianhong_test.cpp statistics_test.cpp suite_test.cpp tune_test.cpp
  USES Chuhe::league Boost::json)
add_dependencies(league_tests chuhe chuhe-mock-engine league qh2ucci ucci2qh xqftools)
chuhe_browser_test(league page_test.js)
