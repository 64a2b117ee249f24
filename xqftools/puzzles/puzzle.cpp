#include "xqftools/puzzles/puzzle.h"

#include "common/rules/xiangqi/symmetry.h"
#include "xqftools/print/puzzle_sheet.h"
#include "xqftools/puzzles/material.h"

namespace chuhe::xqftools::puzzles {
namespace {

Key symmetric_key(const Position<Chess>& pos) { return pos.key(); }

Key symmetric_key(const Position<Xiangqi>& pos) {
  const Setup<Xiangqi> setup = pos.side_to_move() == Color::Red ? pos.setup() : colors_swapped(pos.setup());
  const auto key_of = [](const Setup<Xiangqi>& image) { return Position<Xiangqi>::from_setup(image)->key(); };
  return std::min(key_of(setup), key_of(mirrored(setup)));
}

/// Calls `visit(pos, move)` for each of the solver's moves.
template <Game G, class Visit>
void for_each_solver_move(const Puzzle<G>& puzzle, Visit visit) {
  Position<G> pos = puzzle.start;
  for (const auto move : puzzle.solution) {
    if (pos.side_to_move() == puzzle.start.side_to_move()) visit(pos, move);
    pos = pos.after(move);
  }
}

}  // namespace

template <Game G>
int grade_of(const Puzzle<G>& puzzle) {
  const int moves = puzzle.solver_moves();
  bool sacrifices = false;
  bool has_quiet_move = false;
  int number = 0;
  for_each_solver_move(puzzle, [&](const Position<G>& pos, typename G::Move move) {
    if (++number == moves) return;
    sacrifices |= is_sacrifice(pos, move);
    has_quiet_move |= pos.is_quiet(move) && !pos.gives_check(move) && !pos.in_check();
  });
  return 1 + int(moves >= 3) + int(moves >= 5) + int(sacrifices) + int(has_quiet_move);
}

template <Game G>
std::vector<Key> position_keys(const Puzzle<G>& puzzle) {
  std::vector<Key> keys;
  for_each_solver_move(puzzle, [&](const Position<G>& pos, typename G::Move) { keys.push_back(symmetric_key(pos)); });
  return keys;
}

template <Game G>
Record<G> to_record(const Puzzle<G>& puzzle, const Tags& game, std::string_view source, Notation notation) {
  const bool mates = puzzle.goal == Goal::Mate;
  Record<G> record{.result = mates ? win_for(puzzle.start.side_to_move()) : Outcome::Ongoing,
                   .start = puzzle.start.setup()};
  for (const std::string_view name : {"Event", "Site", "Date", "Round", "Red", "White", "Black"})
    record.tags.set(name, game[name]);
  record.tags.set(print::kTaskTag, mates ? mate_task(puzzle.solver_moves()) : "Win material");
  record.tags.set(print::kGradeTag, std::to_string(grade_of(puzzle)));
  const auto& trap = puzzle.trap;
  record.tags.set("Source", trap ? fmt::format("{}, if {}{} {}", source, trap->before.fullmove_number(),
                                               trap->before.side_to_move() == Color::White ? "." : "...",
                                               write_move(trap->before, trap->capture, notation))
                                 : fmt::format("{}, move {}", source, puzzle.move_number));

  NodeId node = kRoot;
  for (const auto move : puzzle.solution) node = record.tree.add(node, move);
  for (const auto move : puzzle.other_mates) record.tree.add(record.tree.parent(node), move);
  return record;
}

std::string mate_task(int moves) { return fmt::format("Mate in {}", moves); }

template int grade_of(const Puzzle<Xiangqi>&);
template int grade_of(const Puzzle<Chess>&);
template std::vector<Key> position_keys(const Puzzle<Xiangqi>&);
template std::vector<Key> position_keys(const Puzzle<Chess>&);
template Record<Xiangqi> to_record(const Puzzle<Xiangqi>&, const Tags&, std::string_view, Notation);
template Record<Chess> to_record(const Puzzle<Chess>&, const Tags&, std::string_view, Notation);

}  // namespace chuhe::xqftools::puzzles
