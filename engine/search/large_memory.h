#pragma once

#include <cstddef>
#include <memory>

#include "common/core/result.h"

namespace chuhe::engine {

/// Zeroed memory straight from the system, on large pages where it has them. Pages cost nothing until touched.
class LargeMemory {
 public:
  LargeMemory() = default;
  static Result<LargeMemory> allocate(std::size_t bytes);

  void* data() const { return start_; }
  std::size_t size() const { return size_; }

 private:
  /// The deleter of the mapping.
  struct Release {
    std::size_t bytes;
    void operator()(void* mapping) const;
  };

  std::unique_ptr<void, Release> mapping_;
  void* start_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace chuhe::engine
