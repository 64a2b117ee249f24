chuhe_library(xqftools_puzzles SOURCES commands.cpp USES Chuhe::cli)
target_link_libraries(chuhe_xqftools PUBLIC Chuhe::xqftools_puzzles)
