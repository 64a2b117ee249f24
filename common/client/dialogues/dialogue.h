#pragma once

#include "common/client/engine.h"

namespace chuhe::client {

/// Further declarations of an engine are dropped.
inline constexpr std::size_t kMostOptions = 10'000;

/// What the protocols have in common. `Engine` is its public face, and documents its functions.
template <Game G>
class Dialogue {
 public:
  using Move = typename G::Move;

  Dialogue(EngineSettings settings, Process process) : settings_(std::move(settings)), process_(std::move(process)) {}
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;
  virtual ~Dialogue();

  /// The handshake, and the choice of the game.
  virtual EngineResult<> introduce(Duration timeout) = 0;
  virtual void send_option(const protocol::SetOption& option) = 0;
  virtual EngineResult<> check(const Request<G>& /*request*/) const { return {}; }
  virtual EngineResult<> new_game(Duration timeout) = 0;
  virtual void end_game(Outcome /*outcome*/) {}
  virtual void ponder_hit(bool /*draw_offered*/) {}
  virtual EngineResult<> cancel(Duration timeout) = 0;

  void go(const History<G>& history, const Request<G>& request);
  void stop();
  EngineResult<std::optional<Answer<G>>> wait(TimePoint deadline, const typename Engine<G>::Listener& listener);

  const Introduction& introduction() const { return introduction_; }
  Process& process() { return process_; }

 protected:
  virtual void send_search(const History<G>& history, const Request<G>& request) = 0;
  virtual void send_stop() = 0;
  /// Sees each reply of a search first, and may change it. False drops it.
  virtual bool screen(protocol::Reply& /*reply*/) { return true; }
  /// The search has ended with this move, or none.
  virtual void answered(Move /*move*/) {}

  protocol::Protocol protocol() const { return settings_.protocol.value_or(protocol::Protocol::Uci); }
  std::string spell(Move move) const;
  std::string spell(const Setup<G>& setup) const;
  char letter_of(typename G::Piece piece) const;

  /// None at the deadline.
  virtual EngineResult<std::optional<protocol::Reply>> read(TimePoint deadline);
  EngineResult<std::optional<std::string>> read_text(TimePoint deadline);
  /// Reads on until `handle` returns true. `awaited` is for the message.
  EngineResult<> read_until(std::string_view awaited, Duration timeout,
                            const std::function<bool(protocol::Reply&)>& handle);
  tl::unexpected<Failure> give_up(Failure::Kind kind, std::string message);

  const EngineSettings settings_;
  Process process_;
  Introduction introduction_;
  Request<G> request_;
  bool searching_ = false;

 private:
  int first_rank() const;
  Move legal_move(const Position<G>& pos, std::string_view text) const;
  const Analysis<G>* absorb(const protocol::Thinking& thinking);
  Answer<G> conclude(const protocol::BestMove& best);

  Position<G> root_ = Position<G>::start();
  std::vector<Analysis<G>> lines_;
  TimePoint last_read_;
  bool may_ask_again_ = false;
  bool failed_ = false;
};

template <Game G>
std::unique_ptr<Dialogue<G>> make_uci_dialogue(const EngineSettings& settings, Process process);
template <Game G>
std::unique_ptr<Dialogue<G>> make_xboard_dialogue(const EngineSettings& settings, Process process);
std::unique_ptr<Dialogue<Xiangqi>> make_qianhong_dialogue(const EngineSettings& settings, Process process);

/// With `-plugin` among its arguments.
Launch as_plugin(Launch launch);

}  // namespace chuhe::client
