#pragma once

#include "bookmaker/cutter.h"
#include "bookmaker/intake.h"

namespace chuhe::bookmaker {

/// What a `build` command line asks for.
struct BuildPlan {
  std::vector<std::string> paths;  ///< none if a book is only cut from the statistics
  std::optional<std::string> output;
  std::optional<std::string> statistics;
  BookKind kind = BookKind::Dat;
  cli::BatchOptions batch;
  IntakeOptions intake;
  SorterOptions sorter;
  CutOptions cut;
  bool min_games_by_size = false;  ///< `cut` gets it once the games are counted
};

std::vector<cli::Option> build_options();
Result<BuildPlan> make_build_plan(cli::Arguments& arguments);

/// Takes over the settings of a database that has games already, unless the command line contradicts them.
Result<> adopt_settings(BuildPlan& plan, const Statistics::Settings& stored, cli::Arguments& arguments);

}  // namespace chuhe::bookmaker
