#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "common/core/result.h"
#include "engine/eval/kernels/kernels.h"
#include "engine/eval/nnue/aligned_vector.h"
#include "engine/eval/nnue/inputs.h"

namespace chuhe::engine {

/// A quantised network with one hidden layer, computed from each side's view. docs/training.md gives the file format.
struct Network {
  static constexpr std::uint32_t kVersion = 1;
  static constexpr int kWidest = 2048;
  static constexpr int kOutputWeightOne = 64;
  static constexpr int kLargestOutputWeight = 127;
  static constexpr int kOutputOne = kActivationOne * kActivationOne * kOutputWeightOne;

  std::string game;
  int inputs = 0;
  int width = 0;
  int buckets = 0;
  int score_of_one = 0;  ///< the score that an output of 1 stands for

  AlignedVector<std::int16_t> input_weights;   ///< [input][width], in units of 1 / kActivationOne
  AlignedVector<std::int16_t> hidden_biases;   ///< [width], likewise
  AlignedVector<std::int16_t> output_weights;  ///< [bucket][the mover's view, the other's][width]
  AlignedVector<std::int32_t> output_biases;   ///< [bucket], in units of 1 / kOutputOne

  const std::int16_t* row(int input) const { return input_weights.data() + input * width; }
  bool operator==(const Network&) const = default;
};

std::string to_bytes(const Network& network);

/// Refuses a damaged file, a newer version, and a network for another game.
template <Game G>
Result<Network> parse_network(std::string_view bytes);

template <Game G>
Result<Network> load_network(const std::string& path);

/// The network inside the program, or null for a game that has none.
template <Game G>
std::shared_ptr<const Network> embedded_network() {
  return nullptr;
}
template <>
std::shared_ptr<const Network> embedded_network<Xiangqi>();
template <>
std::shared_ptr<const Network> embedded_network<Chess>();

}  // namespace chuhe::engine
