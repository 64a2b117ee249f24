enable_language(C)
function(test_plugin name source)
  add_library(${name} MODULE ${source})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF COMPILE_DEFINITIONS "${ARGN}")
  string(TOUPPER ${name} macro)
  target_compile_definitions(search_tests PRIVATE CHUHE_${macro}="$<TARGET_FILE:${name}>")
  add_dependencies(search_tests ${name})
endfunction()

chuhe_tests(eval SOURCES eval/attack_features_test.cpp eval/chess_test.cpp eval/eval_test.cpp USES Chuhe::eval)
chuhe_tests(frontend SOURCES frontend/clock_test.cpp USES Chuhe::frontend)
chuhe_tests(search DATA
  SOURCES
    search/mate_test.cpp search/ordering_test.cpp search/plugin_test.cpp search/policy_test.cpp search/retrograde_test.cpp
    search/search_test.cpp search/skill_test.cpp search/style_test.cpp search/syzygy_test.cpp search/techniques_test.cpp
    search/trace_test.cpp
  USES Chuhe::search)
test_plugin(example_plugin ${PROJECT_SOURCE_DIR}/examples/evaluation/advance.c)
test_plugin(odd_plugin eval/odd_plugin.c ODD_VERSION=1)
test_plugin(newer_plugin eval/odd_plugin.c ODD_VERSION=2)
if(CHUHE_TOOLS)
  chuhe_tests(train
    SOURCES train/gating_match_test.cpp train/policy_training_test.cpp train/train_test.cpp train/trainer_test.cpp
    USES Chuhe::train)
  if(LINUX AND NOT CHUHE_SANITIZE)
    add_subdirectory(train/emulator)
    target_sources(train_tests PRIVATE train/gpu_test.cpp)
    target_compile_definitions(train_tests PRIVATE CHUHE_EMULATED_GPU="$<TARGET_FILE:emulated_gpu>")
    add_dependencies(train_tests emulated_gpu)
  endif()
  chuhe_program(chuhe-levels SOURCES ../benchmarks/levels.cpp USES Chuhe::cli Chuhe::client)
endif()
add_test(NAME kernels COMMAND chuhe-kernel-check)
