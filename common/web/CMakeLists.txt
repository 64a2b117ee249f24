find_package(ZLIB REQUIRED)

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

# chuhe_glyphs(OUTPUT) makes a .js or .cpp file with the outlines of the boards' characters, so that a run needs no font.
file(GLOB font_folders /usr/share/fonts/* /usr/share/fonts/*/* /usr/local/share/fonts /usr/local/share/fonts/*
  /usr/local/share/fonts/*/* $ENV{HOME}/.local/share/fonts $ENV{HOME}/.local/share/fonts/*)
find_file(CHUHE_CHINESE_FONT LXGWWenKai-Bold.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(CHUHE_LATIN_FONT DejaVuSerif.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(CHUHE_CHESS_FONT DejaVuSans.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
if(EMSCRIPTEN OR WIN32)
  chuhe_native_program(chuhe_make_glyphs)
else()
  find_package(Freetype REQUIRED)
  add_executable(chuhe_make_glyphs make_glyphs.cpp)
  target_include_directories(chuhe_make_glyphs PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(chuhe_make_glyphs PRIVATE fmt::fmt-header-only tl::expected Freetype::Freetype)
  # The build runs it, and GCC 12's sanitizers do not start on every kernel.
  target_compile_options(chuhe_make_glyphs PRIVATE -O0 -fno-sanitize=all)
  target_link_options(chuhe_make_glyphs PRIVATE -fno-sanitize=all)
endif()
function(chuhe_glyphs output)
  set(fonts ${CHUHE_CHINESE_FONT} ${CHUHE_LATIN_FONT} ${CHUHE_CHESS_FONT})
  add_custom_command(OUTPUT ${output} COMMAND chuhe_make_glyphs ${output} ${fonts}
    DEPENDS chuhe_make_glyphs ${fonts} VERBATIM)
endfunction()

set(glyphs ${CMAKE_CURRENT_BINARY_DIR}/page/glyphs.js)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/page)
chuhe_glyphs(${glyphs})

# Pages and their data, without a server or a system call.
chuhe_library(web_pages SOURCES assets.cpp export.cpp game_page.cpp standalone.cpp tree_json.cpp words.cpp zip.cpp
  USES Chuhe::language Chuhe::review)
target_link_libraries(chuhe_web_pages PRIVATE Boost::json ZLIB::ZLIB)
chuhe_web_assets(chuhe_web_pages shared_web_assets ${glyphs}
  page/base.css page/board.js page/board_art.js page/board_input.js page/board_pen.js page/dom.js page/icon.svg
  page/icons.js page/move_tree.css page/move_tree.js page/node_marks.js page/placement.js page/row_window.js
  page/score_graph.js page/translation.js page/tree_rows.js page/verdict.js)
chuhe_web_assets(chuhe_web_pages game_page_assets page/game/game.css page/game/game.js page/game/index.html)

if(TARGET Chuhe::system)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  chuhe_library(web SOURCES http_server.cpp server.cpp USES Chuhe::web_pages Chuhe::system Threads::Threads)
  target_link_libraries(chuhe_web PRIVATE PkgConfig::httplib)
endif()
