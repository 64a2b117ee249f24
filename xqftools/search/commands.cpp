#include "xqftools/search/commands.h"

#include "common/collection/database/game_database.h"
#include "common/core/strings.h"

namespace chuhe::xqftools {

std::string any_of_names(std::span<const std::string> names) {
  std::string text;
  for (const std::string& name : names) text = text.empty() ? name : tr("{} or {}", text, name);
  return printable(text);
}

std::vector<cli::Command> search_commands(const cli::Command& convert) {
  return {index_command(), find_command(convert), explore_command()};
}

std::optional<std::string> sole_database(std::span<const std::string> sources) {
  if (sources.size() != 1 || !collection::GameDatabase::is_at(sources[0])) return std::nullopt;
  return sources[0];
}

}  // namespace chuhe::xqftools
