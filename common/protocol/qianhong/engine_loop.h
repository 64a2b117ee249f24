#pragma once

#include <chrono>
#include <functional>

#include "common/protocol/qianhong/qianhong.h"
#include "common/rules/history.h"

// The plug-in's side of Qianhong's dialogue, for any engine. It keeps the game, and checks all that both sides say.
namespace chuhe::protocol::qianhong {

struct Task {
  enum class Purpose : std::uint8_t { Answer, Hints, Ponder };

  const History<Xiangqi>& game;
  Purpose purpose = Purpose::Answer;
  int level = 0;
  std::vector<Move> banned;  ///< legal moves, but not all of them
};

struct Thought {
  struct Choice {
    Move move;
    std::string remark;
  };

  std::vector<Choice> choices;  ///< the best first
  Move expected_reply;
};

/// The engine of a plug-in. It thinks in the background, on one task at a time.
class Mind {
 public:
  virtual ~Mind() = default;

  virtual void new_game() = 0;
  virtual Result<> start(const Task& task) = 0;
  /// The move that it ponders was played, and its answer is wanted.
  virtual void ponder_hit() = 0;
  /// Lets the search go on for at most `patience`, and ends it.
  virtual Result<Thought> finish(std::chrono::milliseconds patience) = 0;
};

/// Its owner waits for the host and for the mind, and reports both.
class Plugin {
 public:
  /// `say` takes one or more whole lines.
  Plugin(const Info& info, int level, Mind& mind, std::function<void(std::string_view)> say);

  void on_line(std::string_view line);
  void on_overlong_line();
  /// The mind has ended its search by itself.
  void on_search_done();
  /// A search that is due an answer still gets a little time.
  void on_end_of_input();

  bool is_over() const { return over_; }

 private:
  using Purpose = Task::Purpose;

  void say(const Reply& reply) const { say_(to_line(reply) + '\n'); }
  void refuse(std::string why) const { say({Reply::Kind::Error, std::move(why)}); }
  void acknowledge(const Result<>& done) const;

  void obey(const Command& command);
  Result<> set_level(std::string_view text);
  Result<> set_position(std::string_view fen);
  Result<> set_pondering(std::string_view word);
  Result<> play(std::span<const Move> moves);
  Result<> undo();
  void show_board() const;

  Result<> think(Purpose purpose);
  void answer(std::chrono::milliseconds patience);
  void abort_search();
  void ponder(Move reply);
  void stop_pondering();
  /// Whether the game has come to the position that is pondered.
  bool has_guessed_right() const;

  std::vector<Info::Level> levels_;
  int level_;
  Mind& mind_;
  std::function<void(std::string_view)> say_;
  CommandReader reader_;

  Result<History<Xiangqi>> game_ = History<Xiangqi>();  // none after a refused FEN
  std::vector<Move> banned_;
  bool ponders_ = false;
  bool over_ = false;

  std::optional<Purpose> search_;
  std::optional<Result<Thought>> early_;  // of a search that ended while it pondered
  Move guess_;
  int guess_ply_ = 0;
};

}  // namespace chuhe::protocol::qianhong
