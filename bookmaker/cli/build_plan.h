#pragma once

#include "bookmaker/cli/game_importer.h"
#include "common/bookmaking/book_cutter.h"

namespace chuhe::bookmaker {

/// What a `build` command line asks for.
struct BuildPlan {
  std::vector<std::string> paths;  ///< none if a book is only cut from the statistics
  std::optional<std::string> output;
  std::optional<std::string> statistics;
  std::optional<std::string> base;  ///< a book that gives its edits, and the positions that the cut lacks
  book::BookKind kind = book::BookKind::Dat;
  cli::BatchOptions batch;
  ImportOptions import_options;
  std::size_t memory = 0;        ///< bytes
  std::string temporary_folder;  ///< empty for the system's
  book::CutOptions cut;
  bool min_games_by_size = false;  ///< `cut.min_games` is set once the games are counted
  bool limits_plies = false;       ///< --max-plies is given, and so holds for the engine's moves too
  bool uses_scores = true;
  std::optional<std::size_t> positions;  ///< keeps only this many scored ones, the likeliest
};

std::vector<cli::Option> build_options();
Result<BuildPlan> make_build_plan(cli::Arguments& arguments);

/// Takes over the settings of a database that has games already, unless the command line contradicts them.
Result<> adopt_settings(BuildPlan& plan, const StatisticsDatabase::Settings& stored, cli::Arguments& arguments);

}  // namespace chuhe::bookmaker
