chuhe_library(xqftools
  SOURCES annotate.cpp binder.cpp check.cpp codec.cpp commands.cpp convert.cpp destination.cpp judge.cpp
    recode.cpp script.cpp show.cpp
  USES Chuhe::cli Chuhe::client Chuhe::review Chuhe::web_pages)
target_link_libraries(chuhe_xqftools PRIVATE PkgConfig::OpenCC)
add_subdirectory(print)
add_subdirectory(puzzles)
add_subdirectory(search)
if(WIN32)
  # Its other names are copies there, so it has to be small.
  chuhe_dll_program(xqftools SOURCES main.cpp USES Chuhe::xqftools)
else()
  chuhe_program(xqftools SOURCES main.cpp USES Chuhe::xqftools)
endif()

# The names of ElephantEye's converters, as links. commands.cpp says what each does.
chuhe_links(xqftools xqf2pgn pgn2xqf mxq2pgn che2pgn chn2pgn ccm2pgn addecco)
