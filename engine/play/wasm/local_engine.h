#pragma once

#include "common/engine_interface/engine_interface.h"
#include "engine/frontend/core/engine.h"

namespace chuhe::web_play {

/// Chuhe's own search behind the tools' interface. It searches on the calling thread, since a browser may have no other
/// to give. Its scores are in the tools' unit.
template <Game G>
class LocalEngine final : public client::EngineInterface<G> {
 public:
  LocalEngine();

  const client::EngineInfo& info() const override { return info_; }
  client::EngineResult<> set_option(const protocol::SetOption& option) override;
  client::EngineResult<> check(const client::Request<G>& request) const override;
  client::EngineResult<> new_game(client::steady_clock::duration timeout) override;

  /// The search itself polls the monitor. One that is abandoned has ended on return.
  client::EngineResult<client::Answer<G>> search(const History<G>& history, const client::Request<G>& request,
                                                 client::steady_clock::duration timeout,
                                                 const client::SearchMonitor<G>& monitor) override;

  // A search runs only within `wait`, and ends at its deadline.
  void go(const History<G>& history, const client::Request<G>& request) override { next_ = {history, request}; }
  client::EngineResult<std::optional<client::Answer<G>>> wait(client::steady_clock::time_point deadline,
                                                              const client::AnalysisListener<G>& listener) override;
  void stop() override { next_.second.depth = 1; }
  client::EngineResult<> cancel(client::steady_clock::duration /*timeout*/) override { return {}; }

 private:
  engine::Inbox inbox_;  // never told anything
  engine::Engine<G> engine_{inbox_};
  client::EngineInfo info_;
  std::pair<History<G>, client::Request<G>> next_;
  /// It carries over, so that a run of very short searches is polled too.
  client::steady_clock::time_point next_poll_;
};

}  // namespace chuhe::web_play
