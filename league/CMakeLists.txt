include(GNUInstallDirs)

chuhe_library(league
  SOURCES commands.cpp engine_commands.cpp game.cpp ini.cpp interrupt.cpp json.cpp legacy_report.cpp legacy_settings.cpp
    make_suite.cpp openings.cpp pgn.cpp play_commands.cpp player.cpp ratings.cpp referee.cpp report.cpp
    result_commands.cpp runner.cpp schedule.cpp session.cpp settings.cpp site.cpp standings.cpp statistics.cpp store.cpp
    suite.cpp suite_file.cpp table.cpp transcript.cpp trial.cpp
  USES Chuhe::cli Chuhe::client Chuhe::store Chuhe::web)
target_link_libraries(chuhe_league PRIVATE Boost::json)
chuhe_web_assets(chuhe_league league_assets
  page/index.html page/main.js page/games.js page/tables.js page/viewer.js page/style.css)
chuhe_program(league SOURCES main.cpp USES Chuhe::league)
install(TARGETS league)
