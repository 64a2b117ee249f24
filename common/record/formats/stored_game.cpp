#include "common/record/formats/stored_game.h"

#include "common/notation/fen.h"
#include "common/record/replay.h"
#include "common/rules/names.h"

namespace chuhe {
namespace {

Xiangqi::Piece piece_of_slot(std::size_t slot) {
  return piece_from_fen_letter<Xiangqi>("RNBAKABNRCCPPPPPrnbakabnrccppppp"[slot]);
}

/// Tells `Replay` how to test and describe moves that are stored as two points.
struct StoredMoveReading {
  static Candidates<Xiangqi> match(const xiangqi::Diagram& pos, const StoredMove& stored) {
    Candidates<Xiangqi> moves;
    if (pos.is_legal(stored.move)) moves.push_back(stored.move);
    return moves;
  }
  static std::string explain(const xiangqi::Diagram& pos, const StoredMove& stored) {
    return tr("{} is illegal: {}", in_quotes(text(stored)), explain_illegal(pos, stored.move));
  }
  static std::string text(const StoredMove& stored) {
    if (stored.move.from() != kOffBoard && stored.move.to() != kOffBoard) return move_name(stored.move);
    const auto name = [](xiangqi::Square square) { return square == kOffBoard ? "??" : point_name(square); };
    return name(stored.move.from()) + name(stored.move.to());
  }
  static FilePlace place(const StoredMove& stored) { return stored.place; }
};

}  // namespace

Result<PiecePoints> to_piece_points(const Setup<Xiangqi>& setup) {
  PiecePoints slots;
  slots.fill(kOffBoard);
  // Each side fills its slots from its own right, as the programs that made these formats do.
  for (const Color color : kColors)
    for (int column = 0; column < xiangqi::Square::kFiles; ++column)
      for (int rank = 0; rank < xiangqi::Square::kRanks; ++rank) {
        const auto square = xiangqi::Square::at(color == Color::Red ? 8 - column : column, rank);
        const Xiangqi::Piece piece = setup.board[square];
        if (!piece || piece.color() != color) continue;
        std::size_t slot = 0;
        while (slot < slots.size() && (piece_of_slot(slot) != piece || slots[slot] != kOffBoard)) ++slot;
        if (slot == slots.size())
          return fail("{} has more {}s than a set of pieces", side_name<Xiangqi>(color), piece_noun(piece));
        slots[slot] = square;
      }
  return slots;
}

void StoredGame::set_pieces(const PiecePoints& slots) {
  record.start.board = {};
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (slots[slot] == kOffBoard) continue;
    Xiangqi::Piece& piece = record.start.board[slots[slot]];
    if (piece) warn(place, tr("two pieces stand on {}; the later one is kept", point_name(slots[slot])));
    piece = piece_of_slot(slot);
  }
}

NodeId StoredGame::add_move(NodeId parent, Xiangqi::Move move, FilePlace where) {
  if (tree.move_count() < kMaxTreeMoves) return tree.add(parent, {move, where});
  error(where, tr("the game has more than the limit of {} moves; the rest is dropped", kMaxTreeMoves));
  return kNoNode;
}

std::string StoredGame::decode(std::string_view bytes, Encoding encoding, FilePlace where) {
  std::string text;
  if (append_decoded(text, bytes, encoding) > 0 && !std::exchange(damaged_text, true))
    warn(where, tr("text that is not valid {} is replaced by U+FFFD", to_string(encoding)));
  return text;
}

RecordEntry StoredGame::finish() && {
  if (const NodeId first = tree.first_child(kRoot); first != kNoNode)
    if (const auto from = tree.move(first).move.from(); from != kOffBoard && record.start.board[from])
      record.start.side_to_move = record.start.board[from].color();
  check_start(record, place, faults);
  cut_long_tags(record.tags, place, faults);
  const StoredMoveReading reading;
  record.tree =
      Replay<Xiangqi, StoredMove, StoredMoveReading>(tree, reading, faults).from(xiangqi::Diagram(record.start));
  return {.record = std::move(record), .faults = std::move(faults), .place = place};
}

RecordEntry rejected_entry(FilePlace place, std::string message) {
  return {.faults = {{Severity::Error, place, std::move(message)}}, .place = place};
}

NodeId PreorderBuilder::add(Xiangqi::Move move, FilePlace place, bool has_child, bool has_sibling) {
  const NodeId node = parent_ == kNoNode ? kRoot : game_.add_move(parent_, move, place);
  has_sibling &= node != kRoot;
  if (node == kNoNode || (!has_child && !has_sibling && branches_.empty())) {
    complete_ = true;
  } else if (has_child) {
    if (has_sibling) branches_.push_back(parent_);
    parent_ = node;
  } else if (!has_sibling) {
    parent_ = branches_.back();
    branches_.pop_back();
  }
  return node;
}

void PreorderBuilder::expect_complete(FilePlace place) {
  if (!complete_) game_.error(place, tr("the record is truncated: it ends before its moves do"));
}

}  // namespace chuhe
