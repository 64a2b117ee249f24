#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace chuhe::book {

inline constexpr int kMaxWeight = 65'535;

/// A weight as a file can hold it. If the position's heaviest is too large, all shrink together, but none to 0.
inline std::int64_t fitted_weight(std::int64_t weight, std::int64_t heaviest) {
  if (heaviest <= kMaxWeight || weight <= 0) return weight;
  return std::max<std::int64_t>(1, std::llround(double(weight) / double(heaviest) * kMaxWeight));
}

/// A position's key and one of its moves, as a file holds them.
struct Entry {
  std::uint64_t key = 0;
  std::uint16_t move = 0;
  std::uint16_t weight = 0;
  std::uint32_t learning = 0;  ///< Polyglot's field for other programs' use

  bool operator==(const Entry&) const = default;
};

/// A game's own book format: entries of one size, ascending by key. eleeye.h and polyglot.h specialise it.
template <class G>
struct Format;

}  // namespace chuhe::book
