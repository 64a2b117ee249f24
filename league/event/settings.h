#pragma once

#include "common/rating/statistics.h"
#include "common/record/reader.h"
#include "league/event/conventions.h"
#include "league/event/player.h"

namespace chuhe::league {

inline constexpr std::size_t kMostPlayers = 256;
inline constexpr std::int64_t kMostGames = 100'000'000;
inline constexpr int kMostConcurrency = 1024;

/// Who plays whom.
enum class Format : std::uint8_t { Match, Gauntlet, RoundRobin };
std::string_view to_string(Format format);

/// When to adjudicate: the engines' scores must agree for `moves` moves each. Scores are scaled, so that a horse is
/// about 450.
struct ScoreRule {
  int score = 0;
  int moves = 0;
  int after = 0;          ///< moves that must have been played
  bool two_sided = true;  ///< otherwise the loser's own scores decide a win
};

/// Part `number` of an event that is split into `count` parts.
struct Shard {
  int number = 1;
  int count = 1;
  bool is_given = false;  ///< true for 1/1 too
};

/// The start of a game: a position, and moves from it.
struct Opening {
  std::string fen;  ///< empty for the usual start
  std::string moves;

  bool operator==(const Opening&) const = default;
};

/// All that decides which games are played, and how.
struct Settings {
  GameKind game = GameKind::Xiangqi;
  bool promotion = false;  ///< Xiangqi's variant
  Format format = Format::Match;
  std::int64_t games = 2;        ///< between each two engines that meet
  bool repeats_openings = true;  ///< the two games of a pair have the same opening
  bool swaps_colors = true;      ///< within a pair
  bool reverses_colors = false;  ///< of every game
  xiangqi::Rules rules;          ///< chess takes only the move limit
  std::optional<ScoreRule> resign;
  std::optional<ScoreRule> draw;
  std::optional<int> max_plies;
  bool allows_resignation = true;
  bool allows_draw_offers = true;
  milliseconds margin{50};  ///< by which a move may overrun its clock
  std::optional<rating::Sprt> sprt;
  std::uint64_t seed = 1;
  Shard shard;
  int concurrency = 1;
  std::string event;
  std::string site;
  const Conventions* conventions = &kDefaultConventions;  ///< never null

  std::vector<Player> players;
  std::vector<Opening> openings{1};  ///< in the order of play, repeated as needed; never empty

  std::string_view name_of(int player) const { return players[player].engine.name; }
  std::string_view color_name(Color color) const;
};

/// A setting as the command line and the database spell it. Players and openings are not among these.
struct Setting {
  std::string key;
  std::string value;

  bool operator==(const Setting&) const = default;
};

Result<> apply_setting(Settings& settings, const Setting& setting);
std::vector<Setting> to_list(const Settings& settings);

/// Refuses settings that do not go together.
Result<> validate(const Settings& settings);

/// Names the first difference that makes these two different events, if any. Paths, shard and concurrency are ignored.
std::optional<std::string> find_difference(const Settings& a, const Settings& b);

/// As `with_game`, but `G` may also be `Promotion`. Use it wherever moves are judged.
template <class Function>
auto with_variant(const Settings& settings, Function function) {
  return with_game<Variants::With>(settings.promotion ? GameKind::Promotion : settings.game, function);
}

}  // namespace chuhe::league
