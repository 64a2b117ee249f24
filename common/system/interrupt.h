#pragma once

#include <atomic>

// Ctrl-C, and the other signals that ask a program to end: SIGTERM and SIGHUP.
namespace chuhe {

/// While one exists, these signals set a flag instead of ending the program, and writing to a closed pipe is an error
/// instead of a signal. Its destructor kills all child processes, and whatever they have left running, so it suits a
/// program that starts nothing but engines.
class Interrupt {
 public:
  Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;
  ~Interrupt();

  std::atomic<bool>* flag() const;
  /// How often the program has been resumed after being suspended.
  const std::atomic<int>* continuations() const;
  /// The signal that came, or 0.
  int signal() const;
  /// The status that a shell reports for the signal, or `otherwise` if none came.
  int exit_status(int otherwise) const { return signal() != 0 ? 128 + signal() : otherwise; }
};

/// Returns at the first of these signals, for a program that only serves. The next one ends the program.
void wait_for_interrupt();

}  // namespace chuhe
