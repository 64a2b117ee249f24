#pragma once

#include <cuda_runtime.h>

#include "engine/train/gpu/interface.h"

// A position in the lanes of a warp: occupancy, attacks and the hash.
namespace chuhe::gpu {

constexpr unsigned kAllLanes = 0xffffffff;

constexpr int value_of(int piece) { return (0xF9442210 >> (type_of(piece) * 4) & 15) * 100; }
constexpr unsigned lanes_of(int side) { return 0xffffU << (side * 16); }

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

/// A `Path` in one load: x, y and z are the points that block, and w the movers.
__device__ inline uint4 path_between(int from, int to) {
  return __ldg(reinterpret_cast<const uint4*>(&tables.paths[from][to]));
}

__device__ inline int blockers(uint4 path, uint3 occupied) {
  return __popc(path.x & occupied.x) + __popc(path.y & occupied.y) + __popc(path.z & occupied.z);
}

/// The lanes whose piece, moving as `type`, could capture on their `target`.
__device__ inline unsigned attackers(int point, int type, int target, uint3 occupied) {
  const uint4 path = point == kCaptured ? uint4{} : path_between(point, target);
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
