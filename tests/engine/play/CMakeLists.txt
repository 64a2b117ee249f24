include(${PROJECT_SOURCE_DIR}/tests/support/browser.cmake)

chuhe_tests(play SOURCES match_test.cpp saved_test.cpp server_test.cpp study_test.cpp USES Chuhe::play)
add_dependencies(play_tests chuhe chuhe-play)
foreach(topic looks playing saving sharing studying)
  chuhe_browser_test(play_${topic} page/${topic}_test.js)
endforeach()
