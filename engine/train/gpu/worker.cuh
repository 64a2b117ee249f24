#pragma once

#include <cuda_fp16.h>

#include "engine/eval/endgame_scaling.h"
#include "engine/train/gpu/board.cuh"

// What a warp keeps while it plays, and its evaluation.
namespace chuhe::gpu {

constexpr int kWidth = WIDTH;
constexpr int kChunks = kWidth / 256;  ///< a lane's share of a row, in eights
constexpr int kMaxBuckets = engine::kMaxPieces;
constexpr int kWarpsInBlock = kWidth > 1536 ? 2 : 4;  ///< a block has 48 kB of shared memory
constexpr int kBlocksInProcessor = 6;
constexpr int kMaxPly = 40;

/// Eight half-precision numbers, loaded at once.
struct alignas(16) Half8 {
  half2 pairs[4];
};

/// The NNUE's linear part in half precision. Feature weights stay the file's integers, since halves add those exactly
/// up to 2048.
struct Network {
  Half8 rows[kFeatures + 2][kChunks][32];  ///< then one of zeros, and the biases
  Half8 outputs[kMaxBuckets][2][kChunks][32];
  float output_biases[kMaxBuckets];
  int buckets;
  float output_scale;
  float unit;  ///< what a feature weight of 1 stands for
};
__device__ Network network;

/// One warp's search state, in shared memory.
struct Worker {
  Half8 accumulators[2][kChunks][32];
  std::uint16_t active_features[2][32];  ///< those that are summed in `accumulators`
  std::int16_t history[2][7][kPoints];
  unsigned keys[128];  ///< by ply of the game; bit 0 tells a check
  std::uint16_t killers[kMaxPly + 2];
  std::uint8_t board[kPoints];  ///< valid on occupied points, while moves are generated
  uint2* tt;
  unsigned salt;
  int nodes, max_nodes, root_ply, root_depth, best_move, best_score;
};
__shared__ Worker workers[kWarpsInBlock];
__device__ inline Worker& worker() { return workers[threadIdx.x / 32]; }

__device__ inline void reset_accumulators() {
  for (int perspective = 0; perspective < 2; ++perspective) {
    worker().active_features[perspective][lane()] = kFeatures;
    for (int i = 0; i < kChunks; ++i)
      worker().accumulators[perspective][i][lane()] = network.rows[kFeatures + 1][i][lane()];
  }
}

__device__ inline void clear_history() {
  for (auto& side : worker().history)
    for (auto& type : side)
      for (int point = lane(); point < kPoints; point += kLanes) type[point] = 0;
}

/// The engine's endgame scaling, with the pieces counted by lane.
__device__ inline int scale_endgame(unsigned alive, int side, int score) {
  constexpr unsigned kAdvisors = 0x0006, kAttackers = 0xffe0, kAllButKing = 0xfffe;
  const int leader = score > 0 ? side : !side;
  const unsigned own = alive >> (leader * 16), other = alive >> (!leader * 16) & kAllButKing;
  if (__popc(own & kAttackers) != 1) return own & kAttackers ? score : 0;
  return engine::scale_lone_attacker(xiangqi::PieceType(type_of(__ffs(own & kAttackers) - 1)), own & kAdvisors,
                                     __popc(other), __popc(other & kAdvisors), score);
}

/// Updates the accumulators from the position evaluated last, and returns the score for the side to move.
__device__ inline int evaluate(int point, int side, int clock) {
  Worker& self = worker();
  const unsigned alive = __ballot_sync(kAllLanes, point != kCaptured);
  const int bucket = engine::output_bucket(__popc(alive), network.buckets);
  float output = 0;
#pragma unroll
  for (int perspective = 0; perspective < 2; ++perspective) {
    const int view = __ldg(&tables.perspectives[perspective][__shfl_sync(kAllLanes, point, perspective * 16)]);
    const int feature = __ldg(&tables.features[view][lane() / 16 * 8 + type_of(lane())][point]);
    const int before = self.active_features[perspective][lane()];
    self.active_features[perspective][lane()] = feature;
    Half8 accumulators[kChunks];
    for (int i = 0; i < kChunks; ++i) accumulators[i] = self.accumulators[perspective][i][lane()];
    for (unsigned changed = __ballot_sync(kAllLanes, feature != before); changed; changed &= changed - 1) {
      const int both = __shfl_sync(kAllLanes, feature << 16 | before, __ffs(changed) - 1);
      for (int i = 0; i < kChunks; ++i) {
        const Half8 added = network.rows[both >> 16][i][lane()], removed = network.rows[both & 0xffff][i][lane()];
        for (int j = 0; j < 4; ++j) accumulators[i].pairs[j] += added.pairs[j] - removed.pairs[j];
      }
    }
    for (int i = 0; i < kChunks; ++i) {
      half2 total = __float2half2_rn(0);
      self.accumulators[perspective][i][lane()] = accumulators[i];
      const Half8 weights = network.outputs[bucket][perspective != side][i][lane()];
      for (int j = 0; j < 4; ++j) {
        const half2 unit = __hmul2_sat(accumulators[i].pairs[j], __float2half2_rn(network.unit));
        total = __hfma2(unit * weights.pairs[j], unit, total);
      }
      output += __low2float(total) + __high2float(total);
    }
  }
  const int sum = __reduce_add_sync(kAllLanes, __float2int_rn(output * 4096));
  const float whole = (sum / 4096.0F + network.output_biases[bucket]) * network.output_scale;
  const int score = __float2int_rn(whole * (256 - clock) / 256);
  return max(-10000, min(10000, scale_endgame(alive, side, score)));
}

}  // namespace chuhe::gpu
