#include "common/system/interrupt.h"

#include <csignal>

namespace chuhe {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<int> caught_signal = 0;
std::atomic<int> continued = 0;

void handle_signals(void (*handler)(int)) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    // A match under `nohup` is meant to outlast its terminal.
    if (number == SIGHUP && sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) continue;
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, nullptr);
  }
}

}  // namespace

Interrupt::Interrupt() {
  interrupted = false;
  caught_signal = 0;
  handle_signals([](int number) {
    caught_signal = number;
    interrupted = true;
  });
  std::signal(SIGCONT, [](int) { ++continued; });
  // A closed pipe becomes an error of the write, so that the engines are still put away.
  std::signal(SIGPIPE, SIG_IGN);
}

Interrupt::~Interrupt() { handle_signals(SIG_DFL); }

std::atomic<bool>* Interrupt::flag() const { return &interrupted; }
const std::atomic<int>* Interrupt::continuations() const { return &continued; }
int Interrupt::signal() const { return caught_signal; }

}  // namespace chuhe
