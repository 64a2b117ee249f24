find_package(PkgConfig REQUIRED)
find_package(Freetype REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(Cairo REQUIRED IMPORTED_TARGET cairo>=1.16)
pkg_check_modules(Pango REQUIRED pangocairo)

# The characters' outlines go into the program, so that a run needs no font.
file(GLOB font_folders /usr/share/fonts/* /usr/share/fonts/*/* /usr/local/share/fonts $ENV{HOME}/.local/share/fonts)
find_file(CHUHE_CHINESE_FONT LXGWWenKai-Bold.ttf PATHS ${font_folders} REQUIRED)
find_file(CHUHE_LATIN_FONT DejaVuSerif.ttf PATHS ${font_folders} REQUIRED)
add_executable(chuhe_trace_glyphs art/trace_glyphs.cpp)
target_include_directories(chuhe_trace_glyphs PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(chuhe_trace_glyphs PRIVATE fmt::fmt-header-only tl::expected Freetype::Freetype)
# The build runs it, and GCC 12's sanitizers do not start on every kernel.
target_compile_options(chuhe_trace_glyphs PRIVATE -O0 -fno-sanitize=all)
target_link_options(chuhe_trace_glyphs PRIVATE -fno-sanitize=all)
add_custom_command(OUTPUT glyphs.cpp
  COMMAND chuhe_trace_glyphs ${CHUHE_CHINESE_FONT} ${CHUHE_LATIN_FONT} glyphs.cpp
  DEPENDS chuhe_trace_glyphs ${CHUHE_CHINESE_FONT} ${CHUHE_LATIN_FONT} VERBATIM)

chuhe_library(fen2bmp
  SOURCES command.cpp edits.cpp fen_lines.cpp options.cpp publish.cpp scene.cpp sources.cpp theme.cpp
    art/figures.cpp art/outline.cpp ${CMAKE_CURRENT_BINARY_DIR}/glyphs.cpp
    draw/boards.cpp draw/caption.cpp draw/layout.cpp draw/marks.cpp draw/painter.cpp draw/pieces.cpp
    formats/bmp.cpp formats/classic.cpp formats/classic_art.cpp formats/gif.cpp formats/palette.cpp formats/png.cpp
    formats/text.cpp formats/vector.cpp
  USES Chuhe::cli PkgConfig::Cairo)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/glyphs.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(chuhe_fen2bmp PRIVATE GIF::GIF PNG::PNG ${CMAKE_DL_LIBS})
# Pango is not linked: draw/caption.cpp loads it for the first caption.
target_include_directories(chuhe_fen2bmp SYSTEM PRIVATE ${Pango_INCLUDE_DIRS})
chuhe_program(fen2bmp SOURCES main.cpp USES Chuhe::fen2bmp)
