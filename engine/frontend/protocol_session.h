#pragma once

#include <deque>

#include "engine/frontend/reporter.h"

namespace chuhe::engine {

/// A dialogue in UCCI or UCI. While the engine thinks, commands that cannot be obeyed yet wait their turn, so none is
/// lost, and every `go` gets exactly one answer.
template <Game G>
class ProtocolSession {
 public:
  ProtocolSession(Engine<G>& engine, Inbox& inbox, const Output& output)
      : engine_(engine), inbox_(inbox), output_(output) {}

  /// Answers the handshake, and serves until `quit` or the end of input. `game` is the position so far.
  void run(protocol::Handshake handshake, Result<History<G>> game);

 private:
  using Move = typename G::Move;

  /// From a `go` to its answer.
  struct Thought {
    bool pondering = false;
    bool endless = false;
    bool draw_offered = false;
    bool from_book = false;
    std::optional<Reporter<G>> reporter;
    std::optional<Line<G>> result;  // once the search has ended; the answer may have to wait still
  };

  Event next_event();
  void receive(const Event& event);
  void hold_back(const Event& event, const protocol::Command& command);
  bool go_is_waiting() const;

  void obey(const protocol::Unknown& unknown);
  void obey(const protocol::Handshake& handshake);
  void obey(const protocol::IsReady& /*unused*/) { output_("readyok\n"); }
  void obey(const protocol::NewGame& /*unused*/) { engine_.new_game(); }
  void obey(const protocol::SetOption& option);
  void obey(const protocol::SetPosition& position);
  void obey(const protocol::Probe& probe);
  void obey(const protocol::BanMoves& ban);
  void obey(const protocol::Go& go);
  void obey(const protocol::PonderHit& hit);
  void obey(const protocol::Stop& /*unused*/);
  void obey(const protocol::Quit& /*unused*/);
  void obey(const protocol::ShowBoard& /*unused*/);
  void obey(const protocol::ShowEvaluation& /*unused*/);

  Result<History<G>> read_game(const protocol::SetPosition& position);
  std::vector<Move> read_moves(const protocol::Words& words, std::string_view command);
  std::vector<Move> choosable_moves(const protocol::Go& go);
  Limits read_limits(const protocol::Go& go);
  bool play_from_book(const std::optional<std::vector<Move>>& allowed);
  void count_moves(std::int64_t depth);
  void collect_result();
  void end_thought();
  void answer();
  Move expected_reply(const Line<G>& best) const;

  std::string spell(Move move) const;
  void say(std::string text) { send(protocol::Message{std::move(text)}); }
  template <class Reply>
  void send(const Reply& reply) {
    output_(to_line(protocol_, reply) + '\n');
  }

  Engine<G>& engine_;
  Inbox& inbox_;
  const Output& output_;
  protocol::Protocol protocol_ = protocol::Protocol::Uci;

  Result<History<G>> game_ = History<G>();  // or why the last position was refused
  std::vector<Move> banned_;
  std::optional<Thought> thought_;
  Instant received_;
  std::deque<Event> held_back_;  // until the present thought ends
  std::deque<Event> released_;   // these come before any new input
  bool quitting_ = false;
};

}  // namespace chuhe::engine
