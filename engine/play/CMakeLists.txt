# These two start no process or thread and open no socket, so that a browser can run them too.
chuhe_library(play_jobs SOURCES jobs/job_runner.cpp USES Chuhe::review)
chuhe_library(play_session
  SOURCES
    game/notes.cpp game/record_cursor.cpp game/session.cpp game/study.cpp library/bundle.cpp library/library.cpp
    library/listed_game.cpp library/make_book.cpp saved/autosave.cpp saved/saved_format.cpp saved/saved_games.cpp
    session/desk.cpp session/explorer.cpp session/exports.cpp session/game_actions.cpp session/lists.cpp
    session/parameters.cpp session/state_json.cpp session/tab.cpp
  USES Chuhe::bookmaking Chuhe::explorer Chuhe::language Chuhe::review Chuhe::web_pages Boost::json)

file(GLOB page_files CONFIGURE_DEPENDS page/*.css page/*.html page/*.js page/*.svg)
add_subdirectory(wasm)
if(EMSCRIPTEN)
  return()
endif()

chuhe_library(play
  SOURCES
    server/child_engine.cpp server/command.cpp server/database_games.cpp server/folder_store.cpp server/routes.cpp
    server/tab_host.cpp server/tabs.cpp
  USES Chuhe::play_jobs Chuhe::play_session Chuhe::cli Chuhe::client Chuhe::collection Chuhe::default_book Chuhe::web)
chuhe_web_assets(chuhe_play play_assets ${page_files})
chuhe_program(chuhe-play SOURCES main.cpp USES Chuhe::play)
