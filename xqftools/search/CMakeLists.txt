chuhe_library(xqftools_search SOURCES commands.cpp USES Chuhe::cli)
target_link_libraries(chuhe_xqftools PUBLIC Chuhe::xqftools_search)
