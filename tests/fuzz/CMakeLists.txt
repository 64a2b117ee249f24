chuhe_library(fuzz_targets
  SOURCES
    binary_targets.cpp database_targets.cpp harness.cpp protocol_targets.cpp record_targets.cpp targets.cpp
    text_targets.cpp web_targets.cpp
  USES
    Chuhe::bookmaker Chuhe::fen2bmp Chuhe::frontend Chuhe::language Chuhe::league Chuhe::play Chuhe::record_samples
    Chuhe::test_support Chuhe::train Chuhe::treeview Chuhe::xqftools)
target_compile_options(chuhe_fuzz_targets PRIVATE -O0)

chuhe_tests(fuzz SOURCES replay_test.cpp USES Chuhe::fuzz_targets)

# scripts/fuzz builds it, with Clang.
chuhe_program(chuhe-fuzzer SOURCES fuzzer.cpp USES Chuhe::fuzz_targets)
target_link_options(chuhe-fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(chuhe-fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
if(CMAKE_CXX_FLAGS MATCHES fuzzer)
  # The targets spend little time in these, and optimising them would be most of the build.
  foreach(library bookmaker cli client fen2bmp frontend league play play_jobs play_session review search train treeview
      xqftools xqftools_print xqftools_puzzles)
    target_compile_options(chuhe_${library} PRIVATE -O0)
  endforeach()
endif()
