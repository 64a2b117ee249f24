chuhe_library(league_games SOURCES losing_move.cpp USES Chuhe::review)
