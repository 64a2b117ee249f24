chuhe_library(xqftools_print SOURCES puzzle_sheet.cpp USES Chuhe::draw Chuhe::review)
target_link_libraries(chuhe_xqftools PUBLIC Chuhe::xqftools_print)
