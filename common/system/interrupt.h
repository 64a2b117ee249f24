#pragma once

#include <atomic>

#include "common/system/reaper.h"

namespace chuhe {

/// While one exists, Ctrl-C and its like set a flag in place of ending the program. Its end kills whatever the engines
/// have left running.
class Interrupt {
 public:
  Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;
  ~Interrupt();

  std::atomic<bool>* flag() const;
  /// How often the program has gone on after being suspended.
  const std::atomic<int>* continuations() const;
  /// The signal that came, or 0.
  int signal() const;
  /// As a shell reports the signal; `otherwise` if none came.
  int exit_status(int otherwise) const { return signal() != 0 ? 128 + signal() : otherwise; }

 private:
  Subreaper subreaper_;
};

}  // namespace chuhe
