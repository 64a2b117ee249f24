#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "engine/search/large_memory.h"

namespace chuhe::engine {

/// The slots of a hash table, all zero at first. While few are written it lists them, so that clearing a large table
/// after a short search costs no more than the search did.
template <class Slot>
class HashMemory {
 public:
  HashMemory() = default;
  static Result<HashMemory> allocate(std::size_t bytes) {
    return LargeMemory::allocate(bytes).map([](LargeMemory memory) { return HashMemory(std::move(memory)); });
  }

  std::size_t size() const { return size_; }
  Slot& operator[](std::size_t index) const { return static_cast<Slot*>(memory_.data())[index]; }

  /// Call it before writing to a slot that is still zero. Only one thread may, unless `assume_all_written` came first.
  void note_write(Slot& slot) {
    if (all_written_) return;
    // Past this, wiping the whole table in order is about as fast.
    if (written_.size() < std::min<std::size_t>(size_ / 16, 1 << 20))
      written_.push_back(&slot);
    else
      all_written_ = true;
  }
  void assume_all_written() { all_written_ = true; }

  void clear() {
    if (all_written_)
      std::memset(memory_.data(), 0, memory_.size());
    else
      for (void* const slot : written_) std::memset(slot, 0, sizeof(Slot));
    written_.clear();
    all_written_ = false;
  }

 private:
  explicit HashMemory(LargeMemory memory) : memory_(std::move(memory)), size_(memory_.size() / sizeof(Slot)) {}

  LargeMemory memory_;
  std::size_t size_ = 0;
  bool all_written_ = false;
  std::vector<Slot*> written_;
};

}  // namespace chuhe::engine
