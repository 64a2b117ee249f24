#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/eval/nnue/features.h"
#include "engine/train/data/adjudicator.h"

// What `chuhe-train` and the GPU's library pass to each other. Both must be built from the same source.
//
// A warp holds one position: lane i has the point of piece i. Red has lanes 0 to 15, and Black the rest.
namespace chuhe::gpu {

/// As `xiangqi::PieceType`. `Facing` is a king that attacks the other king along an open file.
enum Type : std::uint8_t { Facing, Soldier, Advisor, Elephant, Horse, Cannon, Chariot, King };

inline constexpr int kLanes = 32;
inline constexpr int kPoints = xiangqi::Square::kCount;
inline constexpr int kCaptured = 127;  ///< the point of a piece that is gone
inline constexpr int kSlots = 128;     ///< a side never has more moves
inline constexpr int kFeatures = engine::kFeatures<Xiangqi>.count;

constexpr int type_of(int lane) { return int(0x1111166554433227 >> (lane % 16 * 4) & 7); }

/// The way from one point to another.
struct alignas(16) Path {
  std::uint32_t blocks[3];  ///< the points that block it
  std::uint32_t movers;     ///< bit side * 8 + type, if such a piece moves so
};

/// The moves and the network's inputs, as the rules library and the engine give them.
struct Tables {
  Path paths[kPoints][kPoints];                  ///< by origin and target
  std::uint8_t slot_piece[kSlots];               ///< each of a side's pieces has a slot for each move that it may have
  std::uint8_t slot_target[2][kPoints][kSlots];  ///< by side and origin; kCaptured if there is none
  std::uint8_t perspectives[2][kPoints];         ///< by side and its king's point
  std::uint16_t features[4][16][128];            ///< by perspective, side * 8 + type and point; kFeatures for none
};

/// The linear part of a network, laid out as in `engine::Network`. Its weights are in units of 1.
struct Weights {
  int width;
  int buckets;
  int output_scale;
  const std::int16_t* feature_weights;  ///< these two stay quantised
  const std::int16_t* feature_biases;
  float feature_one;
  const float* output_weights;
  const float* output_biases;
};

/// A start position.
struct Start {
  std::uint8_t points[kLanes];
  std::uint8_t side;
  bool play_to_mate;
};

/// What the GPU makes of a position, to be compared with the engine.
struct Probe {
  int perft;
  int score;
};

/// A played game.
struct Record {
  int plies;                                  ///< 0 if it was not played
  std::uint32_t moves[train::kMaxGamePlies];  ///< score << 16 | move
};

/// The library exports one of these as `chuhe_gpu`. Each function returns null, or what went wrong.
struct Api {
  /// Raise the first term when the meaning of a field changes.
  static constexpr std::size_t kVersion = 1 + 2 * (sizeof(Tables) + sizeof(Weights) + sizeof(Start) + sizeof(Record));

  std::size_t version;
  int max_width;
  const char* (*load)(const Tables& tables, const Weights& weights);
  const char* (*probe)(const Start* starts, Probe* probes, std::size_t count, int perft_depth);
  /// Games are begun in order. Once `should_stop(context)` holds, only those that are begun are finished.
  const char* (*play)(const Start* starts, Record* records, std::size_t count, int nodes,
                      bool (*should_stop)(const void*), const void* context);
};

}  // namespace chuhe::gpu
