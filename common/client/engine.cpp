#include "common/client/engine.h"

#include "common/client/dialogues/dialogue.h"
#include "common/client/options.h"

namespace chuhe::client {
namespace {

tl::unexpected<Failure> refuse(const Error& error) {
  return tl::unexpected(Failure{Failure::Kind::Setting, error.message});
}

/// Null if the protocol lacks the game.
template <Game G>
auto* dialogue_maker(const EngineSettings& settings) {
  using Maker = decltype(&make_uci_dialogue<G>);
  if (settings.protocol != protocol::Protocol::XBoard && !settings.is_plugin) return &make_uci_dialogue<G>;
  if constexpr (std::same_as<G, Xiangqi>)
    if (settings.is_plugin) return &make_qianhong_dialogue;
  if constexpr (!std::same_as<G, Promotion>)
    if (!settings.is_plugin) return &make_xboard_dialogue<G>;
  return Maker();
}

}  // namespace

template <Game G>
EngineResult<Engine<G>> Engine<G>::start(const EngineSettings& settings, ProcessOptions process_options,
                                         Duration timeout) {
  const auto make_dialogue = dialogue_maker<G>(settings);
  if (make_dialogue == nullptr)
    return refuse({fmt::format("its protocol lacks {}", std::same_as<G, Chess> ? "chess" : "the Promotion variant")});
  Result<Process> process =
      Process::start(settings.is_plugin ? as_plugin(settings.launch) : settings.launch, std::move(process_options));
  if (!process) return refuse(process.error());
  Engine engine(make_dialogue(settings, std::move(*process)));
  EngineResult<> status = engine.dialogue_->introduce(timeout);
  // The tools' margins and curves need one unit for the whole game.
  if (status && engine.has_option("Scale Score")) status = engine.set_option({"Scale Score", "false"});
  for (const protocol::SetOption& option : settings.options)
    if (status) status = engine.set_option(option);
  if (!status) return tl::unexpected(status.error());
  for (const std::string& line : settings.raw_lines) engine.process().send(line);
  return engine;
}

template <Game G>
Engine<G>::Engine(std::unique_ptr<Dialogue<G>> dialogue) : dialogue_(std::move(dialogue)) {}
template <Game G>
Engine<G>::Engine(Engine&&) noexcept = default;
template <Game G>
Engine<G>& Engine<G>::operator=(Engine&&) noexcept = default;
template <Game G>
Engine<G>::~Engine() = default;

template <Game G>
const Introduction& Engine<G>::introduction() const {
  return dialogue_->introduction();
}

template <Game G>
bool Engine<G>::has_option(std::string_view name) const {
  return find_option(introduction().options, name) != nullptr;
}

template <Game G>
EngineResult<> Engine<G>::set_option(const protocol::SetOption& option) {
  const auto resolved = resolve_option(introduction().options, option);
  if (!resolved) return refuse(resolved.error());
  if (*resolved) dialogue_->send_option(**resolved);
  return {};
}

template <Game G>
EngineResult<> Engine<G>::check(const Request<G>& request) const {
  return dialogue_->check(request);
}

template <Game G>
EngineResult<> Engine<G>::new_game(Duration timeout) {
  return cancel(timeout).and_then([&] { return dialogue_->new_game(timeout); });
}

template <Game G>
void Engine<G>::end_game(Outcome outcome) {
  dialogue_->end_game(outcome);
}

template <Game G>
void Engine<G>::go(const History<G>& history, const Request<G>& request) {
  dialogue_->go(history, request);
}

template <Game G>
EngineResult<std::optional<Answer<G>>> Engine<G>::wait(TimePoint deadline, const Listener& listener) {
  return dialogue_->wait(deadline, listener);
}

template <Game G>
void Engine<G>::stop() {
  dialogue_->stop();
}

template <Game G>
void Engine<G>::ponder_hit(bool draw_offered) {
  dialogue_->ponder_hit(draw_offered);
}

template <Game G>
EngineResult<> Engine<G>::cancel(Duration timeout) {
  return dialogue_->cancel(timeout);
}

template <Game G>
EngineResult<Answer<G>> Engine<G>::search(const History<G>& history, const Request<G>& request, Duration timeout,
                                          const Listener& listener) {
  if (const EngineResult<> possible = check(request); !possible) return tl::unexpected(possible.error());
  go(history, request);
  auto answer = wait(now() + timeout, listener);
  if (answer && !*answer) {
    stop();
    answer = wait(now() + std::chrono::seconds(2), listener);
  }
  if (!answer) return tl::unexpected(answer.error());
  if (!*answer) return tl::unexpected(Failure{Failure::Kind::Stall, "gave no move, even when told to stop"});
  return std::move(**answer);
}

template <Game G>
Process& Engine<G>::process() {
  return dialogue_->process();
}

template class Engine<Xiangqi>;
template class Engine<Chess>;
template class Engine<Promotion>;

}  // namespace chuhe::client
