# The session starts no process and opens no socket, so it can also be linked with an in-process engine.
chuhe_library(play_session
  SOURCES
    session/engine_thread.cpp session/game_search.cpp session/record_cursor.cpp session/session.cpp
    session/shared_state.cpp session/state_json.cpp
  USES Chuhe::book Chuhe::review Boost::json Threads::Threads)

chuhe_library(play
  SOURCES server/child_engine.cpp server/command.cpp server/routes.cpp
  USES Chuhe::play_session Chuhe::cli Chuhe::client Chuhe::default_book Chuhe::web)
chuhe_web_assets(chuhe_play play_assets
  page/analysis.js page/dialogs.js page/editor.js page/files.js page/index.html page/main.js page/move_list.js
  page/opening_names.js page/play.css page/players.js page/record.js page/review.js page/server.js page/settings.js
  page/sound.js page/status.js page/widgets.js page/words.js)
chuhe_program(chuhe-play SOURCES main.cpp USES Chuhe::play)
