#pragma once

#include <bit>
#include <cstdint>

// Half precision for the emulator: floats that are rounded to 11 bits after each operation.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's
using half = float;

inline half __float2half(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return std::bit_cast<float>((bits + 0xFFF + (bits >> 13 & 1)) & ~0x1FFFU);
}

struct half2 {
  half x, y;

  static half2 rounded(float x, float y) { return {__float2half(x), __float2half(y)}; }
  half2 operator-(half2 other) const { return rounded(x - other.x, y - other.y); }
  half2 operator*(half2 other) const { return rounded(x * other.x, y * other.y); }
  void operator+=(half2 other) { *this = rounded(x + other.x, y + other.y); }
};

inline half2 __float2half2_rn(float value) { return half2::rounded(value, value); }
inline float __low2float(half2 pair) { return pair.x; }
inline float __high2float(half2 pair) { return pair.y; }
inline half2 __hfma2(half2 a, half2 b, half2 c) { return half2::rounded(a.x * b.x + c.x, a.y * b.y + c.y); }
inline half2 __hmul2_sat(half2 a, half2 b) {
  const auto saturate = [](float value) { return value < 0 ? 0 : value > 1 ? 1 : value; };
  return half2::rounded(saturate(a.x * b.x), saturate(a.y * b.y));
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
