#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "common/bookmaking/rows.h"

namespace chuhe::bookmaker {

/// Finds a key among sorted rows in constant time. Keys are hashes, so their top bits tell where to look. A walk asks
/// mostly for keys that the book lacks, and a Bloom filter turns those away without leaving the processor's cache.
class KeyIndex {
 public:
  explicit KeyIndex(std::span<const book::Row> rows = {})
      : filter_(std::bit_ceil(rows.size() / kRowsPerWord + 1)), starts_(2 * filter_.size() + 1) {
    const int key_bits = rows.empty() ? 0 : int(std::bit_width(rows.back().key));
    shift_ = std::max(0, key_bits - std::countr_zero(starts_.size() - 1));
    for (const book::Row& row : rows) {
      filter_[word_of(row.key)] |= bits_of(row.key);
      ++starts_[(row.key >> shift_) + 1];
    }
    for (std::size_t bucket = 1; bucket < starts_.size(); ++bucket) starts_[bucket] += starts_[bucket - 1];
  }

  bool may_have(std::uint64_t key) const { return (filter_[word_of(key)] & bits_of(key)) == bits_of(key); }

  /// `rows` are those that the index was made for.
  std::span<const book::Row> find(std::span<const book::Row> rows, std::uint64_t key) const {
    const std::uint64_t bucket = key >> shift_;
    if (!may_have(key) || bucket >= starts_.size() - 1) return {};
    return std::ranges::equal_range(rows.subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]), key, {},
                                    &book::Row::key);
  }

 private:
  static constexpr std::size_t kRowsPerWord = 8;

  /// Three bits of one word, chosen by a multiplicative hash.
  static std::uint64_t bits_of(std::uint64_t key) {
    const std::uint64_t hash = key * 0x9E3779B97F4A7C15;
    constexpr std::uint64_t kOne = 1;
    return kOne << (hash >> 58) | kOne << (hash >> 52 & 63) | kOne << (hash >> 46 & 63);
  }
  std::size_t word_of(std::uint64_t key) const { return key & (filter_.size() - 1); }

  std::vector<std::uint64_t> filter_;
  std::vector<std::uint32_t> starts_;  // each bucket's first row
  int shift_ = 0;
};

}  // namespace chuhe::bookmaker
