#include "xqftools/puzzles/puzzle.h"

#include "common/core/random.h"
#include "xqftools/print/puzzle_sheet.h"
#include "xqftools/puzzles/material.h"

namespace chuhe::xqftools::puzzles {
namespace {

/// Hashes pieces on their points as the solver sees them.
template <Game G>
class SymmetricHash {
 public:
  explicit SymmetricHash(Color solver) : solver_(solver) {}

  /// The same piece on the same point counts as another thing in another `role`.
  void add(typename G::Piece piece, typename G::Square square, int role = 0) {
    const int kind = piece ? 2 * int(piece.type()) + int(piece.color() == solver_) : 0;
    const auto key_on = [&](typename G::Square point) { return mix_bits(Key(role) << 16 | kind << 8 | point.index()); };
    own_ += key_on(square.seen_by(solver_));
    mirrored_ += key_on(square.seen_by(solver_).mirrored());
  }
  Key key() const { return OnXiangqiBoard<G> ? std::min(own_, mirrored_) : own_; }

 private:
  Color solver_;
  Key own_ = 0;
  Key mirrored_ = 0;
};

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
std::vector<Key> duplicate_keys(const Puzzle<G>& puzzle) {
  std::vector<Key> keys;
  SymmetricHash<G> combination(puzzle.start.side_to_move());
  int role = 0;
  for_each_solver_move(puzzle, [&](const Position<G>& pos, typename G::Move move) {
    SymmetricHash<G> board(pos.side_to_move());
    for (const auto square : G::Square::all())
      if (const auto piece = pos.piece_on(square)) board.add(piece, square);
    keys.push_back(board.key());
    combination.add(pos.piece_on(move.from()), move.from(), ++role);
    combination.add(pos.captured(move), move.to(), ++role);
  });
  if (puzzle.solver_moves() > 1) keys.push_back(combination.key());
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
template std::vector<Key> duplicate_keys(const Puzzle<Xiangqi>&);
template std::vector<Key> duplicate_keys(const Puzzle<Chess>&);
template Record<Xiangqi> to_record(const Puzzle<Xiangqi>&, const Tags&, std::string_view, Notation);
template Record<Chess> to_record(const Puzzle<Chess>&, const Tags&, std::string_view, Notation);

}  // namespace chuhe::xqftools::puzzles
