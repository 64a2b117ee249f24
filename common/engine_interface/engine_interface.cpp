#include "common/engine_interface/engine_interface.h"

#include <utility>

#include "common/engine_interface/find_option.h"

namespace chuhe::client {

template <Game G>
bool EngineInterface<G>::has_option(std::string_view name) const {
  return find_option(info().options, name) != nullptr;
}

template <Game G>
EngineResult<Answer<G>> EngineInterface<G>::search(const History<G>& history, const Request<G>& request,
                                                   steady_clock::duration timeout, const SearchMonitor<G>& monitor) {
  constexpr milliseconds kPollInterval{20};
  if (const EngineResult<> possible = check(request); !possible) return tl::unexpected(possible.error());
  go(history, request);
  steady_clock::time_point deadline = steady_clock::now() + timeout;
  for (bool stopped = false;;) {
    const steady_clock::time_point next_poll = monitor.is_wanted ? steady_clock::now() + kPollInterval : deadline;
    auto answer = wait(std::min(deadline, next_poll), monitor.on_analysis);
    if (!answer) return tl::unexpected(answer.error());
    if (*answer) return std::move(**answer);
    if (monitor.is_wanted && !monitor.is_wanted())
      return tl::unexpected(Failure{Failure::Kind::Abandoned, tr("was not waited for")});
    if (steady_clock::now() < deadline) continue;
    if (std::exchange(stopped, true))
      return tl::unexpected(Failure{Failure::Kind::Stall, tr("gave no move, even when told to stop")});
    stop();
    deadline = steady_clock::now() + monitor.time_to_stop;
  }
}

template class EngineInterface<Xiangqi>;
template class EngineInterface<Chess>;
template class EngineInterface<Promotion>;

}  // namespace chuhe::client
