# What the league shares with the adapters.
chuhe_library(league_input SOURCES eleeye/ini.cpp text_input.cpp USES Chuhe::system Chuhe::text)

add_subdirectory(games)

chuhe_library(league
  SOURCES
    known_conventions.cpp
    cli/commands.cpp cli/engine_commands.cpp cli/event_options.cpp cli/play_commands.cpp cli/result_commands.cpp
    cli/review_command.cpp cli/session.cpp cli/suite_commands.cpp cli/tune_command.cpp
    eleeye/command.cpp eleeye/conventions.cpp eleeye/report.cpp eleeye/settings.cpp eleeye/suites.cpp
    event/engine_check.cpp event/event_queue.cpp event/match_driver.cpp event/openings.cpp event/player.cpp
    event/schedule.cpp event/settings.cpp event/sprt_stop.cpp
    fastchess/command.cpp fastchess/engine_keys.cpp fastchess/flags.cpp fastchess/game_text.cpp fastchess/lines.cpp
    fastchess/reporter.cpp
    game/adjudication.cpp game/engine_log.cpp game/game.cpp game/referee.cpp game/search_lines.cpp
    report/json.cpp report/loss_report.cpp report/report.cpp report/site.cpp report/static_site.cpp
    results/game_filter.cpp
    results/pgn.cpp results/ratings.cpp results/sprt_state.cpp results/standings.cpp results/store.cpp
    suite/make_suite.cpp suite/suite.cpp suite/suite_file.cpp
    tune/spsa.cpp tune/store.cpp tune/tuning_queue.cpp
  USES Chuhe::league_games Chuhe::league_input Chuhe::cli Chuhe::client Chuhe::rating Chuhe::store Chuhe::web)
find_package(ZLIB REQUIRED)
target_link_libraries(chuhe_league PRIVATE Boost::json ZLIB::ZLIB)
chuhe_web_assets(chuhe_league league_assets
  page/index.html page/address.js page/chart.js page/filter.js page/games.js page/game_view.js page/main.js page/source.js
  page/tables.js page/viewer.js page/words.js page/style.css)
chuhe_program(league SOURCES main.cpp USES Chuhe::league)

chuhe_library(adapters
  SOURCES adapters/adapter.cpp adapters/qh2ucci.cpp adapters/ucci2qh.cpp
  USES Chuhe::league_input Chuhe::cli Chuhe::client)
chuhe_program(qh2ucci SOURCES adapters/qh2ucci_main.cpp USES Chuhe::adapters)
chuhe_program(ucci2qh SOURCES adapters/ucci2qh_main.cpp USES Chuhe::adapters)
