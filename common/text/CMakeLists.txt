find_package(Iconv REQUIRED)

chuhe_library(text
  SOURCES binary_text.cpp byte_source.cpp detect.cpp encoding.cpp line_ends.cpp text_stream.cpp
  USES Chuhe::notation Iconv::Iconv)
