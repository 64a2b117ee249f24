#pragma once

#include "engine/search/limits.h"

namespace chuhe::engine {

/// Sleeps now and then, so that a thread leaves a share of the time to other programs.
class Idler {
 public:
  explicit Idler(int percent) : percent_(percent) {}
  void rest();

 private:
  int percent_;
  Instant awake_since_ = now();
};

}  // namespace chuhe::engine
