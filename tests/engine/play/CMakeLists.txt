include(${PROJECT_SOURCE_DIR}/tests/support/browser.cmake)

chuhe_tests(play SOURCES match_test.cpp saved_test.cpp server_test.cpp study_test.cpp USES Chuhe::play)
add_dependencies(play_tests chuhe chuhe-play)
file(GLOB page_tests CONFIGURE_DEPENDS page/*_test.js)
foreach(file IN LISTS page_tests)
  string(REGEX REPLACE ".*/(.*)_test.js" "play_\\1" name ${file})
  chuhe_browser_test(${name} ${file})
endforeach()

add_subdirectory(wasm)
