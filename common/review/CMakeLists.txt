chuhe_library(review SOURCES annotate.cpp commands.cpp comment_parts.cpp engine_review.cpp prose.cpp review.cpp
  saved_review.cpp USES Chuhe::engine_interface Chuhe::record)
