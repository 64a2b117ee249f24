#include "common/system/interrupt.h"

#include <cerrno>
#include <csignal>

#include <semaphore.h>

#include "common/system/posix/reaper.h"

namespace chuhe {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<int> caught_signal = 0;
std::atomic<int> continued = 0;

void handle_signals(void (*handler)(int)) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    // A program under `nohup` is meant to outlast its terminal.
    if (number == SIGHUP && sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) continue;
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, nullptr);
  }
}

}  // namespace

Interrupt::Interrupt() {
  adopt_orphans();
  interrupted = false;
  caught_signal = 0;
  handle_signals([](int number) {
    caught_signal = number;
    interrupted = true;
  });
  std::signal(SIGCONT, [](int) { ++continued; });
  // A closed pipe becomes an error of the write, so that the engines are still shut down.
  std::signal(SIGPIPE, SIG_IGN);
}

Interrupt::~Interrupt() {
  handle_signals(SIG_DFL);
  kill_children();
}

std::atomic<bool>* Interrupt::flag() const { return &interrupted; }
const std::atomic<int>* Interrupt::continuations() const { return &continued; }
int Interrupt::signal() const { return caught_signal; }

void wait_for_interrupt() {
  static sem_t arrived;
  sem_init(&arrived, 0, 0);
  handle_signals([](int) { sem_post(&arrived); });
  while (sem_wait(&arrived) != 0 && errno == EINTR) {
  }
  handle_signals(SIG_DFL);
}

}  // namespace chuhe
