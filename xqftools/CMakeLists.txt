include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenCC REQUIRED IMPORTED_TARGET opencc)

chuhe_library(xqftools
  SOURCES annotate.cpp check.cpp codec.cpp commands.cpp convert.cpp destination.cpp judge.cpp show.cpp
  USES Chuhe::cli Chuhe::review)
target_link_libraries(chuhe_xqftools PRIVATE PkgConfig::OpenCC)
chuhe_program(xqftools SOURCES main.cpp USES Chuhe::xqftools)
install(TARGETS xqftools)

# The names of ElephantEye's converters, as links. commands.cpp says what each does.
foreach(alias xqf2pgn pgn2xqf mxq2pgn che2pgn chn2pgn ccm2pgn addecco)
  add_custom_command(TARGET xqftools POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink xqftools $<TARGET_FILE_DIR:xqftools>/${alias} VERBATIM)
  install(PROGRAMS $<TARGET_FILE_DIR:xqftools>/${alias} TYPE BIN)
endforeach()
