# chuhe.html. These two libraries are plain C++, so the native build has them too, for their tests.
chuhe_library(play_messages SOURCES messages.cpp USES Chuhe::protocol Boost::json)
chuhe_library(local_engine SOURCES local_engine.cpp USES Chuhe::engine_interface Chuhe::frontend)

if(WIN32)
  return()
endif()
if(NOT EMSCRIPTEN)
  add_executable(chuhe_pack_page pack_page.cpp)
  find_package(ZLIB REQUIRED)
  target_link_libraries(chuhe_pack_page PRIVATE Chuhe::system Chuhe::web_pages Boost::json ZLIB::ZLIB)
  chuhe_web_assets(chuhe_pack_page wasm_assets ${page_files}
    check_browser.js install.js launch.js open_entries.js transport.js)
  # What the build for browsers runs.
  add_custom_target(chuhe_web_tools DEPENDS chuhe_make_code_pages chuhe_make_glyphs chuhe_pack_page chuhe_script_table)
  return()
endif()

# worker_module(NAME FACTORY SCRIPTS ... OPTIONS ... USES ...) makes NAME.wasm and NAME.js, the script of its worker.
# A module catches no exception: one that is thrown ends it, and the page starts it again.
function(worker_module name factory)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SCRIPTS;OPTIONS;USES")
  list(TRANSFORM arg_SCRIPTS PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/workers/)
  list(TRANSFORM arg_SCRIPTS PREPEND --extern-post-js= OUTPUT_VARIABLE scripts)
  add_executable(chuhe_${name}_module)
  set_target_properties(chuhe_${name}_module PROPERTIES OUTPUT_NAME ${name} LINK_DEPENDS "${arg_SCRIPTS}")
  target_link_libraries(chuhe_${name}_module PRIVATE ${arg_USES} Chuhe::play_messages embind)
  target_link_options(chuhe_${name}_module PRIVATE ${scripts} ${arg_OPTIONS} --no-entry -Wno-version-check
    -sMODULARIZE -sEXPORT_NAME=${factory} -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)
  set(parts ${parts} ${CMAKE_CURRENT_BINARY_DIR}/${name}.js ${CMAKE_CURRENT_BINARY_DIR}/${name}.wasm PARENT_SCOPE)
endfunction()

add_library(chuhe_tab_bindings OBJECT tab_module.cpp)
target_link_libraries(chuhe_tab_bindings PUBLIC Chuhe::play_session Chuhe::default_book)
worker_module(tab createTab SCRIPTS store.js tab_worker.js USES chuhe_tab_bindings)

add_library(chuhe_engine_bindings OBJECT engine_module.cpp)
target_link_libraries(chuhe_engine_bindings PUBLIC Chuhe::local_engine Chuhe::play_jobs)
# Asyncify lets a search pause, so that its worker can hear that it should stop. It rewrites each function that may be
# on the stack then, which it takes to be any with an indirect call. never_paused.txt names the hot ones that are not.
set(never_paused ${CMAKE_CURRENT_SOURCE_DIR}/never_paused.txt)
set(options -sASYNCIFY -sASYNCIFY_STACK_SIZE=1MB -sASYNCIFY_REMOVE=@${never_paused} -sMAXIMUM_MEMORY=512MB)
worker_module(engine createEngine SCRIPTS engine_worker.js OPTIONS ${options} USES chuhe_engine_bindings)
worker_module(threads createEngine SCRIPTS engine_worker.js USES chuhe_engine_bindings
  OPTIONS ${options} -pthread -Wno-pthreads-mem-growth -sPTHREAD_POOL_SIZE=Module.threads-1)
set_property(TARGET chuhe_engine_module chuhe_threads_module APPEND PROPERTY LINK_DEPENDS ${never_paused})

# The file travels alone, so it holds the licences that ask to go with each copy.
set(text "")
foreach(notice "Chuhe|${PROJECT_SOURCE_DIR}/LICENSE" "Chuhe's sources|${PROJECT_SOURCE_DIR}/docs/credits.md"
    "Emscripten|${EMSCRIPTEN_ROOT_PATH}/LICENSE" "musl|${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT"
    "Expat|${CHUHE_WEB_SOURCES}/expat/COPYING")
  string(REGEX MATCH "([^|]*)[|](.*)" notice "${notice}")
  file(READ ${CMAKE_MATCH_2} content)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_MATCH_2})
  string(APPEND text "==== ${CMAKE_MATCH_1} ====\n\n${content}\n")
endforeach()
set(notices ${CMAKE_CURRENT_BINARY_DIR}/notices.txt)
file(CONFIGURE OUTPUT ${notices} CONTENT "@text@" @ONLY)

chuhe_native_program(chuhe_pack_page)
find_program(CHUHE_RSVG rsvg-convert REQUIRED)
set(site ${CHUHE_NATIVE_BUILD}/web)
set(icon ${PROJECT_SOURCE_DIR}/common/web/page/icon.svg)
set(networks ${PROJECT_SOURCE_DIR}/engine/nets/xiangqi.net ${PROJECT_SOURCE_DIR}/engine/nets/chess.net
  ${PROJECT_SOURCE_DIR}/engine/nets/xiangqi.policy)
add_custom_command(OUTPUT ${site}/chuhe.html ${site}/service-worker.js VERBATIM
  DEPENDS chuhe_pack_page chuhe_tab_module chuhe_engine_module chuhe_threads_module ${networks} ${icon} ${notices}
    site/MakeSite.cmake site/index.html site/manifest.json site/service-worker.js
  COMMAND ${CMAKE_COMMAND} -E make_directory ${site}
  COMMAND chuhe_pack_page ${site}/chuhe.html ${notices} ${parts} ${networks}
  COMMAND ${CMAKE_COMMAND} -DSITE=${site} -DICON=${icon} -DRSVG=${CHUHE_RSVG}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/site/MakeSite.cmake)
add_custom_target(chuhe_web_site DEPENDS ${site}/chuhe.html)
