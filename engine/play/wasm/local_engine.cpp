#include "engine/play/wasm/local_engine.h"

#include "engine/frontend/core/translate.h"
#include "engine/play/wasm/engine_name.h"

namespace chuhe::web_play {
namespace {

using client::Failure;
using client::steady_clock;

constexpr client::milliseconds kPollInterval{15};

/// Keeps the latest lines, and passes them on.
template <Game G>
class LineCollector final : public engine::Observer<G> {
 public:
  LineCollector(std::vector<client::Analysis<G>>& lines, const client::AnalysisListener<G>& listener)
      : lines_(lines), listener_(listener) {}

  void on_lines(std::span<const engine::Line<G>> lines, const engine::Progress& progress) override {
    lines_.resize(std::max(lines_.size(), lines.size()));
    for (std::size_t i = 0; i < lines.size(); ++i) {
      lines_[i] = {.number = int(i + 1),
                   .depth = lines[i].depth,
                   .score = engine::to_protocol(lines[i].score, lines[i].bound),
                   .nodes = std::int64_t(progress.nodes),
                   .moves = lines[i].moves};
      if (listener_) listener_(lines_[i]);
    }
  }

 private:
  std::vector<client::Analysis<G>>& lines_;
  const client::AnalysisListener<G>& listener_;
};

template <Game G>
engine::Request<G> to_search_request(const History<G>& history, const client::Request<G>& request) {
  engine::Request<G> converted;
  converted.game = history;
  converted.limits = {.depth = request.depth, .nodes = request.nodes, .move_time = request.move_time};
  if (request.clocks) {
    const client::Clock& clock = (*request.clocks)[history.current().side_to_move()];
    converted.limits.clock = {clock.remaining, clock.increment, clock.moves_to_go};
  }
  if (!request.only.empty()) converted.moves = request.only;
  return converted;
}

}  // namespace

template <Game G>
LocalEngine<G>::LocalEngine()
    : info_{.name = local_engine_name(), .options = engine_.options().declarations(protocol::Protocol::Uci)} {
  engine_.book().set_protocol(protocol::Protocol::Uci);
}

template <Game G>
client::EngineResult<> LocalEngine<G>::set_option(const protocol::SetOption& option) {
  return engine_.options().set(option.name, option.value).map_error([](const Error& error) {
    return Failure{Failure::Kind::Setting, error.message};
  });
}

template <Game G>
client::EngineResult<> LocalEngine<G>::check(const client::Request<G>& request) const {
  if (request.raw_limit.empty() && !request.ponder && request.banned.empty()) return {};
  return tl::unexpected(Failure{Failure::Kind::Setting, "takes no words of a protocol, no pondering and no bans"});
}

template <Game G>
client::EngineResult<> LocalEngine<G>::new_game(steady_clock::duration /*timeout*/) {
  engine_.new_game();
  return {};
}

template <Game G>
client::EngineResult<client::Answer<G>> LocalEngine<G>::search(const History<G>& history,
                                                               const client::Request<G>& request,
                                                               steady_clock::duration timeout,
                                                               const client::SearchMonitor<G>& monitor) {
  if (const client::EngineResult<> possible = check(request); !possible) return tl::unexpected(possible.error());
  client::Answer<G> answer;
  const bool plays = request.is_limited() && request.only.empty() && engine_.settings().lines == 1;
  if (const auto choice = plays ? engine_.book().choose(history) : std::nullopt) {
    answer.lines[0].moves = choice->line;
  } else {
    const steady_clock::time_point deadline = steady_clock::now() + timeout;
    bool abandoned = false;
    const engine::Control control([&] {
      const steady_clock::time_point now = steady_clock::now();
      if (!abandoned && monitor.is_wanted && now >= next_poll_) {
        abandoned = !monitor.is_wanted();
        next_poll_ = steady_clock::now() + kPollInterval;
      }
      return abandoned || now >= deadline;
    });
    LineCollector<G> collector(answer.lines, monitor.on_analysis);
    answer.lines[0].moves = engine_.search(to_search_request(history, request), control, collector).best.moves;
    if (abandoned) return tl::unexpected(Failure{Failure::Kind::Abandoned, "was not waited for"});
  }
  if (const auto& moves = answer.lines[0].moves; !moves.empty()) {
    answer.move = moves.front();
    answer.text = answer.move.name();
  }
  answer.time = steady_clock::now();
  return answer;
}

template <Game G>
client::EngineResult<std::optional<client::Answer<G>>> LocalEngine<G>::wait(
    steady_clock::time_point deadline, const client::AnalysisListener<G>& listener) {
  return search(next_.first, next_.second, deadline - steady_clock::now(), {.on_analysis = listener});
}

template class LocalEngine<Xiangqi>;
template class LocalEngine<Chess>;

}  // namespace chuhe::web_play
