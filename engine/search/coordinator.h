#pragma once

#include "engine/search/mate/mate_solver.h"
#include "engine/search/time_manager.h"
#include "engine/search/worker/worker.h"

namespace chuhe::engine {

/// Sleeps now and then, so that a thread leaves a share of the time to other programs.
class Idler {
 public:
  explicit Idler(int percent) : percent_(percent) {}
  void rest();

 private:
  int percent_;
  Instant awake_since_ = now();
};

/// Runs one search: deepens the first worker and the mate solver in turn on the calling thread, keeps the other workers
/// searching the same tree on theirs (Lazy SMP), applies the limits and reports.
template <Game G>
class Coordinator : Supervisor<G> {
 public:
  /// The workers and the solver have been started.
  Coordinator(std::span<const std::unique_ptr<Worker<G>>> workers, MateSolver<G>& solver,
              const TranspositionTable& table, const Limits& limits, const Settings<G>& settings,
              const Control& control, Observer<G>& observer);

  SearchResult<G> run();

 private:
  using Attack = typename MateSolver<G>::Attack;

  int poll() override;
  void on_root_move(typename G::Move move, int number) override;
  void on_surprise() override;
  Tracer* tracer() override { return settings_.traced ? &tracer_ : nullptr; }

  void deepen_until_done();
  bool goal_reached() const;
  Confidence assess();
  void look_for_mate();
  void finish_mates();
  void solve(Attack attack, std::uint64_t budget);
  void keep_proved(Line<G> mate);
  void prefer_proved_mates();
  void prefer_deeper_worker();
  void report();
  Line<G> shown(const RootMove<G>& root_move) const;

  const Line<G>& best() const { return lead_.root_moves().front().line; }
  /// Those that are to get an exact score.
  std::span<const RootMove<G>> leading_moves() const {
    return lead_.root_moves().first(std::min<std::size_t>(settings_.lines, lead_.root_moves().size()));
  }
  bool answers_question(const Line<G>& line) const {
    return limits_.mate && line.score >= mate_in_moves(*limits_.mate);
  }
  std::uint64_t nodes() const;
  std::uint64_t nodes_until(std::optional<std::uint64_t> limit) const;
  Progress progress() const;

  std::span<const std::unique_ptr<Worker<G>>> workers_;
  Worker<G>& lead_;
  MateSolver<G>& solver_;
  const TranspositionTable& table_;
  const Limits& limits_;
  const Settings<G>& settings_;
  const Control& control_;
  Observer<G>& observer_;
  TimeManager time_;
  Idler idler_;
  Tracer tracer_;

  int depth_ = 0;
  std::uint64_t reported_nodes_ = 0;
  std::vector<Line<G>> reported_lines_;
  typename G::Move last_best_move_;
  int stable_iterations_ = 0;
  Score recent_score_ = kNoScore;

  std::uint64_t solver_nodes_ = 0;
  std::vector<Line<G>> proved_mates_;  // shortest first, each with a first move of its own
  std::size_t mates_found_[2] = {};    // by kind of attack
  bool solved_[2] = {};                // likewise: nothing is left to find that would be shown
};

}  // namespace chuhe::engine
