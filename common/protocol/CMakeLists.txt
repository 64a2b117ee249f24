chuhe_library(protocol
  SOURCES commands.cpp replies.cpp
  USES Chuhe::core)
