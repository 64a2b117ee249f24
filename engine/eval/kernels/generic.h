#pragma once

#include "engine/eval/kernels/kernels.h"

// The kernels, written once over a vector type. A file that includes this is compiled for one instruction set, so it
// must use no inline function that the rest of the program shares: the linker could keep the wrong copy.
namespace chuhe::engine {

/// `Simd` gives the vector types `Int16s` and `Int32s`, and the operations on them.
template <class Simd>
struct GenericKernels {
  using Row = Kernels::Row;
  static constexpr int kLanes = Simd::kLanes;

  static void add_sub(std::int16_t* out, Row in, Row added, Row removed, int width) {
    for (int block = 0; block < width; block += kWidthMultiple)
      for (int lane = 0; lane < kWidthMultiple; lane += kLanes) {
        const int i = block + lane;
        Simd::store(out + i, Simd::sub(Simd::add(Simd::load(in + i), Simd::load(added + i)), Simd::load(removed + i)));
      }
  }

  static void add_sub_sub(std::int16_t* out, Row in, Row added, Row removed, Row captured, int width) {
    for (int block = 0; block < width; block += kWidthMultiple)
      for (int lane = 0; lane < kWidthMultiple; lane += kLanes) {
        const int i = block + lane;
        const auto gone = Simd::add(Simd::load(removed + i), Simd::load(captured + i));
        Simd::store(out + i, Simd::sub(Simd::add(Simd::load(in + i), Simd::load(added + i)), gone));
      }
  }

  static void sum_rows(std::int16_t* out, const Row* rows, int count, int width) {
    constexpr int kVectors = kWidthMultiple / kLanes;
    for (int block = 0; block < width; block += kWidthMultiple) {
      typename Simd::Int16s totals[kVectors];
      for (int v = 0; v < kVectors; ++v) totals[v] = Simd::load(rows[0] + block + v * kLanes);
      for (int row = 1; row < count; ++row)
        for (int v = 0; v < kVectors; ++v) totals[v] = Simd::add(totals[v], Simd::load(rows[row] + block + v * kLanes));
      for (int v = 0; v < kVectors; ++v) Simd::store(out + block + v * kLanes, totals[v]);
    }
  }

  static std::int32_t screlu_dot(Row ours, Row theirs, Row weights, int width) {
    // Activation times weight fits 16 bits, so the square needs only one widening multiplication.
    const auto accumulate = [](typename Simd::Int32s sums, Row accumulator, Row row) {
      const auto clipped = Simd::clip(Simd::load(accumulator));
      return Simd::add_products(sums, clipped, Simd::multiply(clipped, Simd::load(row)));
    };
    auto our_sums = Simd::zero();
    auto their_sums = Simd::zero();
    for (int i = 0; i < width; i += kLanes) {
      our_sums = accumulate(our_sums, ours + i, weights + i);
      their_sums = accumulate(their_sums, theirs + i, weights + width + i);
    }
    return Simd::total(our_sums, their_sums);
  }

  static constexpr Kernels named(const char* name) { return {name, add_sub, add_sub_sub, sum_rows, screlu_dot}; }
};

}  // namespace chuhe::engine
