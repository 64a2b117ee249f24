#pragma once

#include "common/rating/statistics.h"
#include "common/record/reader.h"
#include "league/event/player.h"

namespace chuhe::league {

inline constexpr std::size_t kMostPlayers = 256;
inline constexpr std::int64_t kMostGames = 100'000'000;
inline constexpr int kMostConcurrency = 1024;

enum class Format : std::uint8_t { Match, Gauntlet, RoundRobin };
std::string_view to_string(Format format);

/// Both engines' scores must agree, for `moves` moves each. Scores are scaled, so that a horse is about 450.
struct ScoreRule {
  int score = 0;
  int moves = 0;
  int after = 0;  ///< moves that must have been played
};

struct Shard {
  int number = 1;
  int count = 1;
  bool is_given = false;  ///< true for 1/1 too
};

/// Moves from a position.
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
  std::int64_t games = 2;  ///< between each two engines that meet
  xiangqi::Rules rules;    ///< chess takes only the move limit
  std::optional<ScoreRule> resign;
  std::optional<ScoreRule> draw;
  std::optional<int> max_plies;
  bool obeys_resignation = true;
  bool passes_draw_offers = true;
  milliseconds margin{50};  ///< by which a move may overrun its clock
  std::optional<rating::Sprt> sprt;
  std::uint64_t seed = 1;
  Shard shard;
  int concurrency = 1;
  std::string event;
  std::string site;
  bool legacy = false;  ///< ElephantEye's league: `stop` when the flag falls, and `nobestmove` resigns

  std::vector<Player> players;
  std::vector<Opening> openings{1};  ///< in the order of play, over and over; never empty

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

/// What keeps two sets of games from being parts of one event, if anything. Where they are played does not count.
std::optional<std::string> find_difference(const Settings& a, const Settings& b);

/// As `with_game`, but `G` may also be `Promotion`. It is for what judges moves.
template <class Function>
auto with_variant(const Settings& settings, Function function) {
  return with_game<Variants::With>(settings.promotion ? GameKind::Promotion : settings.game, function);
}

}  // namespace chuhe::league
