#pragma once

#include <cstdint>

namespace chuhe {

/// Scrambles a number so that each input bit affects every output bit (the SplitMix64 finaliser).
constexpr std::uint64_t mix_bits(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

/// A seeded generator that, unlike the standard distributions, gives the same numbers on every platform.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(mix_bits(seed)) {}

  constexpr std::uint64_t next() { return mix_bits(state_ += 0x9E3779B97F4A7C15); }
  /// Uniform in [0, bound).
  constexpr std::uint64_t below(std::uint64_t bound) { return next() % bound; }
  /// Uniform in [low, high].
  constexpr int between(int low, int high) { return low + int(below(high - low + 1)); }
  /// Uniform in [0, 1).
  constexpr double fraction() { return double(next() >> 11) * 0x1p-53; }

 private:
  std::uint64_t state_;
};

}  // namespace chuhe
