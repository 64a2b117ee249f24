chuhe_library(protocol
  SOURCES commands.cpp host.cpp replies.cpp
  USES Chuhe::core)
