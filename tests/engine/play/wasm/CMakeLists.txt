chuhe_tests(local_engine SOURCES local_engine_test.cpp
  USES Chuhe::local_engine Chuhe::play_jobs Chuhe::play_messages)

# The page's tests again, and these, on the chuhe.html of scripts/build-web. Only `ctest --preset web` runs them.
file(GLOB own_tests CONFIGURE_DEPENDS *_test.js)
foreach(file IN LISTS page_tests own_tests)
  string(REGEX REPLACE ".*/(.*)_test.js" "web_\\1" name ${file})
  add_test(NAME ${name} CONFIGURATIONS Web COMMAND ${PROJECT_SOURCE_DIR}/tests/support/browser.sh ${file})
  set_tests_properties(${name} PROPERTIES LABELS web
    ENVIRONMENT "CHUHE_BIN_DIR=${PROJECT_BINARY_DIR}/bin;CHUHE_WEB_PAGE=${PROJECT_BINARY_DIR}/web/chuhe.html")
endforeach()
