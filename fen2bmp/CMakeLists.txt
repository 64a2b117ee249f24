find_package(GIF 5 REQUIRED)
find_package(PNG REQUIRED)

chuhe_library(fen2bmp
  SOURCES arrows.cpp command.cpp edits.cpp fen_lines.cpp options.cpp output.cpp sources.cpp
    formats/bmp.cpp formats/classic.cpp formats/classic_art.cpp formats/gif.cpp formats/palette.cpp formats/png.cpp
    formats/path_fitting.cpp formats/pdf.cpp formats/svg.cpp formats/svg_path.cpp formats/text.cpp
  USES Chuhe::cli Chuhe::draw Chuhe::review)
target_link_libraries(chuhe_fen2bmp PRIVATE GIF::GIF PNG::PNG)
chuhe_program(fen2bmp SOURCES main.cpp USES Chuhe::fen2bmp)
