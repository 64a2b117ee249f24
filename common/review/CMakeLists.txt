chuhe_library(review SOURCES annotate.cpp engine_review.cpp review.cpp USES Chuhe::engine_interface Chuhe::record)
