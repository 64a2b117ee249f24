#include "xqftools/search/commands.h"

#include "common/collection/database/game_database.h"

namespace chuhe::xqftools {

std::vector<cli::Command> search_commands(const cli::Command& convert) {
  return {index_command(), find_command(convert), explore_command()};
}

std::optional<std::string> sole_database(std::span<const std::string> sources) {
  if (sources.size() != 1 || !collection::GameDatabase::is_at(sources[0])) return std::nullopt;
  return sources[0];
}

}  // namespace chuhe::xqftools
