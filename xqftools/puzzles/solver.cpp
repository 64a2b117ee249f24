#include "xqftools/puzzles/solver.h"

#include "common/core/strings.h"
#include "xqftools/print/puzzle_sheet.h"

namespace chuhe::xqftools::puzzles {
namespace {

/// Asks for one mate after another, each time without the first moves that are known to mate.
template <Game G>
class Solver {
 public:
  Solver(Analyst<G>& analyst, std::int64_t nodes) : analyst_(analyst), nodes_(nodes) {}

  bool complete() const { return complete_; }

  std::optional<Solution<G>> shortest_mate(const History<G>& game) {
    std::optional<Solution<G>> shortest;
    for (int within = kLongestMate; within > 0; within = shortest->mate - 1) {
      std::optional<Solution<G>> shorter = another_mate(game, {}, within);
      if (!shorter) break;
      shortest = std::move(shorter);
    }
    return shortest;
  }

  /// The mates that start with none of the moves `known`, the shortest first.
  std::vector<Solution<G>> other_mates(const History<G>& game, Moves<G> known, int within) {
    std::vector<Solution<G>> mates;
    while (std::optional<Solution<G>> mate = another_mate(game, known, within)) {
      known.push_back(mate->line.front());
      mates.push_back(std::move(*mate));
    }
    std::ranges::stable_sort(mates, {}, &Solution<G>::mate);
    return mates;
  }

  void add_duals(History<G> game, Solution<G>& solution) {
    for (int ply = 2; ply < std::ssize(solution.line); ply += 2) {
      game.push(solution.line[ply - 2]);
      game.push(solution.line[ply - 1]);
      for (Solution<G>& dual : other_mates(game, {solution.line[ply]}, solution.mate - ply / 2))
        solution.duals.push_back({ply, std::move(dual.line)});
    }
  }

 private:
  std::optional<Solution<G>> another_mate(const History<G>& game, const Moves<G>& known, int within) {
    Moves<G> others = other_moves(game.current(), known);
    if (others.empty() || within < 1) return std::nullopt;
    Finding<G> found = analyst_.mate(game, nodes_, std::move(others), within);
    if (found.mate > 0 && found.mate <= within) return Solution<G>{found.mate, std::move(found.line)};
    complete_ = complete_ && found.ended_early;
    return std::nullopt;
  }

  Analyst<G>& analyst_;
  std::int64_t nodes_;
  bool complete_ = true;
};

}  // namespace

template <Game G>
Solutions<G> solve(const Position<G>& problem, Analyst<G>& analyst, const SolverOptions& options) {
  const History<G> game(problem);
  Solver<G> solver(analyst, options.nodes);
  Solutions<G> solutions{.within = options.within};
  if (options.within) {
    solutions.list = solver.other_mates(game, {}, *options.within);
  } else if (const std::optional<Solution<G>> shortest = solver.shortest_mate(game)) {
    solutions.within = shortest->mate;
    solutions.list = solver.other_mates(game, {shortest->line.front()}, shortest->mate);
    solutions.list.insert(std::ranges::lower_bound(solutions.list, shortest->mate, {}, &Solution<G>::mate), *shortest);
  }
  if (options.duals)
    for (Solution<G>& solution : solutions.list) solver.add_duals(game, solution);
  solutions.complete = solver.complete();
  return solutions;
}

template <Game G>
Result<std::optional<int>> stipulation_of(const Record<G>& record) {
  std::optional<std::string_view> number;
  if (const auto words = split_words(record.tags[print::kTaskTag]);
      words.size() == 3 && equal_ignoring_case(words[0], "mate") && equal_ignoring_case(words[1], "in"))
    number = words[2];
  // The reader keeps each operation of EPD as a line of the introduction.
  for (const std::string_view line : text_lines(record.tree.annotation(kRoot).comment))
    if (const auto words = split_words(line); words.size() == 2 && words[0] == "dm") number = words[1];
  if (!number) return std::nullopt;
  const Result<std::int64_t> moves = parse_integer(*number, 1, kLongestMate);
  if (!moves) return fail("the length of the mate: {}", moves.error().message);
  return int(*moves);
}

template Solutions<Xiangqi> solve(const Position<Xiangqi>&, Analyst<Xiangqi>&, const SolverOptions&);
template Solutions<Chess> solve(const Position<Chess>&, Analyst<Chess>&, const SolverOptions&);
template Result<std::optional<int>> stipulation_of(const Record<Xiangqi>&);
template Result<std::optional<int>> stipulation_of(const Record<Chess>&);

}  // namespace chuhe::xqftools::puzzles
