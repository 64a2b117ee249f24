chuhe_library(book
  SOURCES book.cpp choice.cpp eleeye.cpp polyglot.cpp
  USES Chuhe::rules)
