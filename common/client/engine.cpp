#include "common/client/engine.h"

#include "common/client/drivers/driver.h"
#include "common/client/drivers/qianhong.h"
#include "common/client/options.h"

namespace chuhe::client {
namespace {

tl::unexpected<Failure> refuse(const Error& error) {
  return tl::unexpected(Failure{Failure::Kind::Setting, error.message});
}

/// Starts the process, with the driver of its protocol.
template <Game G>
Result<std::unique_ptr<ProtocolDriver<G>>> start_driver(const EngineSettings& settings, ProcessOptions options) {
  const auto start_with = [&](auto make_driver) {
    return Process::start(settings.launch, std::move(options)).map([&](Process process) {
      return make_driver(settings, std::move(process));
    });
  };
  if (settings.is_qianhong) {
    if constexpr (std::same_as<G, Xiangqi>) return start_qianhong_driver(settings, std::move(options));
  } else if (settings.protocol == protocol::Protocol::XBoard) {
    if constexpr (!std::same_as<G, Promotion>) return start_with(make_xboard_driver<G>);
  } else {
    return start_with(make_uci_driver<G>);
  }
  return std::same_as<G, Chess> ? fail("its protocol lacks chess") : fail("its protocol lacks the Promotion variant");
}

}  // namespace

template <Game G>
EngineResult<Engine<G>> Engine<G>::start(const EngineSettings& settings, ProcessOptions process_options,
                                         Duration timeout) {
  auto driver = start_driver<G>(settings, std::move(process_options));
  if (!driver) return refuse(driver.error());
  Engine engine(std::move(*driver));
  EngineResult<> status = engine.driver_->handshake(timeout);
  for (const protocol::SetOption& option : settings.default_options)
    if (status && engine.has_option(option.name)) status = engine.set_option(option);
  for (const protocol::SetOption& option : settings.options)
    if (status) status = engine.set_option(option);
  if (!status) return tl::unexpected(status.error());
  for (const std::string& line : settings.raw_lines) engine.process().send(line);
  return engine;
}

template <Game G>
Engine<G>::Engine(std::unique_ptr<ProtocolDriver<G>> driver) : driver_(std::move(driver)) {}
template <Game G>
Engine<G>::Engine(Engine&&) noexcept = default;
template <Game G>
Engine<G>& Engine<G>::operator=(Engine&&) noexcept = default;
template <Game G>
Engine<G>::~Engine() = default;

template <Game G>
const EngineInfo& Engine<G>::info() const {
  return driver_->info();
}

template <Game G>
EngineResult<> Engine<G>::set_option(const protocol::SetOption& option) {
  const auto resolved = resolve_option(info().options, option);
  if (!resolved) return refuse(resolved.error());
  if (*resolved) driver_->send_option(**resolved);
  return {};
}

template <Game G>
EngineResult<> Engine<G>::check(const Request<G>& request) const {
  return driver_->check(request);
}

template <Game G>
EngineResult<> Engine<G>::new_game(Duration timeout) {
  return cancel(timeout).and_then([&] { return driver_->new_game(timeout); });
}

template <Game G>
void Engine<G>::end_game(Outcome outcome) {
  driver_->end_game(outcome);
}

template <Game G>
void Engine<G>::go(const History<G>& history, const Request<G>& request) {
  driver_->go(history, request);
}

template <Game G>
EngineResult<std::optional<Answer<G>>> Engine<G>::wait(TimePoint deadline, const AnalysisListener<G>& listener) {
  return driver_->wait(deadline, listener);
}

template <Game G>
void Engine<G>::stop() {
  driver_->stop();
}

template <Game G>
void Engine<G>::ponder_hit(bool draw_offered) {
  driver_->ponder_hit(draw_offered);
}

template <Game G>
EngineResult<> Engine<G>::cancel(Duration timeout) {
  return driver_->cancel(timeout);
}

template <Game G>
Process& Engine<G>::process() {
  return driver_->process();
}

template class Engine<Xiangqi>;
template class Engine<Chess>;
template class Engine<Promotion>;

}  // namespace chuhe::client
