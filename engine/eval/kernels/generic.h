#pragma once

#include <utility>

#include "engine/eval/kernels/kernels.h"

// The kernels, written once over a vector type. A file that includes this is compiled for one instruction set, so it
// must use no inline function that the rest of the program shares: the linker could keep the wrong copy.
namespace chuhe::engine {

/// `Simd` gives the vector types `Int16s` and `Int32s`, and the operations on them. `square` takes clipped values, and
/// divides their squares by 256, rounded.
template <class Simd>
struct GenericKernels {
  using Row = Kernels::Row;
  static constexpr int kLanes = Simd::kLanes;
  static constexpr int kSumLanes = sizeof(typename Simd::Int32s) / sizeof(std::int32_t);

  /// Activation times weight fits 16 bits, so the square needs only one widening multiplication.
  static typename Simd::Int32s add_screlu(typename Simd::Int32s sums, typename Simd::Int16s units, Row weights) {
    const auto clipped = Simd::clip(units);
    return Simd::add_products(sums, clipped, Simd::multiply(clipped, Simd::load(weights)));
  }

  /// Calls `step(sums, at)` for each vector of a row, on two sums in turn so that neither waits for the other.
  /// `at(row)` is that vector of the row. It adds the constant last, which WebAssembly then folds into the load.
  template <class Step>
  static std::int32_t sum_over(int width, Step step) {
    auto even = Simd::zero();
    auto odd = Simd::zero();
    const auto at = [](int block, int lane) { return [=](auto* row) { return row + block + lane; }; };
    if constexpr (kLanes == 1) {  // the compiler vectorises only the plain loop
      for (int i = 0; i < width; ++i) even = step(even, at(i, 0));
      return Simd::total(even, odd);
    }
    for (int block = 0; block < width; block += kWidthMultiple)
      for (int lane = 0; lane < kWidthMultiple; lane += 2 * kLanes) {
        even = step(even, at(block, lane));
        odd = step(odd, at(block, lane + kLanes));
      }
    return Simd::total(even, odd);
  }

  template <bool Captures, bool Evaluates>
  static std::int32_t update_as(std::int16_t* out, Row in, Row added, Row removed, Row captured, Row weights,
                                int width) {
    return sum_over(width, [=](typename Simd::Int32s sums, auto at) {
      auto units = Simd::sub(Simd::add(Simd::load(at(in)), Simd::load(at(added))), Simd::load(at(removed)));
      if constexpr (Captures) units = Simd::sub(units, Simd::load(at(captured)));
      Simd::store(at(out), units);
      return Evaluates ? add_screlu(sums, units, at(weights)) : sums;
    });
  }

  static std::int32_t update(std::int16_t* out, Row in, Row added, Row removed, Row captured, Row weights, int width) {
    if (captured)
      return weights ? update_as<true, true>(out, in, added, removed, captured, weights, width)
                     : update_as<true, false>(out, in, added, removed, captured, weights, width);
    return weights ? update_as<false, true>(out, in, added, removed, captured, weights, width)
                   : update_as<false, false>(out, in, added, removed, captured, weights, width);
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

  static std::int32_t screlu_dot(Row accumulator, Row weights, int width) {
    return sum_over(width, [=](typename Simd::Int32s sums, auto at) {
      return add_screlu(sums, Simd::load(at(accumulator)), at(weights));
    });
  }

  /// The sums of neighbouring lanes: those of `a`, then those of `b`.
  template <int... Lane>
  static typename Simd::Int32s add_pairs(typename Simd::Int32s a, typename Simd::Int32s b,
                                         std::integer_sequence<int, Lane...> /*lanes*/) {
    using Lanes [[gnu::vector_size(4 * sizeof...(Lane))]] = std::int32_t;
    return typename Simd::Int32s(__builtin_shufflevector(Lanes(a), Lanes(b), 2 * Lane...) +
                                 __builtin_shufflevector(Lanes(a), Lanes(b), 2 * Lane + 1 ...));
  }

  /// Adds up the lanes of `Count` vectors together, in far fewer steps than one by one. With as many vectors as lanes,
  /// lane i gets the total of `vector(first + i)`.
  template <int Count, class Vector>
  [[gnu::always_inline]] static typename Simd::Int32s totals(const Vector& vector, int first) {
    if constexpr (Count == 1)
      return vector(first);
    else
      return add_pairs(totals<Count / 2>(vector, first), totals<Count / 2>(vector, first + Count / 2),
                       std::make_integer_sequence<int, kSumLanes>());
  }

  static std::int32_t attack_output(AttackInputs ours, AttackInputs theirs, const AttackRow* rows,
                                    const DenseLayers& dense, int linear) {
    constexpr int kVectors = kAttackUnits / kLanes;
    typename Simd::Int16s units[2][kVectors] = {};
    const auto add_rows = [&](AttackInputs inputs, int owner) {
      for (int i = 0; i < inputs.count; ++i)
        for (int side = 0; side < 2; ++side)
          for (int v = 0; v < kVectors; ++v)
            units[side][v] =
                Simd::add(units[side][v], Simd::load(rows[inputs.features[i]].weights[side ^ owner] + v * kLanes));
    };
    add_rows(ours, 0);
    add_rows(theirs, 1);
    for (auto& side : units)
      for (auto& vector : side) vector = Simd::square(Simd::clip(vector));

    const auto products = [&](int unit) {
      auto sums = Simd::zero();
      for (int side = 0; side < 2; ++side)
        for (int v = 0; v < kVectors; ++v)
          sums = Simd::add_products(sums, units[side][v], Simd::load(dense.inputs[unit].weights[side] + v * kLanes));
      return sums;
    };
    std::int32_t sums[kDenseUnits];
    for (int unit = 0; unit < kDenseUnits; unit += kSumLanes) {
      const auto some = totals<kSumLanes>(products, unit);
      __builtin_memcpy(sums + unit, &some, sizeof some);
    }
    std::int32_t output = Simd::total(products(kDenseUnits), Simd::zero()) * kQB;
    std::int32_t scale = 0;
#pragma GCC unroll 1
    for (int unit = 0; unit < kDenseUnits; ++unit) {
      const std::int32_t sum = sums[unit] + dense.biases[unit] + linear * dense.linear_weights[unit];
      const std::int32_t positive = sum < 0 ? 0 : sum;
      const std::int32_t hidden = positive > kDenseOne ? kDenseOne : positive;
      output += hidden * dense.output_weights[unit];
      scale += hidden * dense.scale_weights[unit];
    }
    return output + scale / (kDenseOne / kQB) * linear;
  }

  /// `Narrow` takes over the attack units, which may be fewer than a vector has lanes.
  template <class Narrow = Simd>
  static constexpr Kernels named(const char* name) {
    return {name, update, sum_rows, screlu_dot, GenericKernels<Narrow>::attack_output};
  }
};

}  // namespace chuhe::engine
