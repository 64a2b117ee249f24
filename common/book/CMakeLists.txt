chuhe_library(book
  SOURCES book.cpp choice.cpp eleeye.cpp polyglot.cpp text.cpp
  USES Chuhe::notation Chuhe::rules)
