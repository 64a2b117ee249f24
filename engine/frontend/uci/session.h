#pragma once

#include "engine/frontend/core/event_queue.h"
#include "engine/frontend/uci/reporter.h"

namespace chuhe::engine {

/// The state of one `go`, until its `bestmove` is sent.
struct UciSearch {
  bool pondering = false;
  bool infinite = false;
  bool draw_offered = false;
  bool from_book = false;
  std::string unsent;  // a brief search's lines, which go out with its `bestmove`
  Output gather = [this](std::string_view text) { unsent += text; };
  std::optional<UciReporter> reporter;
  std::optional<AnyLine> result;  // set when the search ends; `bestmove` may still wait for the host
};

/// Speaks UCCI or UCI. Commands that cannot be handled during a search wait for its end, so none is lost, and every
/// `go` gets exactly one answer.
class UciSession {
 public:
  UciSession(EngineSlot& engine, EventQueue& events, const Output& output)
      : engine_(engine), events_(events), output_(output) {}

  /// Answers the handshake, and serves until `quit` or the end of input. `game` is the position so far.
  void run(protocol::Handshake handshake, Result<AnyGame> game);

 private:
  void receive(const Event& event);
  void hold_back(const Event& event, const protocol::Command& command);
  bool go_is_waiting() const;

  void handle(const protocol::Unknown& unknown);
  void handle(const protocol::Handshake& handshake);
  void handle(const protocol::IsReady& /*unused*/) { output_("readyok\n"); }
  void handle(const protocol::NewGame& /*unused*/) { engine_->new_game(); }
  void handle(const protocol::SetOption& option);
  void handle(const protocol::SetPosition& position);
  void handle(const protocol::Probe& probe);
  void handle(const protocol::BanMoves& ban);
  void handle(const protocol::Go& go);
  void handle(const protocol::PonderHit& hit);
  void handle(const protocol::Register& request);
  void handle(const protocol::Stop& /*unused*/);
  void handle(const protocol::Quit& /*unused*/);
  void handle(const protocol::ShowBoard& /*unused*/);
  void handle(const protocol::ShowEvaluation& /*unused*/);
  void handle(const protocol::Flip& /*unused*/);
  void handle(const protocol::Bench& plan);

  Result<AnyGame> read_game(const protocol::SetPosition& position);
  AnyMoves read_moves(const protocol::Words& words, std::string_view command);
  AnyMoves root_moves(const protocol::Go& go);
  Limits read_limits(const protocol::Go& go);
  bool play_from_book(const AnyMoves& allowed);
  void send_static_score();
  void run_perft(std::int64_t depth);
  void collect_result();
  void stop_and_answer();
  void answer();

  std::string move_text(AnyMove move) const;
  void report_notices();
  void send_message(std::string text) { send(protocol::Message{std::move(text)}); }
  template <class Reply>
  void send(const Reply& reply) {
    output_(to_line(protocol_, reply) + '\n');
  }

  EngineSlot& engine_;
  EventQueue& events_;
  const Output& output_;
  protocol::Protocol protocol_ = protocol::Protocol::Uci;

  Result<AnyGame> game_ = AnyGame(engine_.kind());  // or why the last position was refused
  AnyMoves banned_;
  std::optional<UciSearch> search_;
  Instant received_;
  bool quitting_ = false;
};

}  // namespace chuhe::engine
