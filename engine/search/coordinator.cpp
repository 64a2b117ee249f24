#include "engine/search/coordinator.h"

#include <system_error>
#include <thread>

#include "engine/search/parameters.h"

namespace chuhe::engine {
namespace {

constexpr int kNodesPerPoll = 512;
constexpr std::uint64_t kEndlessNodes = std::numeric_limits<std::int64_t>::max();

/// Runs a further worker until it is destroyed.
template <Game G>
class WorkerThread : Supervisor<G> {
 public:
  WorkerThread(Worker<G>& worker, int idle_percent)
      : idler_(idle_percent), thread_([this, &worker] {
          for (int depth = 1; depth <= kMaxDepth && worker.deepen(depth, *this);) ++depth;
        }) {}
  ~WorkerThread() override { thread_.join(); }

  void dismiss() { dismissed_.store(true, std::memory_order_relaxed); }

 private:
  int poll() override {
    idler_.rest();
    return dismissed_.load(std::memory_order_relaxed) ? 0 : kNodesPerPoll;
  }

  Idler idler_;
  std::atomic<bool> dismissed_ = false;
  std::thread thread_;
};

/// Tells of one slice of the solver's work, in as many parts as its count needs.
template <Game G>
void trace_solver(Observer<G>& observer, std::uint64_t nodes, const std::vector<typename G::Move>& mate, int moves) {
  trace::Node node{.role = trace::Role::Solver, .alpha = -kInfinite, .beta = kInfinite};
  if (!mate.empty()) {
    node.score = mate_in_moves(moves);
    node.best = mate.front().name();
  }
  do {
    node.measure = int(std::min<std::uint64_t>(nodes, std::numeric_limits<int>::max()));
    observer.on_node(node);
    nodes -= node.measure;
  } while (nodes > 0);
}

template <Game G>
typename G::Move first_move(const Line<G>& line) {
  return line.moves.front();
}

}  // namespace

void Idler::rest() {
  if (percent_ == 0) return;
  const auto worked = now() - awake_since_;
  if (worked < Milliseconds(1)) return;
  std::this_thread::sleep_for(std::min<Instant::duration>(worked * percent_ / (100 - percent_), Milliseconds(5)));
  awake_since_ = now();
}

template <Game G>
Coordinator<G>::Coordinator(std::span<const std::unique_ptr<Worker<G>>> workers, MateSolver<G>& solver,
                            const TranspositionTable& table, const Limits& limits, const Settings<G>& settings,
                            const Control& control, Observer<G>& observer)
    : workers_(workers),
      lead_(*workers.front()),
      solver_(solver),
      table_(table),
      limits_(limits),
      settings_(settings),
      control_(control),
      observer_(observer),
      time_(limits, settings.move_overhead, settings.expects_pondering),
      idler_(settings.idle_percent),
      tracer_([&observer](const trace::Node& node) { observer.on_node(node); }) {}

template <Game G>
SearchResult<G> Coordinator<G>::run() {
  std::vector<std::unique_ptr<WorkerThread<G>>> threads;
  try {
    for (const auto& worker : workers_.subspan(1))
      threads.push_back(std::make_unique<WorkerThread<G>>(*worker, settings_.idle_percent));
  } catch (const std::system_error&) {
    workers_ = workers_.first(threads.size() + 1);  // as many as the system gives
  }
  deepen_until_done();
  for (const auto& thread : threads) thread->dismiss();
  threads.clear();

  prefer_deeper_worker();
  prefer_proved_mates();
  if (nodes() != reported_nodes_) report();
  if (answers_question(best()) && !answers_question(leading_moves().back().line) && !solved_[int(Attack::Any)])
    observer_.on_mates_incomplete();
  return {shown(lead_.root_moves().front()), progress()};
}

template <Game G>
void Coordinator<G>::deepen_until_done() {
  for (depth_ = 1; depth_ <= std::min(limits_.depth.value_or(kMaxDepth), kMaxDepth); ++depth_) {
    if (!lead_.deepen(depth_, *this)) return;
    if (settings_.mate_solver) look_for_mate();
    report();
    if (goal_reached() || time_.thought_enough(control_, assess())) return;
  }
  // A trivial tree runs out of depth before the solver has had its say.
  if (limits_.mate && !limits_.depth && settings_.mate_solver) solve(Attack::Any, kEndlessNodes);
}

template <Game G>
int Coordinator<G>::poll() {
  constexpr std::uint64_t kOverrun = 8;  // of the soft limit, by an iteration that has started
  idler_.rest();
  const int stride = int(std::min<std::uint64_t>(nodes_until(limits_.nodes), kNodesPerPoll));
  // A move needs some thought, so only a limit of nodes cuts the first iteration short, and not before it has a score.
  if (depth_ == 1 && lead_.nodes() < 20 * kNodesPerPoll) return best().depth == 0 ? std::max(stride, 1) : stride;
  if (control_.stopped() || time_.out_of_time(control_)) return 0;
  if (!limits_.soft_nodes) return stride;
  return int(std::min<std::uint64_t>(nodes_until(kOverrun * *limits_.soft_nodes), stride));
}

template <Game G>
bool Coordinator<G>::goal_reached() const {
  if (limits_.until_any_mate && !lead_.root_moves().front().known_mate.empty()) return true;
  const Score score = best().score;
  if (limits_.soft_nodes && nodes() >= *limits_.soft_nodes) return true;
  if (answers_question(best()) || (limits_.mate && solved_[int(Attack::Any)])) return true;
  return limits_.until_any_mate && is_mate(score) && depth_ >= plies_to_end(score);
}

template <Game G>
Confidence Coordinator<G>::assess() {
  const RootMove<G>& first = lead_.root_moves().front();
  const Score score = first.line.score;
  stable_iterations_ = first.move() == std::exchange(last_best_move_, first.move()) ? stable_iterations_ + 1 : 0;
  const Score before = recent_score_ == kNoScore ? score : recent_score_;
  recent_score_ = (before + score) / 2;
  const bool mate_seen_through = is_mate(score) && depth_ >= plies_to_end(score) + 8;
  const bool no_choice = lead_.root_moves().size() == 1 || !first.known_mate.empty();
  return {.stable_iterations = stable_iterations_,
          .score_drop = before - score,
          .best_move_share = double(first.nodes) / double(std::max<std::uint64_t>(lead_.nodes(), 1)),
          .forced = (no_choice && depth_ >= 6) || mate_seen_through};
}

/// Gives the solver its share of the nodes: little in a balanced game, much once only the mate is left to find.
template <Game G>
void Coordinator<G>::look_for_mate() {
  using namespace parameters;
  constexpr std::uint64_t kLeastSlice = 1000;
  prefer_proved_mates();
  const Score score = best().score;
  const int percent = limits_.mate || is_decisive(score)  ? kSolverShareWhenDecided
                      : std::abs(score) >= kLopsidedScore ? kSolverShareWhenLopsided
                                                          : kSolverShare;
  const std::uint64_t share = lead_.nodes() * percent / 100;
  if (share >= solver_nodes_ + kLeastSlice) {
    const std::uint64_t slice = share - solver_nodes_;
    solve(Attack::Checks, slice);
    if (limits_.mate) solve(Attack::Any, slice / 2);
  }
  if (answers_question(best())) finish_mates();
}

/// The search is about to end, and there may be a shorter mate, or further ones for the other lines.
template <Game G>
void Coordinator<G>::finish_mates() {
  constexpr std::uint64_t kNodesToShortenMate = 3'000'000;
  constexpr std::uint64_t kNodesForFurtherMates = 30'000'000;
  if (leading_moves().size() == 1) {
    solve(Attack::Checks, kNodesToShortenMate);
    // With quiet moves, only a very short one is in reach.
    return solve(Attack::Any, best().score >= mate_in_moves(5) ? kNodesToShortenMate : kNodesToShortenMate / 30);
  }
  for (const Attack attack : {Attack::Checks, Attack::Any}) {
    report();
    solve(attack, limits_.nodes || limits_.move_time ? kEndlessNodes : kNodesForFurtherMates);
  }
}

template <Game G>
void Coordinator<G>::solve(Attack attack, std::uint64_t budget) {
  const std::uint64_t end = solver_nodes_ + budget;
  const auto has_room = [&] { return solver_nodes_ < end && nodes_until(limits_.nodes) >= solver_.kLongestStride; };
  while (!solved_[int(attack)] && has_room()) {
    int within = limits_.mate.value_or(MateSolver<G>::kLongestMate);
    if (const Score last = leading_moves().back().line.score; last >= kLeastMate)
      within = std::min(within, (plies_to_end(last) + 1) / 2);

    const std::uint64_t start = solver_nodes_;
    const auto answer = solver_.solve(attack, within, [&](int visited) {
      solver_nodes_ += visited;
      const bool interrupted = control_.stopped() || time_.out_of_time(control_);
      return has_room() && !interrupted && poll() > 0;
    });
    lead_.poll_next();
    if (settings_.traced) trace_solver(observer_, solver_nodes_ - start, answer.mate, answer.moves);
    solved_[int(attack)] = answer.exhausted;
    if (answer.mate.empty()) return;
    solved_[int(attack)] = ++mates_found_[int(attack)] == leading_moves().size();
    keep_proved({.moves = answer.mate, .score = mate_in_moves(answer.moves), .selective_depth = 2 * answer.moves - 1});
    prefer_proved_mates();
  }
}

template <Game G>
void Coordinator<G>::keep_proved(Line<G> mate) {
  const auto same = std::ranges::find(proved_mates_, mate.moves.front(), first_move<G>);
  if (same != proved_mates_.end() && same->score > mate.score) return;
  if (same != proved_mates_.end()) proved_mates_.erase(same);
  const auto place = std::ranges::lower_bound(proved_mates_, mate.score, std::greater(), &Line<G>::score);
  proved_mates_.insert(place, std::move(mate));
}

/// Each goes before the first line that is not known to be a shorter mate.
template <Game G>
void Coordinator<G>::prefer_proved_mates() {
  for (auto mate = proved_mates_.rbegin(); mate != proved_mates_.rend(); ++mate) {
    mate->depth = std::max(best().depth, 1);
    for (std::size_t place = 0; place < leading_moves().size(); ++place) {
      const Line<G>& line = leading_moves()[place].line;
      const bool shorter = line.score > mate->score && line.bound != Bound::Upper;
      if (shorter && first_move(line) != first_move(*mate)) continue;
      if (!shorter) lead_.adopt(*mate, place);
      break;
    }
  }
}

template <Game G>
void Coordinator<G>::prefer_deeper_worker() {
  if (settings_.lines > 1 || limits_.depth) return;
  int deepest = lead_.completed_depth();
  for (const auto& worker : workers_.subspan(1)) {
    const Line<G>& line = worker->root_moves().front().line;
    const bool better = line.bound != Bound::Upper && line.score > best().score;
    if (!better || (worker->completed_depth() <= deepest && !is_win(line.score))) continue;
    deepest = worker->completed_depth();
    lead_.adopt(line);
    reported_nodes_ = 0;
  }
}

template <Game G>
void Coordinator<G>::on_root_move(typename G::Move move, int number) {
  observer_.on_root_move(move, number, depth_);
}

template <Game G>
void Coordinator<G>::on_surprise() {
  if (settings_.lines == 1 && proved_mates_.empty() && now() - limits_.start > Milliseconds(2000)) report();
}

template <Game G>
void Coordinator<G>::report() {
  std::vector<Line<G>> lines;
  for (const RootMove<G>& root_move : lead_.root_moves())
    if (int(lines.size()) < settings_.lines && root_move.line.depth > 0) lines.push_back(shown(root_move));
  const Progress so_far = progress();
  reported_nodes_ = so_far.nodes;
  reported_lines_ = std::move(lines);
  observer_.on_lines(reported_lines_, so_far);
}

/// With the endgame tables' score, unless the search has seen more, and with no mate that lacks its line.
template <Game G>
Line<G> Coordinator<G>::shown(const RootMove<G>& root_move) const {
  Line<G> line = root_move.line;
  if (!root_move.known_mate.empty() || (root_move.known != kNoScore && !line.ends_in_mate())) {
    if (!root_move.known_mate.empty()) line.moves = root_move.known_mate;
    line.score = root_move.known;
    line.bound = Bound::Exact;
    line.drawn = !is_decisive(line.score);
    return line;
  }
  if (!is_mate(line.score) || line.ends_in_mate()) return line;

  // The score fell outside its window, and the search that would give the line has not ended.
  const auto earlier = std::ranges::find(reported_lines_, first_move(line), first_move<G>);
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
  return limit ? *limit - std::min(nodes(), *limit) : kEndlessNodes;
}

template <Game G>
Progress Coordinator<G>::progress() const {
  // Sampling the table would cost a very short search more than it tells.
  const std::uint64_t total = nodes();
  std::uint64_t hits = lead_.root_moves().front().known != kNoScore ? lead_.root_moves().size() : 0;
  for (const auto& worker : workers_) hits += worker->tablebase_hits();
  return {total, std::chrono::duration_cast<std::chrono::microseconds>(now() - limits_.start),
          total > 20'000 ? table_.permille_full() : 0, hits};
}

template class Coordinator<Xiangqi>;
template class Coordinator<Chess>;
template class Coordinator<Promotion>;

}  // namespace chuhe::engine
