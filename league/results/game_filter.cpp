#include "league/results/game_filter.h"

#include "common/core/strings.h"
#include "common/core/translation.h"

namespace chuhe::league {
namespace {

Result<int> find_engine_by_name(const Settings& settings, std::string_view text) {
  std::vector<std::string_view> names;
  names.reserve(settings.players.size());
  for (const Player& player : settings.players) names.emplace_back(player.engine.name);
  if (const auto exact = std::ranges::find(names, text); exact != names.end()) return int(exact - names.begin());
  if (const Result<std::int64_t> place = parse_integer(text, 1, std::ssize(names))) return int(*place - 1);
  return parse_choice<int>(text, names, translate("an engine of this event"));
}

Result<Color> parse_filter_side(std::string_view text) {
  constexpr std::string_view kSides[] = {"red", "black", "white"};
  return parse_choice<int>(text, kSides, translate("a side")).map([](int side) {
    return side == 1 ? Color::Black : Color::White;
  });
}

Result<GameFilter::Verdict> parse_filter_outcome(std::string_view text) {
  constexpr std::string_view kOutcomes[] = {"win", "draw", "loss", "decisive", "1-0", "0-1"};
  return parse_choice<GameFilter::Verdict>(text == "1/2-1/2" ? "draw" : text, kOutcomes, translate("an outcome"));
}

Result<std::vector<Termination>> parse_filter_ending(std::string_view text) {
  std::vector<std::string_view> names{"fault"};  // in the place of Termination::None
  for (std::size_t kind = 1; kind < kTerminations; ++kind) names.push_back(to_string(Termination(kind)));
  return parse_choice<Termination>(text, names, translate("an ending")).map([](Termination ending) {
    return ending == Termination::None ? std::vector(std::begin(kFaults), std::end(kFaults)) : std::vector{ending};
  });
}

}  // namespace

std::string GameFilter::sql() const {
  std::string condition = "1";
  const auto require = [&](const std::string& part) { condition += " AND " + part; };
  if (engine && side) require(fmt::format("{} = {}", side == Color::White ? "red" : "black", *engine + 1));
  for (const std::optional<int>& player : {engine, opponent})
    if (player) require(fmt::format("{} IN (red, black)", *player + 1));
  if (outcome == Verdict::Win || outcome == Verdict::Loss)
    require(fmt::format("result = iif({} = {}, '1-0', '0-1')", outcome == Verdict::Win ? "red" : "black", *engine + 1));
  if (outcome == Verdict::Draw) require("result = '1/2-1/2'");
  if (outcome == Verdict::Decisive) require("result != '1/2-1/2'");
  if (outcome == Verdict::RedWins) require("result = '1-0'");
  if (outcome == Verdict::BlackWins) require("result = '0-1'");
  std::vector<std::string_view> names;
  names.reserve(endings.size());
  for (const Termination ending : endings) names.push_back(to_string(ending));
  if (!names.empty()) require(fmt::format("termination IN ('{}')", join(names, "', '")));
  return condition;
}

Result<GameFilter> parse_game_filter(const Settings& settings, const FilterValues& value_of, std::string_view prefix) {
  GameFilter filter;
  std::optional<Error> fault;
  const auto read = [&](std::string_view key, auto& member, auto parse) {
    const std::string text = value_of(key);
    if (text.empty() || fault) return;
    if (auto parsed = parse(text))
      member = std::move(*parsed);
    else
      fault = Error{fmt::format("{}{}: {}", prefix, key, parsed.error().message)};
  };
  const auto find_player = [&](std::string_view text) { return find_engine_by_name(settings, text); };
  read("engine", filter.engine, find_player);
  read("opponent", filter.opponent, find_player);
  read("side", filter.side, parse_filter_side);
  read("outcome", filter.outcome, parse_filter_outcome);
  read("ending", filter.endings, parse_filter_ending);
  if (fault) return fail(*fault);
  const bool is_personal = filter.outcome == GameFilter::Verdict::Win || filter.outcome == GameFilter::Verdict::Loss;
  if (!filter.engine && (is_personal || filter.side))
    return fail("a win, a loss or a side is that of one engine: name it with {}engine", prefix);
  if (filter.engine && filter.engine == filter.opponent) return fail("an engine is never its own opponent");
  return filter;
}

}  // namespace chuhe::league
