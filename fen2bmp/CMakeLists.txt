find_package(PkgConfig REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(Cairo REQUIRED IMPORTED_TARGET cairo>=1.16)
pkg_check_modules(Pango REQUIRED IMPORTED_TARGET pangocairo)

chuhe_glyphs(${CMAKE_CURRENT_BINARY_DIR}/glyphs.cpp)

chuhe_library(fen2bmp
  SOURCES command.cpp edits.cpp fen_lines.cpp options.cpp output.cpp scene.cpp sources.cpp theme.cpp
    art/figures.cpp art/outline.cpp ${CMAKE_CURRENT_BINARY_DIR}/glyphs.cpp
    draw/boards.cpp draw/caption.cpp draw/layout.cpp draw/marks.cpp draw/painter.cpp draw/pieces.cpp
    formats/bmp.cpp formats/classic.cpp formats/classic_art.cpp formats/gif.cpp formats/palette.cpp formats/png.cpp
    formats/text.cpp formats/vector.cpp
  USES Chuhe::cli PkgConfig::Cairo)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/glyphs.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(chuhe_fen2bmp PRIVATE GIF::GIF PNG::PNG PkgConfig::Pango)
chuhe_program(fen2bmp SOURCES main.cpp USES Chuhe::fen2bmp)
