#include "common/system/unfinished_files.h"

#include <atomic>
#include <csignal>
#include <set>

#include <sched.h>
#include <unistd.h>

namespace chuhe {
namespace {

constexpr int kEndingSignals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXFSZ};

/// Access to the list of unfinished files. The list is locked while one exists.
class LockedFileList {
 public:
  /// Signals are blocked on the thread that holds the lock, so a handler can safely wait for it.
  LockedFileList() {
    const sigset_t signals = ending_signals();
    pthread_sigmask(SIG_BLOCK, &signals, &old_mask_);
    lock();
  }
  LockedFileList(const LockedFileList&) = delete;
  LockedFileList& operator=(const LockedFileList&) = delete;
  ~LockedFileList() {
    locked.clear();
    pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
  }

  FileHandle create(const std::string& path) {
    paths_.insert(path);
    if (owner.exchange(getpid()) != getpid()) catch_signals();
    FileHandle file(std::fopen(path.c_str(), "wb"));
    if (!file) forget(path);
    return file;
  }
  void forget(const std::string& path) { paths_.erase(path); }

 private:
  static sigset_t ending_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : kEndingSignals) sigaddset(&signals, signal);
    return signals;
  }

  static void lock() {
    while (locked.test_and_set()) sched_yield();
  }

  /// Never destroyed, since a signal can come while the program exits.
  static std::set<std::string>& paths() {
    static auto* const paths = new std::set<std::string>;
    return *paths;
  }

  /// A signal that the program handles or ignores stays so.
  static void catch_signals() {
    for (const int signal : kEndingSignals) {
      struct sigaction action{};
      if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
      action.sa_handler = remove_all_and_end;
      action.sa_mask = ending_signals();
      sigaction(signal, &action, nullptr);
    }
  }

  static void remove_all_and_end(int signal) {
    if (owner == getpid()) {  // a forked child leaves its parent's files alone
      lock();                 // never unlocked, so that no thread starts another file
      for (const std::string& path : paths()) unlink(path.c_str());
    }
    // Another signal that is pending must not come back here and wait for the lock.
    for (const int ending : kEndingSignals) std::signal(ending, ending == signal ? SIG_DFL : SIG_IGN);
    std::raise(signal);
  }

  static inline std::atomic_flag locked;
  static inline std::atomic<pid_t> owner = 0;
  std::set<std::string>& paths_ = paths();
  sigset_t old_mask_{};
};

}  // namespace

std::string unfinished_file_name() {
  static std::atomic<unsigned> serial = 0;
  return fmt::format(".chuhe-{}-{}.part", getpid(), serial++);
}

FileHandle create_unfinished_file(const std::string& path) { return LockedFileList().create(path); }

void forget_unfinished_file(const std::string& path) { LockedFileList().forget(path); }

}  // namespace chuhe
