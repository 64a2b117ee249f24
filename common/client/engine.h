#pragma once

#include "common/client/settings.h"
#include "common/engine_interface/engine_interface.h"

// An engine as a child process, in any protocol. A typical use:
//
//     auto engine = parse_engine(words).and_then(start_engine<Xiangqi>);    // see detect.h
//     auto answer = engine->search(history, {.nodes = 10'000});
namespace chuhe::client {

/// The game of which `G` is a variant, or else `G`.
template <Game G>
using PlainGame = std::conditional_t<OnXiangqiBoard<G>, Xiangqi, G>;

template <Game G>
class ProtocolDriver;

/// An engine in a child process. The destructor sends `quit`, waits briefly, and kills the process.
template <Game G>
class Engine final : public EngineInterface<G> {
 public:
  /// Starts the process, does the handshake, and sets the game and the options.
  static EngineResult<Engine> start(const EngineSettings& settings, ProcessOptions process_options = {},
                                    Duration timeout = kReplyTimeout);
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine() override;

  const EngineInfo& info() const override;
  EngineResult<> set_option(const protocol::SetOption& option) override;
  EngineResult<> check(const Request<G>& request) const override;
  EngineResult<> new_game(Duration timeout = kReplyTimeout) override;
  void go(const History<G>& history, const Request<G>& request) override;
  /// If the engine gives no move because its own rules have ended the game, it is asked again without the history.
  EngineResult<std::optional<Answer<G>>> wait(TimePoint deadline, const AnalysisListener<G>& listener = {}) override;
  void stop() override;
  EngineResult<> cancel(Duration timeout = kReplyTimeout) override;

  void ponder_hit(bool draw_offered = false);
  /// Tells it the result, if its protocol can.
  void end_game(Outcome outcome);
  /// For commands that have no function here.
  Process& process();

 private:
  explicit Engine(std::unique_ptr<ProtocolDriver<G>> driver);

  std::unique_ptr<ProtocolDriver<G>> driver_;
};

}  // namespace chuhe::client
