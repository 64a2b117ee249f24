#include "engine/play/session/game_search.h"

#include "common/text/name_key.h"

namespace chuhe::web_play {
namespace {

/// Laid out as the page shows it, so that text copied from the list is found.
template <Game G>
std::string searched_text(const Record<G>& record, std::size_t index) {
  const Tags& tags = record.tags;
  return fmt::format("{}. {} – {} {} · {} · {}", index + 1, tags[G::color_name(Color::White)],
                     tags[G::color_name(Color::Black)], listed_title(tags), tags["Date"], to_string(record.result));
}

}  // namespace

std::string_view listed_title(const Tags& tags) { return tags["Title"].empty() ? tags["Event"] : tags["Title"]; }

std::vector<std::size_t> find_games(std::span<const AnyRecord> games, std::string_view text) {
  const std::string wanted = name_key(text);
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < games.size(); ++index) {
    const std::string entry = std::visit([&](const auto& game) { return searched_text(game, index); }, games[index]);
    if (name_key(entry).find(wanted) != std::string::npos) found.push_back(index);
  }
  return found;
}

}  // namespace chuhe::web_play
