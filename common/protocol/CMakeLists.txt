chuhe_library(protocol
  SOURCES commands.cpp host.cpp qianhong.cpp qianhong_plugin.cpp replies.cpp trace.cpp xboard.cpp
  USES Chuhe::notation)
