#include "engine/search/transposition_table.h"

namespace chuhe::engine {

TranspositionTable::TranspositionTable() {
  if (!resize(kDefaultMegabytes)) throw std::bad_alloc();
}

Result<> TranspositionTable::resize(std::size_t megabytes) {
  // The old table goes before the new one is touched, so the two never take memory together.
  Result<HashMemory<Bucket>> memory = HashMemory<Bucket>::allocate(megabytes << 20);
  if (!memory) return fail(memory.error());
  buckets_ = *std::move(memory);
  age_ = 1;
  return {};
}

void TranspositionTable::prefault() {
  buckets_.assume_all_written();
  clear();
}

void TranspositionTable::clear() {
  buckets_.clear();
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
