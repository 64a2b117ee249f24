#pragma once

#include <cstdint>
#include <cstdlib>

// A warp holds one position: lane i holds the point of piece i. Red has lanes 0 to 15, and Black the rest.
namespace chuhe::gpu {

/// Piece types. `Facing` is a king that attacks the other king along an open file.
enum Type { Facing, Soldier, Advisor, Elephant, Horse, Cannon, Chariot, King };

constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kPoints = 90;
constexpr int kCaptured = 127;  ///< the point of a piece that is gone
constexpr int kFeatures = 692;
constexpr int kSlots = 128;  ///< a side never has more moves

__host__ __device__ constexpr int type_of(int piece) { return 0x1111166554433227 >> (piece % 16 * 4) & 7; }
__host__ __device__ constexpr int value_of(int piece) { return (0xF9442210 >> (type_of(piece) * 4) & 15) * 100; }
__host__ __device__ constexpr unsigned lanes_of(int side) { return 0xffffU << (side * 16); }

/// The move and feature tables, which the host computes.
struct Tables {
  /// By origin and target. x, y and z: the points that block; w: bit side * 8 + type if such a piece moves so.
  uint4 paths[kPoints][kPoints];
  std::uint8_t slot_piece[kSlots];
  std::uint8_t slot_target[2][kPoints][kSlots];  ///< by side and origin; kCaptured if there is none
  std::uint16_t features[4][16][128];            ///< by perspective, side * 8 + type and point; kFeatures for none
};

inline bool may_stand(int side, int type, int point) {
  const int file = point % 9, rank = side ? 9 - point / 9 : point / 9;
  const bool palace = file >= 3 && file <= 5 && rank <= 2;
  switch (type) {
    case Soldier: return rank >= 5 || (rank >= 3 && file % 2 == 0);
    case Advisor: return palace && (file + rank) % 2 == 1;
    case Elephant: return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
    case King: return palace;
    default: return true;
  }
}

inline uint4 path_between(int from, int to) {
  const int files = to % 9 - from % 9, ranks = to / 9 - from / 9, wide = std::abs(files), high = std::abs(ranks);
  unsigned blocks[3] = {}, movers = 0;
  const auto block = [&](int point) { blocks[point / 32] |= 1U << point % 32; };
  if ((wide == 0) != (high == 0)) {
    const int step = (to - from) / (wide + high);
    for (int point = from + step; point != to; point += step) block(point);
  } else if (wide * high == 2 || (wide == 2 && high == 2)) {
    block(from + ranks / 2 * 9 + files / 2);
  }
  for (int side = 0; side < 2; ++side) {
    const bool line = (wide == 0) != (high == 0), step = wide + high == 1;
    const bool moves[] = {line && wide == 0,
                          step && ranks != (side ? 1 : -1),
                          wide * high == 1,
                          wide == 2 && high == 2,
                          wide * high == 2,
                          line,
                          line,
                          step};
    for (int type = Facing; type <= King; ++type)
      if (moves[type] && may_stand(side, type, from) && may_stand(side, type, to)) movers |= 1U << (side * 8 + type);
  }
  return {blocks[0], blocks[1], blocks[2], movers};
}

inline void fill(Tables& tables) {
  for (int from = 0; from < kPoints; ++from)
    for (int to = 0; to < kPoints; ++to) tables.paths[from][to] = path_between(from, to);

  constexpr int kMaxMoves[] = {0, 3, 4, 4, 8, 17, 17, 4};
  for (auto& side : tables.slot_target)
    for (auto& origin : side)
      for (auto& target : origin) target = kCaptured;
  for (int piece = 0, first = 0; piece < 16; first += kMaxMoves[type_of(piece++)]) {
    for (int slot = first; slot < kSlots; ++slot) tables.slot_piece[slot] = piece;
    for (int side = 0; side < 2; ++side)
      for (int from = 0; from < kPoints; ++from)
        for (int to = 0, slot = first; to < kPoints; ++to)
          if (tables.paths[from][to].w >> (side * 8 + type_of(piece)) & 1) tables.slot_target[side][from][slot++] = to;
  }

  for (auto& perspective : tables.features)
    for (auto& piece : perspective)
      for (auto& feature : piece) feature = kFeatures;
  for (int owner = 0, feature = 0; owner < 2; ++owner)
    for (int type = Soldier; type <= King; ++type)
      for (int point = 0; point < kPoints; ++point) {
        if (!may_stand(owner, type, point)) continue;
        for (int perspective = 0; perspective < 4; ++perspective) {
          const int side = perspective / 2, rank = side ? 9 - point / 9 : point / 9,
                    file = perspective % 2 ? 8 - point % 9 : point % 9;
          tables.features[perspective][(owner ^ side) * 8 + type][rank * 9 + file] = feature;
        }
        ++feature;
      }
}

__device__ Tables tables;

__device__ inline int lane() { return threadIdx.x % 32; }

/// Stores a value that the whole warp agrees on.
template <class T, class Value>
__device__ inline void put(T& place, Value value) {
  __syncwarp();
  if (lane() == 0) place = value;
  __syncwarp();
}

__device__ inline uint3 occupancy(int point) {
  const unsigned bit = 1U << (point & 31);
  return {__reduce_or_sync(kAllLanes, point >> 5 == 0 ? bit : 0),
          __reduce_or_sync(kAllLanes, point >> 5 == 1 ? bit : 0),
          __reduce_or_sync(kAllLanes, point >> 5 == 2 ? bit : 0)};
}

__device__ inline bool holds(uint3 set, int point) {
  return (point < 32 ? set.x : point < 64 ? set.y : set.z) >> (point & 31) & 1;
}

__device__ inline int blockers(uint4 path, uint3 occupied) {
  return __popc(path.x & occupied.x) + __popc(path.y & occupied.y) + __popc(path.z & occupied.z);
}

/// The lanes whose piece, moving as `type`, could capture on their `target`.
__device__ inline unsigned attackers(int point, int type, int target, uint3 occupied) {
  const uint4 path = point == kCaptured ? uint4{} : __ldg(&tables.paths[point][target]);
  return __ballot_sync(kAllLanes,
                       (path.w >> (lane() / 16 * 8 + type) & 1) && blockers(path, occupied) == (type == Cannon));
}

/// The lanes of both sides that attack the other's king.
__device__ inline unsigned checkers(int point, uint3 occupied) {
  const int king = __shfl_sync(kAllLanes, point, ~lane() & 16);
  return attackers(point, lane() % 16 == 0 ? Facing : type_of(lane()), king, occupied);
}

__device__ inline int after_move(int point, int from, int to) {
  return point == from ? to : point == to ? kCaptured : point;
}

__device__ inline unsigned hash_of(int point, int side, unsigned salt) {
  unsigned bits = (unsigned(lane() / 16 * 8 + type_of(lane())) * 128 + point + 1) * 0x9E3779B1U;
  bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
  bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
  return __reduce_add_sync(kAllLanes, bits ^ bits >> 16) + side * 0x6A09E668U + salt;
}

}  // namespace chuhe::gpu
