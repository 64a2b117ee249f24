#include "league/event/settings.h"

#include "common/core/strings.h"
#include "league/event/schedule.h"

namespace chuhe::league {
namespace {

constexpr std::string_view kFormatNames[] = {"match", "gauntlet", "round-robin"};

constexpr std::string_view kModelNames[] = {"logistic", "normalized"};
/// Far beyond it, no distribution of results has such a normalised Elo.
constexpr double kLargestNeloBound = 200;

/// A `KEY=VALUE` of an option such as `--sprt`: where it is stored, and the range of a number.
struct Field {
  std::string_view key;
  std::variant<int*, double*, bool*, rating::Sprt::Model*> value;
  double low = 0;
  double high = 0;
};

Result<> parse_field(const Field& field, std::string_view text) {
  return std::visit(
      [&]<class T>(T* target) -> Result<> {
        const auto set = [&](auto value) { *target = T(value); };
        if constexpr (std::same_as<T, int>)
          return parse_integer(text, int(field.low), int(field.high)).map(set);
        else if constexpr (std::same_as<T, double>)
          return parse_decimal(text, field.low, field.high).map(set);
        else if constexpr (std::same_as<T, bool>)
          return client::parse_switch(text).map(set);
        else
          return parse_choice<T>(text, kModelNames, tr("a model")).map(set);
      },
      field.value);
}

/// Reads `KEY=VALUE`s, with spaces or commas between them.
Result<> parse_fields(std::string_view text, std::span<const Field> fields) {
  std::string spaced(text);
  std::ranges::replace(spaced, ',', ' ');
  for (const std::string_view word : split_words(spaced)) {
    const std::string_view key = client::key_of(word);
    const auto field = std::ranges::find(fields, key, &Field::key);
    if (field == fields.end()) {
      std::vector<std::string_view> keys;
      for (const Field& known : fields) keys.push_back(known.key);
      return fail("{} is not KEY=VALUE with one of the keys {}", in_quotes(word), join(keys, ", "));
    }
    if (const Result<> parsed = parse_field(*field, word.substr(key.size() + 1)); !parsed)
      return fail("{}: {}", key, parsed.error().message);
  }
  return {};
}

Result<ScoreRule> parse_score_rule(std::string_view text, ScoreRule rule, bool is_for_wins) {
  std::vector<Field> fields{
      {"score", &rule.score, 0, 100'000}, {"moves", &rule.moves, 1, 1000}, {"after", &rule.after, 0, 10'000}};
  if (is_for_wins) fields.push_back({"twosided", &rule.two_sided});
  return parse_fields(text, fields).map([&] { return rule; });
}

std::string rule_text(const ScoreRule& rule) {
  return fmt::format("score={} moves={} after={}{}", rule.score, rule.moves, rule.after,
                     rule.two_sided ? "" : " twosided=false");
}

Result<rating::Sprt> parse_sprt(std::string_view text) {
  rating::Sprt sprt;
  const Field fields[] = {{"elo0", &sprt.elo0, -1000, 1000},
                          {"elo1", &sprt.elo1, -1000, 1000},
                          {"alpha", &sprt.alpha, 1e-6, 0.49},
                          {"beta", &sprt.beta, 1e-6, 0.49},
                          {"model", &sprt.model}};
  if (const Result<> parsed = parse_fields(text, fields); !parsed) return fail(parsed.error());
  if (sprt.elo0 >= sprt.elo1) return fail("elo0 must be less than elo1");
  if (sprt.model == rating::Sprt::Model::Normalized && std::max(-sprt.elo0, sprt.elo1) > kLargestNeloBound)
    return fail("in normalised Elo, elo0 and elo1 must lie between {} and {}", -kLargestNeloBound, kLargestNeloBound);
  return sprt;
}

std::string sprt_setting(const rating::Sprt& test) {
  return fmt::format("elo0={} elo1={} alpha={} beta={}{}", test.elo0, test.elo1, test.alpha, test.beta,
                     test.model == rating::Sprt::Model::Normalized ? " model=normalized" : "");
}

Result<Shard> parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const auto count = parse_integer(parts.back(), 1, 1'000'000);
  const auto number = parse_integer(parts.front(), 1, count.value_or(1));
  if (parts.size() != 2 || !count || !number) return fail("{} is not K/N, with K from 1 to N", in_quotes(text));
  return Shard{int(*number), int(*count), true};
}

/// The words of a player that are the same on every machine.
std::vector<std::string> portable_words(Player player) {
  Launch& launch = player.engine.launch;
  launch.folder.clear();
  player.checksum.clear();
  player.engine.scale.reset();  // it may be measured, and each game has its own
  launch.program.erase(0, launch.program.rfind('/') + 1);
  return to_words(player);
}

}  // namespace

std::string_view to_string(Format format) { return kFormatNames[int(format)]; }

std::string_view Settings::color_name(Color color) const {
  return with_game(game, [&]<Game G>() { return G::color_name(color); });
}

