#include "bookmaker/cli/engine_pool.h"

#include "common/cli/ordered_work.h"
#include "common/cli/progress.h"
#include "common/cli/shared_options.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/rules/judge.h"

namespace chuhe::bookmaker {
namespace {

constexpr std::int64_t kDefaultNodes = 20'000;
constexpr int kThoroughFactor = 4;
constexpr int kThoroughPlies = 3;

int centipawns(const client::Score& score) {
  if (score.kind == client::Score::Kind::Centipawns) return std::clamp(score.value, -kWinScore, kWinScore);
  return score.value > 0 ? kWinScore : -kWinScore;
}

}  // namespace

std::vector<cli::Option> with_engine_options(std::vector<cli::Option> options) {
  options.insert(options.end(), {cli::kEngineOption,
                                 {"nodes", "N", "search each position for N nodes (default: 20000)"},
                                 {"depth", "PLIES", "search to this depth instead"},
                                 {"movetime", "MS", "search for this long instead"},
                                 {"threads", "N", "run N engines at a time (default: one per processor)", 'j'}});
  return options;
}

EnginePoolOptions get_engine_options(cli::Arguments& arguments) {
  EnginePoolOptions options{cli::get_engine(arguments), cli::get_search_limits(arguments), cli::get_threads(arguments)};
  if (cli::SearchLimits& effort = options.effort; !effort.nodes && !effort.depth && !effort.move_time)
    effort.nodes = kDefaultNodes;
  // The engine has to search, not answer from its own book.
  options.engine.options.insert(options.engine.options.begin(), {"OwnBook", "false"});
  return options;
}

template <Game G>
Result<EngineVerdict<G>> EnginePool<G>::search(const Position<G>& pos, const std::vector<typename G::Move>& among,
                                               bool thorough) {
  if (pos.count_legal_moves() == 0)
    return EngineVerdict<G>{ruling_without_moves(pos).outcome == Outcome::Draw ? 0 : -kWinScore};
  const int factor = thorough ? kThoroughFactor : 1;
  client::Request<G> request;
  request.only = among;
  const cli::SearchLimits& effort = options_.effort;
  if (effort.nodes) request.nodes = *effort.nodes * factor;
  if (effort.depth) request.depth = *effort.depth + (thorough ? kThoroughPlies : 0);
  if (effort.move_time) request.move_time = *effort.move_time * factor;

  Result<client::Engine<G>> engine = engines_.take<G>();
  if (!engine) return fail(engine.error());
  const auto answer = engine->check(request).and_then([&] { return engine->search(History<G>(pos), request); });
  const std::optional<client::Score> score = answer ? answer->lines.front().scaled_score() : std::nullopt;
  if (!score)
    return fail("{}: {}, at {}", printable(options_.engine.launch.program),
                answer ? tr("gave no score") : answer.error().message, to_fen(pos));
  if (!among.empty() && std::ranges::find(among, answer->move) == among.end())
    return fail("{}: it does not keep to the moves that it is asked to search, at {}",
                printable(options_.engine.launch.program), to_fen(pos));
  engines_.give_back(std::move(*engine));
  return EngineVerdict<G>{centipawns(*score), answer->move};
}

template <Game G>
Result<std::vector<EngineVerdict<G>>> EnginePool<G>::search_all(std::span<const Position<G>> positions,
                                                                std::string_view work, bool thorough) {
  Result<std::vector<EngineVerdict<G>>> verdicts;
  std::atomic<bool> failed = false;
  cli::Progress progress;
  cli::run_in_order(positions.size(), options_.threads, [&](std::size_t index, const cli::StepSink& emit) {
    if (failed) return;
    const Result<EngineVerdict<G>> found = search(positions[index], {}, thorough);
    if (!found) failed = true;
    emit({[&, index, found] {
      if (!verdicts) return;
      if (found)
        verdicts->push_back(*found);
      else
        verdicts = fail(found.error());
      progress.update([&] { return tr("{}: {} of {}", work, index + 1, positions.size()); });
    }});
  });
  return verdicts;
}

template class EnginePool<Xiangqi>;
template class EnginePool<Chess>;

}  // namespace chuhe::bookmaker
