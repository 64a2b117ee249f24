chuhe_library(protocol
  SOURCES commands.cpp host.cpp replies.cpp trace.cpp xboard.cpp qianhong/engine_loop.cpp qianhong/qianhong.cpp
  USES Chuhe::notation)
