chuhe_library(play
  SOURCES
    server/command.cpp server/routes.cpp session/desk.cpp session/session.cpp session/sheet.cpp session/thinker.cpp
    session/view.cpp
  USES Chuhe::cli Chuhe::default_book Chuhe::review Chuhe::web Boost::json)
chuhe_web_assets(chuhe_play play_assets
  page/analysis.js page/dialogs.js page/editor.js page/files.js page/index.html page/main.js page/move_list.js
  page/opening_names.js page/play.css page/players.js page/record.js page/review.js page/server.js page/settings.js
  page/sound.js page/status.js page/widgets.js page/words.js)
chuhe_program(chuhe-play SOURCES main.cpp USES Chuhe::play)
