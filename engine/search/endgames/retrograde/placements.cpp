#include "engine/search/endgames/retrograde/placements.h"

#include <utility>

namespace chuhe::engine::retrograde {
namespace {

xiangqi::Bitboard reach_of(xiangqi::Piece piece) {
  return xiangqi::points_where([&](xiangqi::Square square) { return xiangqi::may_stand_on(piece, square); });
}

std::uint32_t choose(int from, int taken) {
  std::uint32_t ways = 1;
  for (int k = 0; k < taken && ways > 0; ++k) ways = ways * (from - k) / (k + 1);
  return ways;
}

/// Calls `visit` with each piece that there is, and how many of it.
template <class Visit>
void for_each_kind(const Material& material, Visit visit) {
  using enum xiangqi::PieceType;
  for (const Color color : kColors)
    for (const auto type : {King, Advisor, Elephant, Soldier, Horse, Cannon, Chariot})
      if (material[color][type] > 0) visit(xiangqi::Piece(color, type), material[color][type]);
}

}  // namespace

Material material_of(const xiangqi::Board& board) {
  Material material{};
  for (const xiangqi::Square square : board.occupied())
    ++material[board.piece_on(square).color()][board.piece_on(square).type()];
  return material;
}

double Placements::count(const Material& material) {
  double ways = 1;
  for_each_kind(material, [&](xiangqi::Piece piece, int pieces) { ways *= choose(reach_of(piece).count(), pieces); });
  return ways;
}

Placements::Placements(const Material& material) {
  for_each_kind(material, [&](xiangqi::Piece piece, int pieces) {
    Kind kind{.piece = piece, .reach = reach_of(piece), .stride = std::uint32_t(size_), .points = {{}}};
    for (int k = 1; k <= pieces; ++k) {
      // With its last piece on the n-th point, the others stand as in the first (n choose k - 1) sets of one fewer.
      const std::vector<xiangqi::Bitboard> fewer = std::exchange(kind.points, {});
      auto& addend = kind.addends.emplace_back();
      int n = 0;
      for (const xiangqi::Square square : kind.reach) {
        addend[square] = choose(n, k);
        for (const auto& others : std::span(fewer).first(choose(n++, k - 1)))
          kind.points.push_back(others | xiangqi::Bitboard::of(square));
      }
    }
    size_ *= kind.points.size();
    kinds_.push_back(std::move(kind));
  });
}

std::size_t Placements::index_of(const xiangqi::Board& board) const {
  std::size_t index = 0;
  for (const Kind& kind : kinds_)
    index += kind.digit(board.pieces(kind.piece.color(), kind.piece.type())) * kind.stride;
  return index;
}

bool Placements::place(std::size_t index, xiangqi::Board& board) const {
  auto digits = std::uint32_t(index);
  for (const Kind& kind : kinds_) {
    const auto base = std::uint32_t(kind.points.size());
    const xiangqi::Bitboard points = kind.points[digits % base];
    digits /= base;
    if (points & board.occupied()) return false;
    for (const xiangqi::Square square : points) board.put(kind.piece, square);
  }
  return true;
}

}  // namespace chuhe::engine::retrograde
