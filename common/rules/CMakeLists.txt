chuhe_library(rules
  SOURCES
    chess/attacks.cpp chess/moves.cpp chess/position.cpp chess/see.cpp
    xiangqi/attacks.cpp xiangqi/moves.cpp xiangqi/position.cpp xiangqi/see.cpp
    xiangqi/chase.cpp xiangqi/eleeye_chase.cpp xiangqi/promotion.cpp xiangqi/repetition.cpp xiangqi/xiangqi.cpp
    judge.cpp names.cpp repetition_loss.cpp
  USES Chuhe::core)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set_source_files_properties(xiangqi/attacks.cpp chess/attacks.cpp PROPERTIES COMPILE_OPTIONS -fconstexpr-steps=100000000)
endif()
