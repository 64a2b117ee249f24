chuhe_library(bookmaker
  SOURCES
    cli/build.cpp cli/build_plan.cpp cli/commands.cpp cli/destination.cpp cli/edit.cpp cli/engine_pool.cpp
    cli/explore.cpp cli/game_importer.cpp cli/info.cpp cli/merge.cpp cli/openings.cpp cli/probe.cpp cli/tree.cpp
    cli/verify.cpp
    cli/scores/grow.cpp cli/scores/holes.cpp cli/scores/merge_scores.cpp cli/scores/statistics_options.cpp
    formats/book_file.cpp formats/book_io.cpp formats/book_writer.cpp formats/edit_log.cpp formats/league_games.cpp
    formats/obk.cpp formats/score_tables.cpp formats/statistics_database.cpp formats/transfer.cpp
    graph/collisions.cpp graph/walk.cpp
    growth/frontier.cpp growth/holes.cpp growth/minimax.cpp growth/reach.cpp growth/scored_cut.cpp
    growth/scored_graph.cpp
  USES Chuhe::bookmaking Chuhe::cli Chuhe::client Chuhe::store)
chuhe_program(bookmaker SOURCES main.cpp USES Chuhe::bookmaker)
