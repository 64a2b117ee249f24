#pragma once

#include "common/record/merge.h"

namespace chuhe::collection {

/// What tells a game from others in a list. Whatever is unknown is empty.
struct GameSummary {
  std::string first_player;
  std::string second_player;
  std::string event;
  std::string date;
  std::string result;

  /// Such as `胡荣华 1-0 杨官璘, 全国个人赛, 1960.10.28`.
  std::string text() const {
    const auto name = [](const std::string& player) { return player.empty() ? "?" : player; };
    std::string line = fmt::format("{} {} {}", name(first_player), result, name(second_player));
    for (const std::string& fact : {event, date})
      if (fact.find_first_not_of("?. ") != std::string::npos) line += ", " + fact;
    return line;
  }
};

inline GameSummary summary_of(const AnyRecord& any) {
  const auto summarise = []<Game G>(const Record<G>& record) {
    const auto tag = [&](std::string_view name) {
      return std::string(is_unknown_value(name, record.tags[name]) ? "" : record.tags[name]);
    };
    return GameSummary{tag(G::color_name(Color::White)), tag("Black"), tag("Event"), tag("Date"),
                       std::string(to_string(record.result))};
  };
  return std::visit(summarise, any);
}

}  // namespace chuhe::collection
