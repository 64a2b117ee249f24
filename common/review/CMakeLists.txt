chuhe_library(review SOURCES annotate.cpp review.cpp USES Chuhe::client Chuhe::record)
