chuhe_library(rating SOURCES statistics.cpp)
