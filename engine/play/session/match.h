#pragma once

#include "common/client/engine.h"

// A game against the engine: its terms, its clock, and how it ended.
namespace chuhe::web_play {

using client::milliseconds;

inline constexpr int kTopLevel = 20;

struct Terms {
  Color human = Color::White;
  int level = 6;
  bool lively = false;
  milliseconds time{};  ///< zero for no clock
  milliseconds increment{};
};

class GameClock {
 public:
  explicit GameClock(const Terms& terms) : increment_(terms.increment), left_{{terms.time, terms.time}} {}

  milliseconds left(Color side, TimePoint now) const {
    const auto used = std::chrono::duration_cast<milliseconds>(running_ == side ? now - since_ : Duration());
    return std::max(left_.back()[side] - used, milliseconds());
  }
  std::optional<Color> running() const { return running_; }

  /// Runs a side's clock, or none.
  void run(std::optional<Color> side, TimePoint now) {
    if (running_) left_.back()[*running_] = left(*running_, now);
    running_ = side;
    since_ = now;
  }
  /// Stops after a move.
  void press(Color mover, TimePoint now) {
    const bool ran = running_ == mover;
    ByColor<milliseconds> after = left_.back();
    after[mover] = left(mover, now) + (ran ? increment_ : milliseconds());
    left_.push_back(after);
    running_.reset();
  }
  /// Stops, at the times that the sides had so many moves ago.
  void take_back(int plies) {
    left_.resize(left_.size() - plies);
    running_.reset();
  }

 private:
  milliseconds increment_;
  std::vector<ByColor<milliseconds>> left_;  // after each move
  std::optional<Color> running_;
  TimePoint since_;
};

enum class Ending : std::uint8_t { None, Rules, Resignation, Time, Agreement };

struct Match {
  Match(const Terms& agreed, int ply, Color mover) : terms(agreed), first_ply(ply), to_move(mover), clock(agreed) {}

  bool has_clock() const { return terms.time > milliseconds(); }
  bool is_humans_turn() const { return to_move == terms.human; }
  /// How many plies lead back to the human's last move; 0 if there is none.
  int plies_to_undo() const {
    const int back = is_humans_turn() ? 2 : 1;
    return back <= plies ? back : 0;
  }
  int last_ply() const { return first_ply + plies; }

  Terms terms;
  int first_ply;  ///< the moves before it were there already
  int plies = 0;
  Color to_move;
  GameClock clock;
  Ending ending = Ending::None;
  /// Tells matches apart, also those of different runs of the program.
  std::chrono::system_clock::time_point began = std::chrono::system_clock::now();
};

}  // namespace chuhe::web_play
