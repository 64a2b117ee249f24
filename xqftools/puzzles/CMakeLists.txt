chuhe_library(xqftools_puzzles
  SOURCES analyst.cpp engine_batch.cpp finder.cpp puzzle.cpp puzzles_command.cpp record_output.cpp solution_text.cpp
    solve_command.cpp solver.cpp
  USES Chuhe::cli Chuhe::client Chuhe::review Chuhe::xqftools_print)
target_link_libraries(chuhe_xqftools_puzzles PRIVATE Boost::json Chuhe::xqftools)
target_link_libraries(chuhe_xqftools PUBLIC Chuhe::xqftools_puzzles)
