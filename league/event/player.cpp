#include "league/event/player.h"

#include <cmath>

#include "common/core/strings.h"

namespace chuhe::league {
namespace {

using namespace std::chrono_literals;

constexpr double kLongestSeconds = 1e6;
constexpr std::string_view kOwnKeys[] = {"tc", "st",      "movetime",   "depth",  "nodes",
                                         "go", "timeout", "timemargin", "restart"};

Result<milliseconds> parse_seconds(std::string_view text, double least) {
  return parse_decimal(text, least, kLongestSeconds).map([](double s) { return milliseconds(std::llround(s * 1000)); });
}

std::string format_seconds(milliseconds time) { return fmt::format("{}", double(time.count()) / 1000); }

/// Sets one of the league's own keys. Returns false for any other key.
Result<bool> apply(Player& player, std::string_view key, std::string_view value) {
  const auto set = [](auto& field, auto parsed) {
    return parsed.map([&](const auto& result) {
      field = result;
      return true;
    });
  };
  if (key == "tc" && (value == "inf" || value == "none"))
    return set(player.clock, Result<std::optional<TimeControl>>());
  if (key == "tc") return set(player.clock, parse_time_control(value));
  if (key == "st") return set(player.move_time, parse_seconds(value, 0.001));
  if (key == "movetime")
    return set(player.move_time, parse_integer(value, 1, 1'000'000'000).map([](auto n) { return milliseconds(n); }));
  if (key == "depth") return set(player.depth, parse_integer(value, 1, 1000));
  if (key == "nodes") return set(player.nodes, parse_integer(value, 1, 1'000'000'000'000));
  if (key == "timeout") return set(player.timeout, parse_seconds(value, 0.001));
  if (key == "timemargin")
    return set(player.margin, parse_integer(value, 0, 3'600'000).map([](auto n) { return milliseconds(n); }));
  if (key == "restart") return set(player.restarts, client::parse_switch(value));
  if (key == "elo") return set(player.elo, parse_integer(value, 0, 9999));
  if (key == "k") return set(player.k_factor, parse_integer(value, 0, 99));
  std::string* const text = key == "go"         ? &player.raw_limit
                            : key == "abbr"     ? &player.abbreviation
                            : key == "url"      ? &player.url
                            : key == "checksum" ? &player.checksum
                                                : nullptr;
  if (text != nullptr) *text = printable(value);
  return text != nullptr;
}

std::vector<std::string> limit_words(const Player& player) {
  std::vector<std::string> words;
  if (player.clock) words.push_back("tc=" + to_string(*player.clock));
  if (player.move_time) words.push_back("st=" + format_seconds(*player.move_time));
  if (player.depth) words.push_back(fmt::format("depth={}", *player.depth));
  if (player.nodes) words.push_back(fmt::format("nodes={}", *player.nodes));
  if (!player.raw_limit.empty()) words.push_back("go=" + player.raw_limit);
  return words;
}

}  // namespace

Result<TimeControl> parse_time_control(std::string_view text) {
  auto take = [rest = text](char separator) mutable {
    const std::size_t end = separator == 0 ? rest.size() : rest.find(separator);
    if (end == std::string_view::npos) return std::optional<std::string_view>();
    return std::optional(std::exchange(rest, rest.substr(std::min(end + 1, rest.size()))).substr(0, end));
  };
  const auto moves_text = take('/');
  const auto minutes_text = take(':');
  const auto seconds_text = take('+');
  const auto last_text = take(0);
  const auto moves = moves_text ? parse_integer(*moves_text, 1, 10'000) : 0;
  const auto minutes = parse_integer(minutes_text.value_or("0"), 0, 10'000);
  const auto base = parse_seconds(seconds_text.value_or(*last_text), 0);
  const auto increment = parse_seconds(seconds_text ? *last_text : "0", 0);
  if (!moves || !minutes || !base || !increment || *base + *increment + std::chrono::minutes(*minutes) == 0ms)
    return fail("{} is not a time control, such as 10+0.1, 40/60 or 2:30+1 (in seconds)", in_quotes(text));
  return TimeControl{int(*moves), *base + std::chrono::minutes(*minutes), *increment};
}

std::string to_string(const TimeControl& control) {
  return fmt::format("{}{}{}", control.moves > 0 ? fmt::format("{}/", control.moves) : "", format_seconds(control.base),
                     control.increment > 0ms ? '+' + format_seconds(control.increment) : "");
}

milliseconds Player::move_timeout() const { return timeout.value_or(nodes ? 10s + milliseconds(*nodes / 10) : 60s); }

std::string Player::describe_limits() const {
  const std::vector<std::string> words = limit_words(*this);
  return join(std::vector<std::string_view>(words.begin(), words.end()), " ");
}

Result<Player> parse_player(std::span<const std::string> words) {
  Player player;
  std::vector<std::string> engine_words;
  for (const std::string& word : words) {
    const std::string_view key = client::key_of(word);
    const Result<bool> own = key.empty() ? false : apply(player, key, std::string_view(word).substr(key.size() + 1));
    if (!own) return fail("{}: {}", key, own.error().message);
    if (*own) continue;
    if (client::EngineSettings unused; !key.empty() && client::apply_setting(unused, key, "") == false)
      return fail("{} is not a key; choose one of {}, {}", in_quotes(key), join(kOwnKeys, ", "),
                  join(client::kEngineKeys, ", "));
    engine_words.push_back(word);
  }
  Result<client::EngineSettings> engine = client::parse_engine(engine_words);
  if (!engine) return fail(engine.error());
  player.engine = std::move(*engine);
  if (player.clock && player.move_time) return fail("tc does not go with st or movetime; tc=none removes a clock");
  return player;
}

std::vector<std::string> to_words(const Player& player) {
  std::vector<std::string> words = to_words(player.engine);
  std::ranges::move(limit_words(player), std::back_inserter(words));
  if (player.timeout) words.push_back("timeout=" + format_seconds(*player.timeout));
  if (player.margin) words.push_back(fmt::format("timemargin={}", player.margin->count()));
  if (player.restarts) words.emplace_back("restart=true");
  if (!player.abbreviation.empty()) words.push_back("abbr=" + player.abbreviation);
  if (player.elo) words.push_back(fmt::format("elo={}", *player.elo));
  if (player.k_factor > 0) words.push_back(fmt::format("k={}", player.k_factor));
  if (!player.checksum.empty()) words.push_back("checksum=" + player.checksum);
  if (!player.url.empty()) words.push_back("url=" + player.url);
  return words;
}

}  // namespace chuhe::league
