#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "common/record/bounds.h"

// What the readers and writers of all formats but PGN have in common: moves and pieces stored as points.
namespace chuhe {

/// Stands for any stored point that is not on the board.
inline constexpr xiangqi::Square kOffBoard(0xFF);

constexpr xiangqi::Square point_at(int file, int rank) {
  return xiangqi::Square::exists(file, rank) ? xiangqi::Square::at(file, rank) : kOffBoard;
}
/// Most formats count rows from Black's side.
constexpr xiangqi::Square point_in_row(int file, int row) { return point_at(file, 9 - row); }
/// The point as the other player sees it.
constexpr xiangqi::Square turned(xiangqi::Square square) {
  return square == kOffBoard ? square : square.mirrored().flipped();
}

/// The points of the 32 pieces, in the order RNBAKABNRCCPPPPP for Red and then for Black; `kOffBoard` if absent.
using PiecePoints = std::array<xiangqi::Square, 32>;
/// Fails if a side has more pieces of a kind than it starts with.
Result<PiecePoints> to_piece_points(const Setup<Xiangqi>& setup);

/// Results are numbered 1 for Red's win, 2 for Black's and 3 for a draw, as `Outcome` is.
constexpr Outcome numbered_outcome(std::uint32_t number) { return number <= 3 ? Outcome(number) : Outcome::Ongoing; }

/// A move as a file has it, which may be illegal, and its place for messages.
struct StoredMove {
  Xiangqi::Move move;
  FilePlace place;
};

/// A game as its file has it, before any move is tested.
struct StoredGame {
  explicit StoredGame(FilePlace where) : place(where) {}

  void set_pieces(const PiecePoints& slots);
  void error(FilePlace where, std::string message) { add_fault(faults, {Severity::Error, where, std::move(message)}); }
  void warn(FilePlace where, std::string message) { add_fault(faults, {Severity::Warning, where, std::move(message)}); }
  /// Adds a move and returns its node. If the tree is full, reports an error and returns `kNoNode`.
  NodeId add_move(NodeId parent, Xiangqi::Move move, FilePlace where);
  /// Decodes text, and warns once if any is damaged.
  std::string decode(std::string_view bytes, Encoding encoding, FilePlace where);

  /// Replays the moves. The first one says whose turn it is, since the formats' own flags are often wrong.
  RecordEntry finish() &&;

  FilePlace place;
  Record<Xiangqi> record;  ///< all but its tree
  MoveTree<StoredMove> tree;
  std::vector<Fault> faults;
  bool damaged_text = false;
};

/// An entry for a game of which nothing can be kept.
RecordEntry rejected_entry(FilePlace place, std::string message);

/// Builds a tree from nodes in pre-order that say whether a reply follows, and whether an alternative comes later.
class PreorderBuilder {
 public:
  explicit PreorderBuilder(StoredGame& game) : game_(game) {}

  /// The first node is the root, whose move means nothing. Returns the node, or `kNoNode` if the tree is full.
  NodeId add(Xiangqi::Move move, FilePlace place, bool has_child, bool has_sibling);
  bool complete() const { return complete_; }
  /// Call this where the data ends. Reports an error if the tree still lacks nodes.
  void expect_complete(FilePlace place);

 private:
  StoredGame& game_;
  NodeId parent_ = kNoNode;
  std::vector<NodeId> branches_;
  bool complete_ = false;
};

}  // namespace chuhe
