#pragma once

#include "engine/frontend/core/engine_slot.h"
#include "engine/frontend/core/event_queue.h"
#include "engine/frontend/xboard/clock.h"
#include "engine/frontend/xboard/editor.h"
#include "engine/frontend/xboard/reporter.h"

namespace chuhe::engine {

namespace xboard = protocol::xboard;

/// The state of one search, until its result is used or dropped.
struct XBoardSearch {
  enum class Purpose : std::uint8_t { Move, Ponder, Analysis };

  Purpose purpose = Purpose::Move;
  Limits limits;
  std::optional<XBoardReporter> reporter;
  std::optional<AnyLine> result;  ///< once the search has ended
};

/// Speaks XBoard's protocol, in which the engine keeps the game. Commands change its state (session.cpp), and the
/// state decides what the engine searches (thinking.cpp).
class XBoardSession {
 public:
  XBoardSession(EngineSlot& engine, EventQueue& events, const Output& output)
      : engine_(engine), events_(events), output_(output), game_(engine.kind()) {}

  /// Serves until `quit` or the end of input.
  void run();

 private:
  using Purpose = XBoardSearch::Purpose;

  void receive(const Event& event);
  bool prepare_for(const xboard::Command& command, const Event& event);

  void handle(xboard::SimpleCommand simple);
  void handle(const xboard::Variant& variant);
  void handle(const xboard::UserMove& move);
  void handle(const xboard::SetBoard& board);
  void handle(const xboard::Level& level) { clock_.set(level, game_.plies()); }
  void handle(xboard::TimePerMove limit) { clock_.set(limit); }
  void handle(xboard::DepthLimit limit) { clock_.set(limit); }
  void handle(xboard::NodeRate rate) { clock_.set(rate); }
  void handle(xboard::TimeLeft left) { clock_.set(left); }
  void handle(const xboard::Ping& ping);
  void handle(const protocol::SetOption& option);
  void handle(const xboard::RootMove& root);
  void handle(const xboard::Malformed& malformed) { send_error(malformed.fault); }

  void send_features();
  void new_game();
  void play_as(std::optional<Color> side);
  void take_back(int plies);
  void edit(const xboard::EditStep& step);
  void load_game(const Result<AnyGame>& game);
  void position_changed();
  void prepare_engine();
  void report_notices();
  void show_book();

  void start_next_search();
  void start_move();
  void start_pondering();
  void start_analysis();
  void think(Purpose purpose, const AnyGame& game, const Limits& limits, const AnyMoves& moves);
  AnyMoves included_moves() const;
  bool is_ponder_hit(const xboard::Command& command) const;
  void ponder_hit();
  void collect_result();
  void abandon_search();
  void play(const AnyLine& best, bool from_book);
  bool claim_result();
  void consider_draw();
  void hint();

  void send_remark(xboard::Remark::Kind kind, std::string text) { send(xboard::Remark{kind, std::move(text)}); }
  void send_error(std::string fault) { send(xboard::Refusal{std::move(fault), event_.line}); }
  template <class Reply>
  void send(const Reply& reply) {
    output_(xboard::to_line(reply) + '\n');
  }

  EngineSlot& engine_;  // may be of another game than the board, until `prepare_engine`
  EventQueue& events_;
  const Output& output_;
  Event event_;  // the one that is being handled

  AnyGame game_;
  std::optional<Error> position_error_;  // why the last position was refused
  std::optional<XBoardEditor> editor_;
  AnyMoves excluded_;
  XBoardClock clock_;
  std::optional<Color> engine_side_ = Color::Black;  // none in force mode
  std::optional<Instant> on_move_since_;
  std::optional<AnyLine> last_search_;  // the result behind the engine's last move
  AnyMove ponder_move_ = AnyMove::None;
  std::optional<XBoardSearch> search_;
  std::string table_path_;
  bool new_game_pending_ = false;
  bool against_computer_ = false;
  bool draw_offered_ = false;
  bool analysing_ = false;
  bool ponders_ = false;
  bool post_requested_ = false;
  std::atomic<bool> show_thinking_ = false;
  bool quitting_ = false;
};

}  // namespace chuhe::engine
