#include "engine/search/searcher.h"

#include "common/rules/judge.h"
#include "engine/search/coordinator.h"

namespace chuhe::engine {

template <Game G>
Searcher<G>::Searcher() : solver_(std::make_unique<MateSolver<G>>()) {
  set_threads(1);
}

template <Game G>
Searcher<G>::~Searcher() = default;

template <Game G>
Result<> Searcher<G>::set_table_size(std::size_t megabytes) {
  // Clearing touches the pages now, rather than on the clock.
  return table_.resize(megabytes).map([&] { table_.clear(); });
}

template <Game G>
void Searcher<G>::set_threads(int count) {
  workers_.resize(count);
  for (auto& worker : workers_)
    if (!worker) worker = std::make_unique<Worker<G>>(table_);
}

template <Game G>
void Searcher<G>::clear() {
  table_.clear();
  solver_->clear();
  for (const auto& worker : workers_) worker->clear();
}

template <Game G>
SearchResult<G> Searcher<G>::search(const Request<G>& request, const Control& control, Observer<G>& observer) {
  const Position<G>& pos = request.game.current();
  const MoveList<G> legal = pos.legal_moves();
  if (legal.empty()) return {.best = {.score = ruling_without_moves(pos).outcome == Outcome::Draw ? 0 : -kMate}};
  const auto moves = request.moves.value_or(std::vector(legal.begin(), legal.end()));
  if (moves.empty()) return {.best = {.score = 0}};

  // A host that plays on past the limit does not apply it, and scoring every move as a draw would throw the game.
  Settings<G> settings = request.settings;
  if (const int counted = settings.rules.counted_plies(pos); counted >= settings.rules.limit())
    settings.rules.move_limit = counted + settings.rules.limit();

  table_.start_search();
  for (const auto& worker : workers_) worker->start(request.game, moves, settings);
  if (settings.mate_solver) solver_->start(request.game, settings.rules, moves);
  return Coordinator<G>(workers_, *solver_, table_, request.limits, settings, control, observer).run();
}

template <Game G>
SearchResult<G> Searcher<G>::search(const Request<G>& request) {
  Observer<G> silent;
  return search(request, Control(), silent);
}

template <Game G>
std::optional<TableEntry> Searcher<G>::probe(const Position<G>& pos, const typename G::Rules& rules) const {
  return table_.probe(table_key(pos.key(), rules.counted_plies(pos), rules.limit()));
}

template class Searcher<Xiangqi>;
template class Searcher<Chess>;

}  // namespace chuhe::engine
