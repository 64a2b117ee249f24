#include "engine/search/transposition_table.h"

#include <algorithm>
#include <cstring>

namespace chuhe::engine {

TranspositionTable::TranspositionTable() {
  if (!resize(kDefaultMegabytes)) throw std::bad_alloc();
}

Result<> TranspositionTable::resize(std::size_t megabytes) {
  // The old table goes before the new one is touched, so the two never take memory together.
  Result<LargeMemory> memory = LargeMemory::allocate(megabytes << 20);
  if (!memory) return fail(memory.error());
  memory_ = *std::move(memory);
  buckets_ = static_cast<Bucket*>(memory_.data());
  bucket_count_ = memory_.size() / sizeof(Bucket);
  age_ = 1;
  return {};
}

void TranspositionTable::clear() {
  std::memset(memory_.data(), 0, memory_.size());
  age_ = 1;
}

int TranspositionTable::hashfull() const {
  constexpr int kSample = 1000;
  int used = 0;
  for (int i = 0; i < kSample; ++i)
    for (const auto& word : buckets_[i].entries) used += int(std::bit_cast<TtEntry>(word.load()).age == age_);
  return used / kSlots;
}

}  // namespace chuhe::engine
