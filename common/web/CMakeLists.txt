find_package(Freetype REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

# chuhe_web_assets(TARGET FUNCTION FILE...) adds `web::Assets chuhe::embedded::FUNCTION()` to TARGET: those files and
# the shared ones, each under its path from the root. Declare the function where it is called.
function(chuhe_web_assets target function)
  set(files)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    list(APPEND files ${file})
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedAssets.cmake)
  add_custom_command(OUTPUT ${source} DEPENDS ${files} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${source} -DFUNCTION=${function} "-DFILES=${files}"
      -DSOURCE_ROOT=${PROJECT_SOURCE_DIR} -DBINARY_ROOT=${PROJECT_BINARY_DIR} -P ${script})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${source})
endfunction()

# The pieces' outlines are taken from the fonts now, so that a page needs no font.
set(font_folders /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/.local/share/fonts)
set(font_suffixes truetype/lxgw-wenkai lxgw-wenkai lxgw-wenkai-fonts truetype/dejavu dejavu dejavu-sans-fonts TTF)
find_file(CHUHE_WEB_CHINESE_FONT LXGWWenKai-Bold.ttf PATHS ${font_folders} PATH_SUFFIXES ${font_suffixes} REQUIRED)
find_file(CHUHE_WEB_CHESS_FONT DejaVuSans.ttf PATHS ${font_folders} PATH_SUFFIXES ${font_suffixes} REQUIRED)
add_executable(chuhe_web_glyphs make_glyphs.cpp)
target_link_libraries(chuhe_web_glyphs PRIVATE Freetype::Freetype)
target_compile_options(chuhe_web_glyphs PRIVATE -fno-sanitize=all)
target_link_options(chuhe_web_glyphs PRIVATE -fno-sanitize=all)
set(glyphs ${CMAKE_CURRENT_BINARY_DIR}/page/glyphs.js)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/page)
add_custom_command(OUTPUT ${glyphs} DEPENDS chuhe_web_glyphs VERBATIM
  COMMAND chuhe_web_glyphs ${glyphs} ${CHUHE_WEB_CHINESE_FONT} ${CHUHE_WEB_CHESS_FONT})

chuhe_library(web SOURCES assets.cpp http_server.cpp server.cpp standalone.cpp USES Chuhe::system Threads::Threads)
target_link_libraries(chuhe_web PRIVATE PkgConfig::httplib)
chuhe_web_assets(chuhe_web shared_web_assets ${glyphs}
  page/base.css page/board.js page/board_art.js page/board_input.js page/dom.js page/icon.svg page/placement.js
  page/score_graph.js)
