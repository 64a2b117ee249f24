#pragma once

#include "common/client/engine.h"

namespace chuhe::client {

/// Any more options that an engine declares are ignored.
inline constexpr std::size_t kMaxOptions = 10'000;

/// Speaks one protocol to an engine's process. This base class has what the protocols share. `Engine` forwards to it,
/// and documents its public functions.
template <Game G>
class ProtocolDriver {
 public:
  using Move = typename G::Move;

  ProtocolDriver(EngineSettings settings, Process process, std::string_view quit_command = "quit")
      : settings_(std::move(settings)), process_(std::move(process)), quit_command_(quit_command) {}
  ProtocolDriver(const ProtocolDriver&) = delete;
  ProtocolDriver& operator=(const ProtocolDriver&) = delete;
  virtual ~ProtocolDriver();

  /// Reads the engine's name and options, and selects the game.
  virtual EngineResult<> handshake(Duration timeout) = 0;
  virtual void send_option(const protocol::SetOption& option) = 0;
  virtual EngineResult<> check(const Request<G>& /*request*/) const { return {}; }
  virtual EngineResult<> new_game(Duration timeout) = 0;
  virtual void end_game(Outcome /*outcome*/) {}
  virtual void ponder_hit(bool /*draw_offered*/) {}
  virtual EngineResult<> cancel(Duration timeout) = 0;

  void go(const History<G>& history, const Request<G>& request);
  void stop();
  EngineResult<std::optional<Answer<G>>> wait(TimePoint deadline, const AnalysisListener<G>& listener);

  const EngineInfo& info() const { return info_; }
  Process& process() { return process_; }

 protected:
  virtual void send_search(const History<G>& history, const Request<G>& request) = 0;
  virtual void send_stop() = 0;
  /// Sees each reply of a search first, and may change it. Returning false drops it.
  virtual bool filter_reply(protocol::Reply& /*reply*/) { return true; }
  /// Called when a search has ended with this move, or with none.
  virtual void on_answer(Move /*move*/) {}

  protocol::Protocol protocol() const { return settings_.protocol.value_or(protocol::Protocol::Uci); }
  std::string to_engine_text(Move move) const;
  std::string to_engine_text(const Setup<G>& setup) const;
  char letter_of(typename G::Piece piece) const;

  /// None if nothing has come by the deadline.
  virtual EngineResult<std::optional<protocol::Reply>> read(TimePoint deadline);
  EngineResult<std::optional<std::string>> read_text(TimePoint deadline);
  /// Reads on until `handle` returns true. `awaited` names the reply in the message for a timeout.
  EngineResult<> read_until(std::string_view awaited, Duration timeout,
                            const std::function<bool(protocol::Reply&)>& handle);
  /// After a crash or a stall, the destructor no longer waits for the engine to quit.
  tl::unexpected<Failure> failure(Failure::Kind kind, std::string message);

  const EngineSettings settings_;
  Process process_;
  EngineInfo info_;
  Request<G> request_;
  bool searching_ = false;

 private:
  int first_rank() const;
  Move legal_move(const Position<G>& pos, std::string_view text) const;
  const Analysis<G>* update_line(const protocol::InfoLine& thinking);
  Answer<G> make_answer(const protocol::BestMove& best);

  std::string_view quit_command_;
  Position<G> root_ = Position<G>::start();
  std::vector<Analysis<G>> lines_;
  TimePoint last_read_;
  bool may_retry_ = false;  // without the game's history, if the engine gives no move
  bool failed_ = false;
};

template <Game G>
std::unique_ptr<ProtocolDriver<G>> make_uci_driver(const EngineSettings& settings, Process process);
template <Game G>
std::unique_ptr<ProtocolDriver<G>> make_xboard_driver(const EngineSettings& settings, Process process);

/// For engines that keep the game themselves: whether `history` starts with the positions that have these keys.
template <Game G>
bool continues_game(const History<G>& history, std::span<const Key> keys) {
  if (keys.empty() || std::ssize(keys) > history.plies() + 1) return false;
  for (std::size_t ply = 0; ply < keys.size(); ++ply)
    if (keys[ply] != history.at(int(ply)).key()) return false;
  return true;
}

}  // namespace chuhe::client
