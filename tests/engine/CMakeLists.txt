enable_language(C)
function(test_plugin name source)
  add_library(${name} MODULE ${source})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF COMPILE_DEFINITIONS "${ARGN}")
  string(TOUPPER ${name} macro)
  target_compile_definitions(search_tests PRIVATE CHUHE_${macro}="$<TARGET_FILE:${name}>")
  add_dependencies(search_tests ${name})
endfunction()

chuhe_tests(eval SOURCES eval/chess_test.cpp eval/eval_test.cpp USES Chuhe::eval)
chuhe_tests(frontend SOURCES frontend/clock_test.cpp USES Chuhe::frontend)
chuhe_tests(search DATA
  SOURCES
    search/mate_test.cpp search/plugin_test.cpp search/retrograde_test.cpp search/search_test.cpp search/skill_test.cpp
    search/style_test.cpp search/syzygy_test.cpp search/techniques_test.cpp search/trace_test.cpp
  USES Chuhe::search)
test_plugin(example_plugin ${PROJECT_SOURCE_DIR}/examples/evaluation/advance.c)
test_plugin(odd_plugin eval/odd_plugin.c ODD_VERSION=1)
test_plugin(newer_plugin eval/odd_plugin.c ODD_VERSION=2)
if(CHUHE_TOOLS)
  chuhe_tests(train SOURCES train/gating_match_test.cpp train/train_test.cpp USES Chuhe::train)
  chuhe_program(chuhe-levels SOURCES ../benchmarks/levels.cpp USES Chuhe::cli Chuhe::client)
endif()
add_test(NAME kernels COMMAND chuhe-kernel-check)
