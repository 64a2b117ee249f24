#pragma once

#include "engine/search/idler.h"
#include "engine/search/mate/mate_solver.h"
#include "engine/search/time_manager.h"
#include "engine/search/worker/worker.h"

namespace chuhe::engine {

/// The main thread of one search. It runs iterative deepening on the first worker and the mate solver between
/// iterations, starts the other workers as helper threads (Lazy SMP), applies the limits, and reports.
template <Game G>
class Coordinator : Supervisor<G> {
 public:
  /// `start` must have been called on the workers and the solver.
  Coordinator(std::span<const std::unique_ptr<Worker<G>>> workers, MateSolver<G>& solver, const TranspositionTable& tt,
              const Limits& limits, const Settings<G>& settings, const Control& control, Observer<G>& observer);

  SearchResult<G> run();

 private:
  using Attack = typename MateSolver<G>::Attack;

  static constexpr std::uint64_t kNoNodeLimit = std::numeric_limits<std::int64_t>::max();

  int poll() override;
  void on_root_move(typename G::Move move, int number) override;
  void on_aspiration_fail() override;
  Tracer* tracer() override { return settings_.traced ? &tracer_ : nullptr; }

  void iterative_deepening();
  bool goal_reached() const;
  IterationStats iteration_stats();
  void select_best_thread();
  void report();
  Line<G> line_to_report(const RootMove<G>& root_move) const;

  // mate/scheduling.h
  void look_for_mate();
  void finish_mates();
  void run_solver(Attack attack, std::uint64_t budget);
  void keep_proved(Line<G> mate);
  void prefer_proved_mates();

  const Line<G>& best() const { return main_worker_.root_moves().front().line; }
  /// The root moves that are to get an exact score.
  std::span<const RootMove<G>> multi_pv_moves() const {
    return main_worker_.root_moves().first(std::min<std::size_t>(settings_.lines, main_worker_.root_moves().size()));
  }
  /// Whether the line is a mate as short as `go mate` asked for.
  bool is_requested_mate(const Line<G>& line) const {
    return limits_.mate && line.score >= mate_in_moves(*limits_.mate);
  }
  std::uint64_t nodes() const;
  std::uint64_t nodes_until(std::optional<std::uint64_t> limit) const;
  Progress progress() const;

  std::span<const std::unique_ptr<Worker<G>>> workers_;
  Worker<G>& main_worker_;
  MateSolver<G>& solver_;
  const TranspositionTable& tt_;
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
  bool solved_[2] = {};                // likewise: nothing is left to find that would be reported
};

}  // namespace chuhe::engine
