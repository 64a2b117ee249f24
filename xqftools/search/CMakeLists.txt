chuhe_library(xqftools_search
  SOURCES commands.cpp explore.cpp find.cpp hit_list.cpp index.cpp theory.cpp
  USES Chuhe::cli Chuhe::review)
target_link_libraries(chuhe_xqftools_search PRIVATE Boost::json)
target_link_libraries(chuhe_xqftools PUBLIC Chuhe::xqftools_search)
