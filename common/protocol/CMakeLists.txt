chuhe_library(protocol
  SOURCES commands.cpp host.cpp replies.cpp trace.cpp
  USES Chuhe::core)
