#include "common/bookmaking/obk_keys.h"

namespace chuhe::book {
namespace {

constexpr std::uint64_t kRedToMove = 0xA0CE2AF90C452F58;
constexpr std::uint64_t kObkConstants[14 * 90] = {
#include "common/bookmaking/obk_keys.inc"
};

}  // namespace

const Zobrist& obk_zobrist() {
  static constexpr Zobrist kZobrist = [] {
    Zobrist made;
    made.turn[Color::Red] = kRedToMove;
    const std::uint64_t* next = kObkConstants;
    for (const Xiangqi::Piece piece : kWidePieces)
      for (std::uint64_t& constant : made.pieces[piece].items) constant = *next++;
    return made;
  }();
  return kZobrist;
}

}  // namespace chuhe::book
