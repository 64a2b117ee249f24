#include "bookmaker/graph/appraiser.h"

#include "common/cli/ordered_work.h"
#include "common/cli/progress.h"
#include "common/cli/shared_options.h"
#include "common/client/detect.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/rules/judge.h"

namespace chuhe::bookmaker {
namespace {

constexpr std::int64_t kUsualNodes = 20'000;
constexpr int kThoroughFactor = 4;
constexpr int kThoroughPlies = 3;

int centipawns(const client::Score& score) {
  if (score.kind == client::Score::Kind::Centipawns) return std::clamp(score.value, -kWon, kWon);
  return score.value > 0 ? kWon : -kWon;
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

AppraiserOptions get_engine_options(cli::Arguments& arguments) {
  AppraiserOptions options{cli::get_engine(arguments), cli::get_effort(arguments), cli::get_threads(arguments)};
  if (cli::Effort& effort = options.effort; !effort.nodes && !effort.depth && !effort.move_time)
    effort.nodes = kUsualNodes;
  // A book must not be judged by a book.
  options.engine.options.insert(options.engine.options.begin(), {"OwnBook", "false"});
  return options;
}

template <Game G>
Result<client::Engine<G>> Appraiser<G>::take_engine() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) return client::start_engine<G>(options_.engine);
  client::Engine<G> engine = std::move(idle_.back());
  idle_.pop_back();
  return engine;
}

template <Game G>
Result<Appraisal<G>> Appraiser<G>::search(const Position<G>& pos, bool thorough) {
  if (pos.count_legal_moves() == 0) return Appraisal<G>{ruling_without_moves(pos).outcome == Outcome::Draw ? 0 : -kWon};
  const int factor = thorough ? kThoroughFactor : 1;
  client::Request<G> request;
  const cli::Effort& effort = options_.effort;
  if (effort.nodes) request.nodes = *effort.nodes * factor;
  if (effort.depth) request.depth = *effort.depth + (thorough ? kThoroughPlies : 0);
  if (effort.move_time) request.move_time = *effort.move_time * factor;

  Result<client::Engine<G>> engine = take_engine();
  if (!engine) return fail(engine.error());
  const auto answer = engine->check(request).and_then([&] { return engine->new_game(); }).and_then([&] {
    return engine->search(History<G>(pos), request);
  });
  const std::optional<client::Score> score = answer ? answer->lines.front().scaled_score() : std::nullopt;
  if (!score)
    return fail("{}: {}, at {}", printable(options_.engine.launch.program),
                answer ? "gave no score" : answer.error().message, to_fen(pos));
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(*engine));
  return Appraisal<G>{centipawns(*score), answer->move};
}

template <Game G>
Result<std::vector<Appraisal<G>>> Appraiser<G>::appraise(std::span<const Position<G>> positions, std::string_view work,
                                                         bool thorough) {
  Result<std::vector<Appraisal<G>>> appraisals;
  std::atomic<bool> failed = false;
  cli::Progress progress;
  cli::run_in_order(positions.size(), options_.threads, [&](std::size_t index, const cli::StepSink& emit) {
    if (failed) return;
    const Result<Appraisal<G>> found = search(positions[index], thorough);
    if (!found) failed = true;
    emit({[&, index, found] {
      if (!appraisals) return;
      if (found)
        appraisals->push_back(*found);
      else
        appraisals = fail(found.error());
      progress.update([&] { return fmt::format("{}: {} of {}", work, index + 1, positions.size()); });
    }});
  });
  return appraisals;
}

template class Appraiser<Xiangqi>;
template class Appraiser<Chess>;

}  // namespace chuhe::bookmaker
