#pragma once

#include "engine/frontend/core/event_queue.h"
#include "engine/frontend/uci/reporter.h"

namespace chuhe::engine {

/// From a `go` to its answer.
struct ProtocolThought {
  bool pondering = false;
  bool endless = false;
  bool draw_offered = false;
  bool from_book = false;
  std::optional<Reporter> reporter;
  std::optional<AnyLine> result;  // once the search has ended; the answer may have to wait still
};

/// A dialogue in UCCI or UCI. While the engine thinks, commands that cannot be obeyed yet wait their turn, so none is
/// lost, and every `go` gets exactly one answer.
class ProtocolSession {
 public:
  ProtocolSession(EngineSlot& engine, EventQueue& events, const Output& output)
      : engine_(engine), events_(events), output_(output) {}

  /// Answers the handshake, and serves until `quit` or the end of input. `game` is the position so far.
  void run(protocol::Handshake handshake, Result<AnyGame> game);

 private:
  void receive(const Event& event);
  void hold_back(const Event& event, const protocol::Command& command);
  bool go_is_waiting() const;

  void obey(const protocol::Unknown& unknown);
  void obey(const protocol::Handshake& handshake);
  void obey(const protocol::IsReady& /*unused*/) { output_("readyok\n"); }
  void obey(const protocol::NewGame& /*unused*/) { engine_->new_game(); }
  void obey(const protocol::SetOption& option);
  void obey(const protocol::SetPosition& position);
  void obey(const protocol::Probe& probe);
  void obey(const protocol::BanMoves& ban);
  void obey(const protocol::Go& go);
  void obey(const protocol::PonderHit& hit);
  void obey(const protocol::Register& request);
  void obey(const protocol::Stop& /*unused*/);
  void obey(const protocol::Quit& /*unused*/);
  void obey(const protocol::ShowBoard& /*unused*/);
  void obey(const protocol::ShowEvaluation& /*unused*/);
  void obey(const protocol::Flip& /*unused*/);
  void obey(const protocol::Bench& plan);

  Result<AnyGame> read_game(const protocol::SetPosition& position);
  AnyMoves read_moves(const protocol::Words& words, std::string_view command);
  AnyMoves choosable_moves(const protocol::Go& go);
  Limits read_limits(const protocol::Go& go);
  bool play_from_book(const AnyMoves& allowed);
  void send_static_score();
  void count_moves(std::int64_t depth);
  void collect_result();
  void end_thought();
  void answer();

  std::string spell(AnyMove move) const;
  void tell_notices();
  void say(std::string text) { send(protocol::Message{std::move(text)}); }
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
  std::optional<ProtocolThought> thought_;
  Instant received_;
  bool quitting_ = false;
};

}  // namespace chuhe::engine
