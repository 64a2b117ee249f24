# Sanitizers would add nothing to these, and a sanitized library links only into a sanitized program.
if(CHUHE_TOOLS AND CHUHE_INSTALL AND NOT CHUHE_SANITIZE)
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(install PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
  add_test(NAME shards COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shards_test.sh ${PROJECT_BINARY_DIR}/bin)
  add_test(NAME documentation COMMAND ${PROJECT_SOURCE_DIR}/tests/documentation/commands_test.sh ${PROJECT_BINARY_DIR}/bin)
  add_test(NAME languages COMMAND ${PROJECT_SOURCE_DIR}/tests/documentation/languages_test.sh ${PROJECT_BINARY_DIR}/bin)
  add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.sh)
endif()
