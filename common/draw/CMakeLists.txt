find_package(PkgConfig REQUIRED)
pkg_check_modules(Cairo REQUIRED IMPORTED_TARGET GLOBAL cairo>=1.16)
pkg_check_modules(Pango REQUIRED IMPORTED_TARGET GLOBAL pangocairo)

# What a diagram shows and how it looks, without Cairo.
chuhe_library(scene SOURCES paper.cpp scene.cpp theme.cpp USES Chuhe::record)

set(glyphs ${CMAKE_CURRENT_BINARY_DIR}/glyphs.cpp)
chuhe_glyphs(${glyphs})
set_source_files_properties(${glyphs} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
chuhe_library(draw
  SOURCES art/boards.cpp art/figures.cpp art/marks.cpp art/pieces.cpp caption.cpp layout.cpp outline.cpp painter.cpp
    pen.cpp ${glyphs}
  USES Chuhe::scene PkgConfig::Cairo)
target_link_libraries(chuhe_draw PRIVATE PkgConfig::Pango)