Result<> apply_setting(Settings& settings, const Setting& setting) {
  const auto& [key, value] = setting;
  const auto set = [](auto& field, auto parsed) { return parsed.map([&](const auto& result) { field = result; }); };
  if (key == "game") return set(settings.game, parse_game_kind(value));
  if (key == "promotion") return set(settings.promotion, client::parse_switch(value));
  if (key == "format") return set(settings.format, parse_choice<Format>(value, kFormatNames, tr("a format")));
  if (key == "games") return set(settings.games, parse_integer(value, 1, kMostGames));
  if (key == "repeat") return set(settings.repeats_openings, client::parse_switch(value));
  if (key == "swap") return set(settings.swaps_colors, client::parse_switch(value));
  if (key == "reverse") return set(settings.reverses_colors, client::parse_switch(value));
  if (key == "rules") return set(settings.rules.set, xiangqi::parse_rule_set(value));
  if (key == "move-limit") return set(settings.rules.move_limit, parse_integer(value, 0, 1'000'000));
  if (key == "resign") return set(settings.resign, parse_score_rule(value, {.score = 1000, .moves = 4}, true));
  if (key == "draw") return set(settings.draw, parse_score_rule(value, {.score = 15, .moves = 10, .after = 40}, false));
  if (key == "max-plies") return set(settings.max_plies, parse_integer(value, 1, 1'000'000));
  if (key == "resignations") return set(settings.allows_resignation, client::parse_switch(value));
  if (key == "draw-offers") return set(settings.allows_draw_offers, client::parse_switch(value));
  if (key == "margin")
    return set(settings.margin, parse_integer(value, 0, 3'600'000).map([](auto n) { return milliseconds(n); }));
  if (key == "sprt") return set(settings.sprt, parse_sprt(value));
  if (key == "seed") return set(settings.seed, parse_integer(value, 0, INT64_MAX));
  if (key == "shard") return set(settings.shard, parse_shard(value));
  if (key == "concurrency") return set(settings.concurrency, parse_integer(value, 1, kMostConcurrency));
  if (key == "event") return set(settings.event, Result<std::string>(printable(value)));
  if (key == "site") return set(settings.site, Result<std::string>(printable(value)));
  if (const Conventions* const marked = find_conventions(key))
    return client::parse_switch(value).map([&](bool on) { settings.conventions = on ? marked : &kDefaultConventions; });
  return fail("no such setting");
}

std::vector<Setting> to_list(const Settings& settings) {
  std::vector<Setting> list;
  const auto add = [&](std::string_view key, const auto& value) {
    list.push_back({std::string(key), fmt::format("{}", value)});
  };
  add("game", with_game(settings.game, []<Game G>() { return G::kName; }));
  if (settings.promotion) add("promotion", true);
  add("format", to_string(settings.format));
  add("games", settings.games);
  if (!settings.repeats_openings) add("repeat", false);
  if (!settings.swaps_colors) add("swap", false);
  if (settings.reverses_colors) add("reverse", true);
  if (settings.game == GameKind::Xiangqi) add("rules", to_string(settings.rules.set));
  if (settings.rules.move_limit > 0) add("move-limit", settings.rules.move_limit);
  if (settings.resign) add("resign", rule_text(*settings.resign));
  if (settings.draw) add("draw", rule_text(*settings.draw));
  if (settings.max_plies) add("max-plies", *settings.max_plies);
  add("resignations", settings.allows_resignation);
  add("draw-offers", settings.allows_draw_offers);
  add("margin", settings.margin.count());
  if (settings.sprt) add("sprt", sprt_setting(*settings.sprt));
  add("seed", settings.seed);
  if (settings.shard.is_given) add("shard", fmt::format("{}/{}", settings.shard.number, settings.shard.count));
  add("concurrency", settings.concurrency);
  if (!settings.event.empty()) add("event", settings.event);
  if (!settings.site.empty()) add("site", settings.site);
  if (!settings.conventions->setting.empty()) add(settings.conventions->setting, true);
  return list;
}

Result<> validate(const Settings& settings) {
  const std::size_t count = settings.players.size();
  if (settings.format == Format::Match && count != 2)
    return fail("a match needs two --engine options, not {}; more play a gauntlet or a round-robin", count);
  if (count < 2 || count > kMostPlayers) return fail("give from 2 to {} engines, not {}", kMostPlayers, count);
  if (settings.promotion && settings.game != GameKind::Xiangqi) return fail("--promotion is for Xiangqi");
  if (settings.sprt && count != 2) return fail("--sprt compares two engines, not {}", count);
  if (Schedule(settings).size() > kMostGames) return fail("--games: more than {} games in all", kMostGames);
  for (std::size_t i = 0; i < count; ++i) {
    const Player& player = settings.players[i];
    if (!player.is_limited()) return fail("engine {} has no limit: give it tc, st, depth or nodes", i + 1);
    if (player.engine.ponder && !player.clock) return fail("engine {}: ponder needs a clock, tc", i + 1);
    for (std::size_t j = 0; j < i && !settings.conventions->allows_equal_names; ++j)
      if (!player.engine.name.empty() && player.engine.name == settings.players[j].engine.name)
        return fail("name: engines {} and {} are both {}", j + 1, i + 1, in_quotes(player.engine.name));
  }
  return {};
}

std::optional<std::string> find_difference(const Settings& a, const Settings& b) {
  const auto first_unshared = [](const auto& these, const auto& those) {
    for (const auto& [list, other] : {std::pair(&these, &those), std::pair(&those, &these)})
      for (const auto& item : *list)
        if (std::ranges::find(*other, item) == other->end()) return std::optional(item);
    return std::optional<typename std::decay_t<decltype(these)>::value_type>();
  };
  std::vector<Setting> lists[] = {to_list(a), to_list(b)};
  for (std::vector<Setting>& list : lists)
    std::erase_if(list, [](const Setting& setting) {
      return setting.key == "shard" || setting.key == "concurrency" || setting.key == "site";
    });
  if (const auto setting = first_unshared(lists[0], lists[1])) return tr("the setting {}", setting->key);
  if (a.players.size() != b.players.size()) return tr("the number of engines");
  for (std::size_t i = 0; i < a.players.size(); ++i)
    if (const auto word = first_unshared(portable_words(a.players[i]), portable_words(b.players[i])))
      return tr("{} of engine {}", printable(client::key_of(*word)), i + 1);
  if (a.openings != b.openings) return tr("the openings");
  return std::nullopt;
}

}  // namespace chuhe::league
