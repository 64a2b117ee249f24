#include "engine/train/gpu/tables.h"

#include <algorithm>

namespace chuhe::gpu {
namespace {

using xiangqi::Bitboard;
using xiangqi::Square;

/// The points that the piece reaches on a board that has only `others` besides. A cannon moves as a chariot does.
Bitboard reach(Color side, int type, Square from, Bitboard others = {}) {
  xiangqi::Board board;
  for (const Square other : others) board.put({~side, xiangqi::PieceType::Soldier}, other);
  board.put({side, xiangqi::PieceType(type == Cannon || type == Facing ? Chariot : type)}, from);
  return board.attacks_from(from) & (type == Facing ? xiangqi::file_of(from) : ~Bitboard());
}

void add_paths(Tables& tables, Color side, int type, Square from) {
  const xiangqi::Piece piece(side, xiangqi::PieceType(type));
  if (!xiangqi::may_stand_on(piece, from)) return;
  const Bitboard targets =
      reach(side, type, from) & xiangqi::points_where([&](Square to) { return xiangqi::may_stand_on(piece, to); });
  Path* paths = tables.paths[from.index()];
  for (const Square to : targets) paths[to.index()].movers |= 1U << piece.index();
  for (const Square blocker : Square::all())
    if (blocker != from)
      for (const Square to : targets & ~reach(side, type, from, Bitboard::of(blocker)))
        paths[to.index()].blocks[blocker.index() / 32] |= 1U << blocker.index() % 32;
}

void add_slots(Tables& tables) {
  constexpr int kMostMoves[] = {0, 3, 4, 4, 8, 17, 17, 4};
  for (auto& side : tables.slot_target)
    for (auto& origin : side) std::ranges::fill(origin, kCaptured);
  for (int lane = 0, first = 0; lane < kLanes / 2; first += kMostMoves[type_of(lane++)]) {
    std::fill(tables.slot_piece + first, std::end(tables.slot_piece), lane);
    for (int side = 0; side < 2; ++side)
      for (int from = 0; from < kPoints; ++from)
        for (int to = 0, slot = first; to < kPoints; ++to)
          if (tables.paths[from][to].movers >> (side * 8 + type_of(lane)) & 1)
            tables.slot_target[side][from][slot++] = to;
  }
}

void add_features(Tables& tables, engine::Perspective perspective) {
  for (auto& piece : tables.features[perspective.index()]) std::ranges::fill(piece, kFeatures);
  engine::for_each_feature<Xiangqi>([&](PlacedPiece<Xiangqi> placed) {
    tables.features[perspective.index()][placed.piece.index()][placed.square.index()] =
        engine::kFeatures<Xiangqi>(perspective, placed);
  });
}

}  // namespace

std::unique_ptr<Tables> make_tables() {
  auto tables = std::make_unique<Tables>();
  for (const Color side : kColors) {
    for (const Square point : Square::all()) {
      for (int type = Facing; type <= King; ++type) add_paths(*tables, side, type, point);
      tables->perspectives[int(side)][point.index()] = engine::Perspective::of(side, point).index();
    }
    for (const bool mirrored : {false, true}) add_features(*tables, {side, mirrored});
  }
  add_slots(*tables);
  return tables;
}

Start to_start(const Position<Xiangqi>& pos, bool play_to_mate) {
  Start start{.side = std::uint8_t(pos.side_to_move()), .play_to_mate = play_to_mate};
  Bitboard left = pos.board().occupied();
  for (int lane = 0; lane < kLanes; ++lane) {
    const Bitboard such = left & pos.board().pieces(Color(lane / 16), xiangqi::PieceType(type_of(lane)));
    start.points[lane] = such ? such.first().index() : kCaptured;
    if (such) left ^= Bitboard::of(such.first());
  }
  return start;
}

}  // namespace chuhe::gpu
