#pragma once

#include "common/client/engine.h"

namespace chuhe::league {

using std::chrono::milliseconds;

/// A clock: `base` for each period of `moves` moves, and `increment` after every move.
struct TimeControl {
  int moves = 0;  ///< of a period; 0 if it lasts for the whole game
  milliseconds base{};
  milliseconds increment{};
};

/// Reads `[MOVES/]SECONDS[+SECONDS]`, where the first time may be `MINUTES:SECONDS`.
Result<TimeControl> parse_time_control(std::string_view text);
std::string to_string(const TimeControl& control);

/// An engine with its limits.
struct Player {
  client::EngineSettings engine;
  std::optional<TimeControl> clock;
  std::optional<milliseconds> move_time;
  std::optional<int> depth;
  std::optional<std::int64_t> nodes;
  std::string raw_limit;  ///< sent after `go` as it is
  std::optional<milliseconds> timeout;
  std::optional<milliseconds> margin;  ///< in place of the event's
  bool restarts = false;               ///< a new process for each game

  std::string checksum;  ///< of the program when the event began

  // Optional details for reports. `elo` and `k_factor` serve a running Elo (see conventions.h).
  std::string abbreviation;
  std::optional<int> elo;
  int k_factor = 0;
  std::string url;

  bool is_timed() const { return clock || move_time; }
  bool is_limited() const { return is_timed() || depth || nodes || !raw_limit.empty(); }
  /// How long a move without a clock may take.
  milliseconds move_timeout() const;
  /// Such as "tc=3+0.03 depth=9".
  std::string describe_limits() const;

  /// Its limits as a search request, to which the caller adds the clocks.
  template <Game G>
  client::Request<G> request() const {
    return {.depth = depth, .nodes = nodes, .move_time = move_time, .raw_limit = raw_limit};
  }
};

/// Reads `KEY=VALUE` words, of which a later one wins. A word without a key is the command.
Result<Player> parse_player(std::span<const std::string> words);
/// As words that give the same player again.
std::vector<std::string> to_words(const Player& player);

}  // namespace chuhe::league
