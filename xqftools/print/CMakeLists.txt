chuhe_library(xqftools_print
  SOURCES columns.cpp flow.cpp handout.cpp heading.cpp moves.cpp note.cpp pages.cpp puzzle_sheet.cpp text.cpp words.cpp
  USES Chuhe::draw Chuhe::language Chuhe::review)
target_link_libraries(chuhe_xqftools_print PRIVATE PkgConfig::Pango)
target_link_libraries(chuhe_xqftools PUBLIC Chuhe::xqftools_print)
