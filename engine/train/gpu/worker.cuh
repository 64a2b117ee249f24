#pragma once

#include <cuda_fp16.h>

#include "board.cuh"

// What a warp keeps while it plays, and its evaluation.
namespace chuhe::gpu {

constexpr int kWidth = WIDTH;
constexpr int kChunks = kWidth / 256;  ///< a lane's share of a row, in eights
constexpr int kBuckets = 8;
constexpr int kWarpsInBlock = 4;
constexpr int kMaxPly = 40;

struct alignas(16) Eight {
  half2 pairs[4];
};

/// Input weights are the file's integers, which halves add exactly up to 2048.
struct Network {
  Eight rows[kInputs + 2][kChunks][32];  ///< then one of zeros, and the biases
  Eight outputs[kBuckets][2][kChunks][32];
  float output_biases[kBuckets];
};
__device__ Network network;

struct Worker {
  Eight sums[2][kChunks][32];
  std::uint16_t summed[2][32];  ///< the inputs that `sums` hold
  std::int16_t history[2][7][kPoints];
  unsigned keys[128];  ///< by ply of the game; bit 0 tells a check
  std::uint16_t killers[kMaxPly + 2];
  std::uint8_t board[kPoints];  ///< valid on occupied points, while moves are generated
  uint2* table;
  unsigned salt;
  int nodes, most_nodes, root_ply, root_depth, best_move, best_score;
};
__shared__ Worker workers[kWarpsInBlock];
__device__ inline Worker& worker() { return workers[threadIdx.x / 32]; }

__device__ inline void clear_sums() {
  for (int view = 0; view < 2; ++view) {
    worker().summed[view][lane()] = kInputs;
    for (int i = 0; i < kChunks; ++i) worker().sums[view][i][lane()] = network.rows[kInputs + 1][i][lane()];
  }
}

/// As scale_endgame in the engine.
__device__ inline int discount(unsigned alive, int side, int score) {
  const int leader = score > 0 ? side : !side;
  const unsigned own = alive >> (leader * 16) & 0xffff, other = alive >> (!leader * 16) & 0xfffe;
  const unsigned strikers = own & 0xffe0;
  if (__popc(strikers) != 1) return strikers ? score : 0;
  const int defenders = __popc(other);
  const bool only_advisors = (other & ~6U) == 0;
  switch (type_of(__ffs(strikers) - 1)) {
    case Chariot: return defenders < 4 ? score : score / 3;
    case Cannon: return (own & 6) && (only_advisors || defenders == 1) ? score : score / 16;
    case Horse: return only_advisors && defenders <= 1 ? score : score / 8;
    default: return defenders == 0 ? score : score / 8;
  }
}

/// Brings the sums from the position evaluated last to this one.
__device__ inline int evaluate(int point, int side, int clock) {
  Worker& self = worker();
  const unsigned alive = __ballot_sync(kWarp, point != kCaptured);
  const int bucket = (__popc(alive) - 1) * kBuckets / 32;
  float output = 0;
#pragma unroll
  for (int view = 0; view < 2; ++view) {
    const bool mirrored = __shfl_sync(kWarp, point, view * 16) % 9 > 4;
    const int input = __ldg(&tables.inputs[view * 2 + mirrored][lane() / 16 * 8 + type_of(lane())][point]);
    const int before = self.summed[view][lane()];
    self.summed[view][lane()] = input;
    Eight sums[kChunks];
    for (int i = 0; i < kChunks; ++i) sums[i] = self.sums[view][i][lane()];
    for (unsigned changed = __ballot_sync(kWarp, input != before); changed; changed &= changed - 1) {
      const int both = __shfl_sync(kWarp, input << 16 | before, __ffs(changed) - 1);
      for (int i = 0; i < kChunks; ++i) {
        const Eight added = network.rows[both >> 16][i][lane()], removed = network.rows[both & 0xffff][i][lane()];
        for (int j = 0; j < 4; ++j) sums[i].pairs[j] += added.pairs[j] - removed.pairs[j];
      }
    }
    half2 total = __float2half2_rn(0);
    for (int i = 0; i < kChunks; ++i) {
      self.sums[view][i][lane()] = sums[i];
      const Eight weights = network.outputs[bucket][view != side][i][lane()];
      for (int j = 0; j < 4; ++j) {
        const half2 unit = __hmul2_sat(sums[i].pairs[j], __float2half2_rn(1.0F / 255));
        total = __hfma2(unit * weights.pairs[j], unit, total);
      }
    }
    output += __low2float(total) + __high2float(total);
  }
  const int sum = __reduce_add_sync(kWarp, __float2int_rn(output * 4096));
  const int score = __float2int_rn((sum / 4096.0F + network.output_biases[bucket]) * 250 * (256 - clock) / 256);
  return max(-10000, min(10000, discount(alive, side, score)));
}

}  // namespace chuhe::gpu
