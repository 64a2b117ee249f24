#include "common/system/interrupt.h"

#include <csignal>
#include <mutex>

#include "common/system/windows/calls.h"

namespace chuhe {
namespace {

/// The number of SIGHUP elsewhere, which the closing of a console resembles.
constexpr int kHangUp = 1;

std::atomic<bool> catching = false;
std::atomic<bool> interrupted = false;
std::atomic<int> caught_signal = 0;
/// A program cannot be suspended from its console here.
const std::atomic<int> continued = 0;

/// Windows runs it on a thread of its own.
BOOL WINAPI on_console_event(DWORD event) {
  if (!catching) {
    remove_unfinished_files();
    return FALSE;
  }
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  caught_signal = is_key ? SIGINT : kHangUp;
  interrupted = true;
  // When the console closes, the program lives until this returns, or for five seconds.
  if (!is_key) Sleep(INFINITE);
  return TRUE;
}

void start_catching() {
  interrupted = false;
  caught_signal = 0;
  catching = true;
  handle_console_events();
}

}  // namespace

void handle_console_events() {
  static std::once_flag once;
  std::call_once(once, SetConsoleCtrlHandler, on_console_event, TRUE);
}

// Each `Process` has a job object, which leaves no child to kill here.
Interrupt::Interrupt() {
  start_catching();
  // If the idle computer went to sleep, engines would lose on time.
  SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED);
}

Interrupt::~Interrupt() {
  SetThreadExecutionState(ES_CONTINUOUS);
  catching = false;
}

std::atomic<bool>* Interrupt::flag() const { return &interrupted; }
const std::atomic<int>* Interrupt::continuations() const { return &continued; }
int Interrupt::signal() const { return caught_signal; }

void wait_for_interrupt() {
  start_catching();
  while (!interrupted) Sleep(50);
  catching = false;
}

}  // namespace chuhe
