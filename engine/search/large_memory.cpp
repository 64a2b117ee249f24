#include "engine/search/large_memory.h"

#include <sys/mman.h>

namespace chuhe::engine {

void LargeMemory::Release::operator()(void* mapping) const { munmap(mapping, bytes); }

Result<LargeMemory> LargeMemory::allocate(std::size_t bytes) {
  constexpr std::size_t kLargePage = 2 << 20;
  std::size_t mapped = bytes + kLargePage;
  void* start = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return fail("the system has no {} MB of memory to give", bytes >> 20);

  LargeMemory memory;
  memory.mapping_ = {start, Release{mapped}};
  memory.start_ = std::align(kLargePage, bytes, start, mapped);
  memory.size_ = bytes;
#ifdef MADV_HUGEPAGE
  madvise(memory.start_, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

}  // namespace chuhe::engine
