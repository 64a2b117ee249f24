find_package(benchmark REQUIRED)

chuhe_program(chuhe-benchmarks SOURCES engine_benchmarks.cpp USES Chuhe::search Chuhe::test_support benchmark::benchmark)

if(CHUHE_TOOLS)
  chuhe_program(chuhe-random-games SOURCES random_games.cpp USES Chuhe::book Chuhe::default_book)
endif()
# The test knows the programs by their manual pages, which only such a build makes.
if(CHUHE_TOOLS AND CHUHE_INSTALL AND NOT (CHUHE_SANITIZE OR CMAKE_CROSSCOMPILING OR WIN32))
  add_test(NAME benchmark COMMAND python3 -B -m unittest timing.rows_test WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(benchmark PROPERTIES ENVIRONMENT CHUHE_BUILD=${PROJECT_BINARY_DIR})
endif()
