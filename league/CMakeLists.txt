# What the league shares with the adapters.
chuhe_library(league_input SOURCES ini.cpp text_input.cpp USES Chuhe::text)

chuhe_library(league
  SOURCES
    commands.cpp engine_commands.cpp event_options.cpp game.cpp interrupt.cpp json.cpp legacy_command.cpp
    legacy_report.cpp legacy_settings.cpp make_suite.cpp openings.cpp pgn.cpp play_commands.cpp player.cpp ratings.cpp
    referee.cpp report.cpp result_commands.cpp rulings.cpp runner.cpp schedule.cpp session.cpp settings.cpp site.cpp
    spsa.cpp standings.cpp store.cpp suite.cpp suite_file.cpp transcript.cpp trial.cpp tune.cpp tuning_store.cpp
  USES Chuhe::league_input Chuhe::cli Chuhe::client Chuhe::rating Chuhe::store Chuhe::web)
target_link_libraries(chuhe_league PRIVATE Boost::json)
chuhe_web_assets(chuhe_league league_assets
  page/index.html page/main.js page/games.js page/tables.js page/viewer.js page/style.css)
chuhe_program(league SOURCES main.cpp USES Chuhe::league)

chuhe_library(adapters
  SOURCES adapters/adapter.cpp adapters/qh2ucci.cpp adapters/ucci2qh.cpp
  USES Chuhe::league_input Chuhe::cli Chuhe::client)
chuhe_program(qh2ucci SOURCES adapters/qh2ucci_main.cpp USES Chuhe::adapters)
chuhe_program(ucci2qh SOURCES adapters/ucci2qh_main.cpp USES Chuhe::adapters)
