chuhe_library(client
  SOURCES
    detect.cpp engine.cpp options.cpp scale.cpp settings.cpp drivers/driver.cpp drivers/qianhong.cpp drivers/uci.cpp
    drivers/xboard.cpp
  USES Chuhe::engine_interface Chuhe::system)
