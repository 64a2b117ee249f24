#pragma once

#include <chrono>

#include "engine/play/jobs/job.h"

namespace chuhe::web_play {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

inline std::int64_t unix_milliseconds() {
  return std::chrono::duration_cast<milliseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

/// The longest time and increment.
inline constexpr std::chrono::seconds kLongestTime = std::chrono::hours(24);

/// What the player chooses for a game.
struct MatchSettings {
  std::optional<Color> human = Color::White;  ///< none if two people play
  int level = 6;
  bool risky_style = false;
  milliseconds time{};  ///< zero for no clock
  milliseconds increment{};
};

/// Both sides' time. It remembers the times after each move, so that moves can be taken back.
class GameClock {
 public:
  explicit GameClock(const MatchSettings& settings)
      : increment_(settings.increment), left_{{settings.time, settings.time}} {}
  /// A stopped clock, with the times that `times` gave.
  GameClock(const MatchSettings& settings, std::vector<ByColor<milliseconds>> times)
      : increment_(settings.increment), left_(std::move(times)) {}

  milliseconds left(Color side, steady_clock::time_point now) const {
    const auto used = std::chrono::duration_cast<milliseconds>(running_ == side ? std::max(now, since_) - since_
                                                                                : steady_clock::duration());
    return std::max(left_.back()[side] - used, milliseconds());
  }
  std::optional<Color> running() const { return running_; }
  /// At the start and after each move. The last leaves out what a running clock has used.
  const std::vector<ByColor<milliseconds>>& times() const { return left_; }

  /// Takes time off a stopped clock, until it shows `time` at most.
  void wind_down(Color side, milliseconds time) { left_.back()[side] = std::min(left_.back()[side], time); }

  /// Starts a side's clock and stops the other. Without a side, it stops both.
  void run(std::optional<Color> side, steady_clock::time_point now) {
    if (running_) left_.back()[*running_] = left(*running_, now);
    running_ = side;
    since_ = now;
  }
  /// Stops the mover's clock after a move, and adds the increment if it ran.
  void press(Color mover, steady_clock::time_point now) {
    const bool ran = running_ == mover;
    ByColor<milliseconds> after = left_.back();
    after[mover] = left(mover, now) + (ran ? increment_ : milliseconds());
    left_.push_back(after);
    running_.reset();
  }
  /// Stops the clock, and restores the times of `plies` moves ago.
  void take_back(int plies) {
    left_.resize(left_.size() - plies);
    running_.reset();
  }

 private:
  milliseconds increment_;
  std::vector<ByColor<milliseconds>> left_;  // after each move
  std::optional<Color> running_;
  steady_clock::time_point since_;
};

/// What ended a match.
enum class MatchEnd : std::uint8_t { None, Rules, Resignation, Time, Agreement };
inline constexpr std::string_view kMatchEndNames[] = {"", "rules", "resignation", "time", "agreement"};

/// A game against the engine or between two people, running or ended. Its moves are in the session's record.
struct Match {
  Match(const MatchSettings& chosen, int ply, Color mover)
      : settings(chosen), first_ply(ply), to_move(mover), clock(chosen) {}

  bool has_clock() const { return settings.time > milliseconds(); }
  bool is_humans_turn() const { return to_move == settings.human.value_or(to_move); }
  /// How many plies lead back to a human's last move; 0 if there is none.
  int plies_to_undo() const {
    const int back = to_move == settings.human ? 2 : 1;
    return back <= plies ? back : 0;
  }
  int last_ply() const { return first_ply + plies; }

  MatchSettings settings;
  int first_ply;  ///< where the match began in the record
  int plies = 0;
  Color to_move;
  GameClock clock;
  MatchEnd ending = MatchEnd::None;
  bool paused = false;  ///< the clocks wait until the user goes on
  /// Tells matches apart, also those of different runs of the program.
  std::int64_t began = unix_milliseconds();
};

}  // namespace chuhe::web_play
