find_package(GTest REQUIRED)

set(platform posix)
if(WIN32)
  set(platform windows)
  # The tests run under Wine, where this drive is the root of Linux.
  set(drive Z:)
endif()
chuhe_library(test_support
  SOURCES support/child.cpp support/data.cpp support/positions.cpp support/scratch.cpp
    support/${platform}/piped_program.cpp support/${platform}/run_program.cpp
  USES Chuhe::notation Chuhe::system GTest::gtest GTest::gmock)
target_compile_definitions(chuhe_test_support PUBLIC
  CHUHE_SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}" CHUHE_BIN_DIR="${drive}${PROJECT_BINARY_DIR}/bin")
if(WIN32)
  target_compile_definitions(chuhe_test_support PUBLIC GTEST_HAS_POSIX_RE=1)
  target_link_libraries(GTest::gtest INTERFACE -L${CHUHE_WINDOWS_LIBRARIES}/lib pcre2-posix pcre2-8)
  chuhe_program(chuhe-host-program SOURCES support/windows/host_program.cpp USES Chuhe::test_support)
endif()

# chuhe_tests(NAME SOURCES ... USES ... [DATA]) makes the test program NAME_tests.
# With DATA, its suites whose names end in "Data" form a second test with the label `data`, which runs when the
# environment's CHUHE_DATA names the folder of reference data.
function(chuhe_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "DATA" "" "SOURCES;USES")
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE Chuhe::test_support GTest::gtest_main ${arg_USES})
  # Test code compiles three times faster unoptimised; the libraries under test keep their flags.
  target_compile_options(${name}_tests PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1 --gtest_filter=-*Data.*)
  # The slow ones start first, so that no processor idles at the end of a first run.
  if(name MATCHES "^(chuhe|chuhe_train|league|play|robustness|search|treeview)$")
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
  if(arg_DATA)
    add_test(NAME ${name}_data COMMAND sh -c [[test -n "$CHUHE_DATA" || exit 77; exec "$0" "$@"]]
      $<TARGET_FILE:${name}_tests> --gtest_brief=1 --gtest_filter=*Data.*)
    set_tests_properties(${name}_data PROPERTIES LABELS data SKIP_RETURN_CODE 77)
  endif()
endfunction()

set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/support/locale.cmake)

add_subdirectory(common)
add_subdirectory(end_to_end)
if(NOT WIN32)
  add_subdirectory(engine)
  add_subdirectory(benchmarks)
endif()
if(CHUHE_TOOLS)
  add_subdirectory(common/book)
  add_subdirectory(common/bookmaking)
  add_subdirectory(common/review)
  add_subdirectory(common/web)
  add_subdirectory(engine/play)
  add_subdirectory(bookmaker)
  add_subdirectory(fen2bmp)
  add_subdirectory(league)
  add_subdirectory(treeview)
  add_subdirectory(xqftools/print)
  add_subdirectory(xqftools/puzzles)
  add_subdirectory(xqftools/search)
endif()
if(CHUHE_TOOLS AND NOT WIN32)
  add_subdirectory(fuzz)
  add_subdirectory(robustness)
endif()
