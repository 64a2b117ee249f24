#pragma once

#include "common/engine_interface/search.h"

namespace chuhe::web_play {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

/// The level at which the engine plays at full strength.
inline constexpr int kTopLevel = 20;

/// What the player chooses for a game against the engine.
struct MatchSettings {
  Color human = Color::White;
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

  milliseconds left(Color side, steady_clock::time_point now) const {
    const auto used =
        std::chrono::duration_cast<milliseconds>(running_ == side ? now - since_ : steady_clock::duration());
    return std::max(left_.back()[side] - used, milliseconds());
  }
  std::optional<Color> running() const { return running_; }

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

/// A game against the engine, running or ended. Its moves are in the session's record.
struct Match {
  Match(const MatchSettings& chosen, int ply, Color mover)
      : settings(chosen), first_ply(ply), to_move(mover), clock(chosen) {}

  bool has_clock() const { return settings.time > milliseconds(); }
  bool is_humans_turn() const { return to_move == settings.human; }
  /// How many plies lead back to the human's last move; 0 if there is none.
  int plies_to_undo() const {
    const int back = is_humans_turn() ? 2 : 1;
    return back <= plies ? back : 0;
  }
  int last_ply() const { return first_ply + plies; }

  MatchSettings settings;
  int first_ply;  ///< where the match began in the record
  int plies = 0;
  Color to_move;
  GameClock clock;
  MatchEnd ending = MatchEnd::None;
  /// Tells matches apart, also those of different runs of the program.
  std::chrono::system_clock::time_point began = std::chrono::system_clock::now();
};

}  // namespace chuhe::web_play
