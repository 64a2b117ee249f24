#pragma once

#include "engine/frontend/core/engine_slot.h"
#include "engine/frontend/core/event_queue.h"
#include "engine/frontend/xboard/clock.h"
#include "engine/frontend/xboard/editor.h"
#include "engine/frontend/xboard/reporter.h"

namespace chuhe::engine {

namespace xboard = protocol::xboard;

/// From the start of a search until its result is used or dropped.
struct XBoardThought {
  enum class Purpose : std::uint8_t { Move, Ponder, Analysis };

  Purpose purpose = Purpose::Move;
  Limits limits;
  std::optional<XBoardReporter> reporter;
  std::optional<AnyLine> result;  ///< once the search has ended
};

/// A dialogue in XBoard's protocol, where the engine keeps the game. Commands change its state (xboard_session.cpp);
/// the state decides what the engine thinks about (xboard_thinking.cpp).
class XBoardSession {
 public:
  XBoardSession(EngineSlot& engine, EventQueue& events, const Output& output)
      : engine_(engine), events_(events), output_(output), game_(engine.kind()) {}

  /// Serves until `quit` or the end of input.
  void run();

 private:
  using Purpose = XBoardThought::Purpose;

  void receive(const Event& event);
  bool makes_way_for(const xboard::Command& command, const Event& event);

  void obey(xboard::Signal signal);
  void obey(const xboard::Variant& variant);
  void obey(const xboard::UserMove& move);
  void obey(const xboard::SetBoard& board);
  void obey(const xboard::Level& level) { clock_.set(level, game_.plies()); }
  void obey(xboard::TimePerMove limit) { clock_.set(limit); }
  void obey(xboard::DepthLimit limit) { clock_.set(limit); }
  void obey(xboard::NodeRate rate) { clock_.set(rate); }
  void obey(xboard::TimeLeft left) { clock_.set(left); }
  void obey(const xboard::Ping& ping);
  void obey(const protocol::SetOption& option);
  void obey(const xboard::RootMove& root);
  void obey(const xboard::Malformed& malformed) { refuse(malformed.fault); }

  void introduce();
  void new_game();
  void play_as(std::optional<Color> side);
  void take_back(int plies);
  void edit(const xboard::EditStep& step);
  void adopt(const Result<AnyGame>& game);
  void position_changed();
  void prepare_engine();
  void tell_notices();
  void show_book();

  void resume();
  void start_move();
  void start_pondering();
  void start_analysis();
  void think(Purpose purpose, const AnyGame& game, const Limits& limits, const AnyMoves& moves);
  AnyMoves included_moves() const;
  bool is_ponder_hit(const xboard::Command& command) const;
  void ponder_hit();
  void collect_result();
  void abandon_thought();
  void play(const AnyLine& best, bool from_book);
  bool claim_result();
  void consider_draw();
  void hint();

  void tell(xboard::Remark::Kind kind, std::string text) { send(xboard::Remark{kind, std::move(text)}); }
  void refuse(std::string fault) { send(xboard::Refusal{std::move(fault), event_.line}); }
  template <class Reply>
  void send(const Reply& reply) {
    output_(xboard::to_line(reply) + '\n');
  }

  EngineSlot& engine_;  // may be of another game than the board, until `prepare_engine`
  EventQueue& events_;
  const Output& output_;
  Event event_;  // that is being obeyed

  AnyGame game_;
  std::optional<Error> refusal_;  // of the last position
  std::optional<XBoardEditor> editor_;
  AnyMoves excluded_;
  XBoardClock clock_;
  std::optional<Color> engine_side_ = Color::Black;  // none in force mode
  std::optional<Instant> on_move_since_;
  std::optional<AnyLine> last_search_;  // that gave the engine's last move
  AnyMove expected_ = AnyMove::None;
  std::optional<XBoardThought> thought_;
  std::string table_path_;
  bool must_forget_ = false;
  bool against_computer_ = false;
  bool draw_offered_ = false;
  bool analysing_ = false;
  bool ponders_ = false;
  bool wants_posts_ = false;
  std::atomic<bool> posts_ = false;
  bool quitting_ = false;
};

}  // namespace chuhe::engine
