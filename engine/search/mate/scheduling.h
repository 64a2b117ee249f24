#pragma once

// When the coordinator runs the mate solver, and how proved mates enter the root moves. Compiled in coordinator.cpp.

#include "engine/search/coordinator.h"

namespace chuhe::engine {

/// Adds one slice of the solver's work to the trace: as one trace node, or as several if its count overflows an int.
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
  const std::uint64_t share = main_worker_.nodes() * percent / 100;
  if (share >= solver_nodes_ + kLeastSlice) {
    const std::uint64_t slice = share - solver_nodes_;
    run_solver(Attack::Checks, slice);
    if (limits_.mate) run_solver(Attack::Any, slice / 2);
  }
  if (is_requested_mate(best())) finish_mates();
}

/// The requested mate is found. Before the search ends, looks for a shorter one, or with MultiPV for further ones.
template <Game G>
void Coordinator<G>::finish_mates() {
  constexpr std::uint64_t kNodesToShortenMate = 3'000'000;
  constexpr std::uint64_t kNodesForFurtherMates = 30'000'000;
  if (multi_pv_moves().size() == 1) {
    run_solver(Attack::Checks, kNodesToShortenMate);
    // With quiet moves, only a very short mate is in reach.
    run_solver(Attack::Any, best().score >= mate_in_moves(5) ? kNodesToShortenMate : kNodesToShortenMate / 30);
    return;
  }
  for (const Attack attack : {Attack::Checks, Attack::Any}) {
    report();
    run_solver(attack, limits_.nodes || limits_.move_time ? kNoNodeLimit : kNodesForFurtherMates);
  }
}

/// Runs the solver for at most `budget` nodes, and keeps each mate that it proves.
template <Game G>
void Coordinator<G>::run_solver(Attack attack, std::uint64_t budget) {
  const std::uint64_t end = solver_nodes_ + budget;
  const auto has_room = [&] { return solver_nodes_ < end && nodes_until(limits_.nodes) >= solver_.kMostNodesPerPoll; };
  while (!solved_[int(attack)] && has_room()) {
    int within = limits_.mate.value_or(MateSolver<G>::kLongestMate);
    if (const Score last = multi_pv_moves().back().line.score; last >= kLeastMate)
      within = std::min(within, (plies_to_end(last) + 1) / 2);

    const std::uint64_t start = solver_nodes_;
    const auto answer = solver_.solve(attack, within, [&](int visited) {
      solver_nodes_ += visited;
      const bool interrupted = control_.stopped() || time_.out_of_time(control_);
      return has_room() && !interrupted && poll() > 0;
    });
    main_worker_.poll_next();
    if (settings_.traced) trace_solver(observer_, solver_nodes_ - start, answer.mate, answer.moves);
    solved_[int(attack)] = answer.exhausted;
    if (answer.mate.empty()) return;
    solved_[int(attack)] = ++mates_found_[int(attack)] == multi_pv_moves().size();
    keep_proved({.moves = answer.mate, .score = mate_in_moves(answer.moves), .selective_depth = 2 * answer.moves - 1});
    prefer_proved_mates();
  }
}

template <Game G>
void Coordinator<G>::keep_proved(Line<G> mate) {
  const auto same = std::ranges::find(proved_mates_, mate.moves.front(), &Line<G>::first_move);
  if (same != proved_mates_.end() && same->score > mate.score) return;
  if (same != proved_mates_.end()) proved_mates_.erase(same);
  const auto place = std::ranges::lower_bound(proved_mates_, mate.score, std::greater(), &Line<G>::score);
  proved_mates_.insert(place, std::move(mate));
}

/// Puts each proved mate before the first PV that is not known to be a shorter mate.
template <Game G>
void Coordinator<G>::prefer_proved_mates() {
  for (auto mate = proved_mates_.rbegin(); mate != proved_mates_.rend(); ++mate) {
    mate->depth = std::max(best().depth, 1);
    for (std::size_t place = 0; place < multi_pv_moves().size(); ++place) {
      const Line<G>& line = multi_pv_moves()[place].line;
      const bool shorter = line.score > mate->score && line.bound != Bound::Upper;
      if (shorter && line.first_move() != mate->first_move()) continue;
      if (!shorter) main_worker_.adopt(*mate, place);
      break;
    }
  }
}

}  // namespace chuhe::engine
