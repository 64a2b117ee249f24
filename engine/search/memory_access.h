#pragma once

#include <atomic>

// Two things that WebAssembly lacks: relaxed atomics, and a prefetch.
namespace chuhe::engine {

/// A word that threads share, with no order among their reads and writes.
template <class Word>
class Relaxed {
 public:
#ifdef __wasm__
  // Each atomic write would be a full barrier there, while a race on plain memory is well defined.
  Word load() const { return word_; }
  void store(Word word) { word_ = word; }

 private:
  volatile Word word_ = 0;
#else
  Word load() const { return word_.load(std::memory_order_relaxed); }
  void store(Word word) { word_.store(word, std::memory_order_relaxed); }

 private:
  std::atomic<Word> word_ = 0;
#endif
};

#ifdef __wasm__
inline constexpr bool kHasPrefetch = false;
#else
inline constexpr bool kHasPrefetch = true;
#endif

/// A prefetch of memory that is sure to be read. Without the instruction, a load that nothing needs stands in for it.
/// The processor works on for a while behind that, but then waits, so it would be a loss on a guess.
[[gnu::always_inline]] inline void preload(const void* address) {
  if constexpr (kHasPrefetch)
    __builtin_prefetch(address);
  else
    (void)*static_cast<const volatile char*>(address);
}

}  // namespace chuhe::engine
