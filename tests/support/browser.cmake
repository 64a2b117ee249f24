# chuhe_browser_test(NAME FILE) registers a node:test file as the test NAME_browser, with the label `browser`.
# Sanitized builds leave these out: the pages are the same, and slow there.
function(chuhe_browser_test name file)
  if(CHUHE_SANITIZE)
    return()
  endif()
  cmake_path(ABSOLUTE_PATH file)
  add_test(NAME ${name}_browser COMMAND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/browser.sh ${file})
  set_tests_properties(${name}_browser PROPERTIES
    LABELS browser SKIP_RETURN_CODE 77 ENVIRONMENT CHUHE_BIN_DIR=${PROJECT_BINARY_DIR}/bin)
endfunction()
