#include "engine/search/coordinator.h"

#include <system_error>

#include "engine/search/lazy_smp.h"
#include "engine/search/mate/scheduling.h"

namespace chuhe::engine {

template <Game G>
Coordinator<G>::Coordinator(std::span<const std::unique_ptr<Worker<G>>> workers, MateSolver<G>& solver,
                            const TranspositionTable& tt, const Limits& limits, const Settings<G>& settings,
                            const Control& control, Observer<G>& observer)
    : workers_(workers),
      main_worker_(*workers.front()),
      solver_(solver),
      tt_(tt),
      limits_(limits),
      settings_(settings),
      control_(control),
      observer_(observer),
      time_(limits, settings.move_overhead, settings.expects_pondering),
      idler_(settings.idle_percent),
      tracer_([&observer](const trace::Node& node) { observer.on_node(node); }) {}

template <Game G>
SearchResult<G> Coordinator<G>::run() {
  std::vector<std::unique_ptr<HelperThread<G>>> threads;
  try {
    for (const auto& worker : workers_.subspan(1))
      threads.push_back(std::make_unique<HelperThread<G>>(*worker, settings_.idle_percent));
  } catch (const std::system_error&) {
    workers_ = workers_.first(threads.size() + 1);  // as many as the system gives
  }
  iterative_deepening();
  for (const auto& thread : threads) thread->stop();
  threads.clear();

  select_best_thread();
  prefer_proved_mates();
  if (nodes() != reported_nodes_) report();
  if (is_requested_mate(best()) && !is_requested_mate(multi_pv_moves().back().line) && !solved_[int(Attack::Any)])
    observer_.on_mates_incomplete();
  return {line_to_report(main_worker_.root_moves().front()), progress()};
}

template <Game G>
void Coordinator<G>::iterative_deepening() {
  for (depth_ = 1; depth_ <= std::min(limits_.depth.value_or(kMaxDepth), kMaxDepth); ++depth_) {
    if (!main_worker_.search_iteration(depth_, *this)) return;
    if (settings_.mate_solver) look_for_mate();
    report();
    if (goal_reached() || time_.soft_limit_reached(control_, iteration_stats())) return;
  }
  // A trivial tree runs out of depth before the solver has finished.
  if (limits_.mate && !limits_.depth && settings_.mate_solver) run_solver(Attack::Any, kNoNodeLimit);
}

template <Game G>
int Coordinator<G>::poll() {
  constexpr std::uint64_t kOverrun = 8;  // an iteration that has started is stopped at this multiple of the soft limit
  idler_.rest();
  const int stride = int(std::min<std::uint64_t>(nodes_until(limits_.nodes), kNodesPerPoll));
  // There must be a move to play, so only the node limit stops the first iteration early, and not before it has a
  // score.
  if (depth_ == 1 && main_worker_.nodes() < 20 * kNodesPerPoll) return best().depth == 0 ? std::max(stride, 1) : stride;
  if (control_.stopped() || time_.out_of_time(control_)) return 0;
  if (!limits_.soft_nodes) return stride;
  return int(std::min<std::uint64_t>(nodes_until(kOverrun * *limits_.soft_nodes), stride));
}

/// Whether the soft node limit is reached, or the search for a mate has its answer.
template <Game G>
bool Coordinator<G>::goal_reached() const {
  if (limits_.until_any_mate && !main_worker_.root_moves().front().tb_mate.empty()) return true;
  const Score score = best().score;
  if (limits_.soft_nodes && nodes() >= *limits_.soft_nodes) return true;
  if (is_requested_mate(best()) || (limits_.mate && solved_[int(Attack::Any)])) return true;
  return limits_.until_any_mate && is_mate(score) && depth_ >= plies_to_end(score);
}

template <Game G>
IterationStats Coordinator<G>::iteration_stats() {
  const RootMove<G>& first = main_worker_.root_moves().front();
  const Score score = first.line.score;
  stable_iterations_ = first.move() == std::exchange(last_best_move_, first.move()) ? stable_iterations_ + 1 : 0;
  const Score before = recent_score_ == kNoScore ? score : recent_score_;
  recent_score_ = (before + score) / 2;
  const bool mate_is_settled = is_mate(score) && depth_ >= plies_to_end(score) + 8;
  const bool no_choice = main_worker_.root_moves().size() == 1 || !first.tb_mate.empty();
  return {.stable_iterations = stable_iterations_,
          .score_drop = before - score,
          .best_move_share = double(first.nodes) / double(std::max<std::uint64_t>(main_worker_.nodes(), 1)),
          .forced = (no_choice && depth_ >= 6) || mate_is_settled};
}

/// Takes a helper thread's PV if it has a higher score, and is deeper or a win.
template <Game G>
void Coordinator<G>::select_best_thread() {
  if (settings_.lines > 1 || limits_.depth) return;
  int deepest = main_worker_.completed_depth();
  for (const auto& worker : workers_.subspan(1)) {
    const Line<G>& line = worker->root_moves().front().line;
    const bool better = line.bound != Bound::Upper && line.score > best().score;
    if (!better || (worker->completed_depth() <= deepest && !is_win(line.score))) continue;
    deepest = worker->completed_depth();
    main_worker_.adopt(line);
    reported_nodes_ = 0;
  }
}

template <Game G>
void Coordinator<G>::on_root_move(typename G::Move move, int number) {
  observer_.on_root_move(move, number, depth_);
}

template <Game G>
void Coordinator<G>::on_aspiration_fail() {
  if (settings_.lines == 1 && proved_mates_.empty() && now() - limits_.start > Milliseconds(2000)) report();
}

template <Game G>
void Coordinator<G>::report() {
  std::vector<Line<G>> lines;
  for (const RootMove<G>& root_move : main_worker_.root_moves())
    if (int(lines.size()) < settings_.lines && root_move.line.depth > 0) lines.push_back(line_to_report(root_move));
  const Progress so_far = progress();
  reported_nodes_ = so_far.nodes;
  reported_lines_ = std::move(lines);
  observer_.on_lines(reported_lines_, so_far);
}

/// The move's line as the observer gets it. The endgame tables' score replaces the search's, unless the search has
/// found a mate that they do not know. A mate is reported only with its whole line.
template <Game G>
Line<G> Coordinator<G>::line_to_report(const RootMove<G>& root_move) const {
  Line<G> line = root_move.line;
  if (!root_move.tb_mate.empty() || (root_move.tb_score != kNoScore && !line.ends_in_mate())) {
    if (!root_move.tb_mate.empty()) line.moves = root_move.tb_mate;
    line.score = root_move.tb_score;
    line.bound = Bound::Exact;
    line.drawn = !is_decisive(line.score);
    return line;
  }
  if (!is_mate(line.score) || line.ends_in_mate()) return line;

  // The score fell outside its window, and the search that would give the line has not ended.
  const auto earlier = std::ranges::find(reported_lines_, line.first_move(), &Line<G>::first_move);
  if (earlier != reported_lines_.end() && earlier->ends_in_mate() && is_win(earlier->score) == is_win(line.score))
    return *earlier;
  line.score = std::clamp(line.score, -kUnfinishedMate, kUnfinishedMate);
  return line;
}

template <Game G>
std::uint64_t Coordinator<G>::nodes() const {
  std::uint64_t total = solver_nodes_;
  for (const auto& worker : workers_) total += worker->nodes();
  return total;
}

template <Game G>
std::uint64_t Coordinator<G>::nodes_until(std::optional<std::uint64_t> limit) const {
  return limit ? *limit - std::min(nodes(), *limit) : kNoNodeLimit;
}

template <Game G>
Progress Coordinator<G>::progress() const {
  // Sampling the TT would cost a very short search more than it tells.
  const std::uint64_t total = nodes();
  std::uint64_t hits = main_worker_.root_moves().front().tb_score != kNoScore ? main_worker_.root_moves().size() : 0;
  for (const auto& worker : workers_) hits += worker->tablebase_hits();
  return {total, std::chrono::duration_cast<std::chrono::microseconds>(now() - limits_.start),
          total > 20'000 ? tt_.hashfull() : 0, hits};
}

template class Coordinator<Xiangqi>;
template class Coordinator<Chess>;
template class Coordinator<Promotion>;

}  // namespace chuhe::engine
