#pragma once

#include "bookmaker/formats/statistics_database.h"
#include "common/bookmaking/book_cutter.h"
#include "common/cli/command_line.h"

// What the commands that use a database of statistics and scores have in common.
namespace chuhe::bookmaker {

inline constexpr cli::Option kTemperatureOption = {
    "temperature", "CP", "a move that scores this much below the best keeps 37 % of its weight (default: 25)"};

inline int get_temperature(cli::Arguments& arguments) {
  return int(arguments.integer("temperature", 1, kWinScore).value_or(book::kDefaultTemperature));
}

/// "games.db holds the scores of 120 positions".
std::string describe_scores(std::string_view path, std::size_t positions);

/// Fails for the extension of another kind of file.
Result<> check_statistics_name(const std::string& path);

/// Opens a database, and checks the name of a new one.
Result<std::unique_ptr<StatisticsDatabase>> open_statistics(const std::string& path, store::Access access);

/// Like `open_statistics`, but fails if it is for another game. A new one becomes one for `G`.
template <Game G>
Result<std::unique_ptr<StatisticsDatabase>> open_statistics_for(const std::string& path, store::Access access);

}  // namespace chuhe::bookmaker
