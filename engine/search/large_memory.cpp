#include "engine/search/large_memory.h"

#include "common/core/system.h"

namespace chuhe::engine {

void LargeMemory::Release::operator()(void* mapping) const { unmap_memory(mapping, bytes); }

Result<LargeMemory> LargeMemory::allocate(std::size_t bytes) {
  constexpr std::size_t kLargePage = 2 << 20;
  std::size_t mapped = bytes + kLargePage;
  void* start = map_memory(mapped);
  if (start == nullptr) return fail("the system has no {} MB of memory to give", bytes >> 20);

  LargeMemory memory;
  memory.mapping_ = {start, Release{mapped}};
  memory.start_ = std::align(kLargePage, bytes, start, mapped);
  memory.size_ = bytes;
  prefer_large_pages(memory.start_, bytes);
  return memory;
}

}  // namespace chuhe::engine
