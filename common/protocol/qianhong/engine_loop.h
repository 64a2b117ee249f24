#pragma once

#include <chrono>
#include <functional>

#include "common/protocol/qianhong/qianhong.h"
#include "common/rules/history.h"

// The engine's side of Qianhong's protocol, for any search. It keeps the game, and checks the moves of both sides.
namespace chuhe::protocol::qianhong {

/// A request for a search.
struct Task {
  enum class Purpose : std::uint8_t { Answer, Hints, Ponder };

  const History<Xiangqi>& game;
  Purpose purpose = Purpose::Answer;
  int level = 0;
  std::vector<Move> banned;  ///< legal moves, but not all of them
};

/// The result of a search.
struct SearchResult {
  struct Choice {
    Move move;
    std::string remark;
  };

  std::vector<Choice> choices;  ///< the best first
  Move expected_reply;
};

/// The search behind a Qianhong engine. It works in the background, on one task at a time.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual void new_game() = 0;
  virtual Result<> start(const Task& task) = 0;
  /// The ponder move was played, so the search now has to answer.
  virtual void ponder_hit() = 0;
  /// Lets the search go on for at most `time_limit`, and ends it.
  virtual Result<SearchResult> finish(std::chrono::milliseconds time_limit) = 0;
};

/// Handles Qianhong's commands. Its owner waits for input and for the backend, and calls the `on_` functions.
class EngineLoop {
 public:
  /// `write` takes one or more whole lines.
  EngineLoop(const Info& info, int level, Backend& backend, std::function<void(std::string_view)> write);

  void on_line(std::string_view line);
  void on_overlong_line();
  /// The backend has ended its search by itself.
  void on_search_done();
  /// A search that still has to answer gets a few more seconds.
  void on_end_of_input();

  bool is_over() const { return over_; }

 private:
  using Purpose = Task::Purpose;

  void send(const Reply& reply) const { write_(to_line(reply) + '\n'); }
  void send_error(std::string why) const { send({Reply::Kind::Error, std::move(why)}); }
  void acknowledge(const Result<>& done) const;

  void handle(const Command& command);
  Result<> set_level(std::string_view text);
  Result<> set_position(std::string_view fen);
  Result<> set_pondering(std::string_view word);
  Result<> play(std::span<const Move> moves);
  Result<> undo();
  void show_board() const;

  Result<> think(Purpose purpose);
  void answer(std::chrono::milliseconds time_limit);
  void abort_search();
  void ponder(Move reply);
  void stop_pondering();
  /// Whether the game has come to the position that is pondered.
  bool is_ponder_hit() const;

  std::vector<Info::Level> levels_;
  int level_;
  Backend& backend_;
  std::function<void(std::string_view)> write_;
  CommandReader reader_;

  Result<History<Xiangqi>> game_ = History<Xiangqi>();  // none after a refused FEN
  std::vector<Move> banned_;
  bool ponders_ = false;
  bool over_ = false;

  std::optional<Purpose> search_;
  std::optional<Result<SearchResult>> ponder_result_;  // if the search ended while it was pondering
  Move ponder_move_;
  int ponder_ply_ = 0;
};

}  // namespace chuhe::protocol::qianhong
