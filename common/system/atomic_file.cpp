#include "common/system/atomic_file.h"

#include <atomic>
#include <csignal>
#include <filesystem>
#include <set>
#include <system_error>

#include <sched.h>
#include <unistd.h>

namespace chuhe {

namespace fs = std::filesystem;

namespace {

constexpr int kEndingSignals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXFSZ};

/// Holds the list of temporary files, which are removed if a signal ends the program.
class Temporaries {
 public:
  /// The holder takes no signal, so the handler can wait for the lock.
  Temporaries() {
    const sigset_t signals = ending_signals();
    pthread_sigmask(SIG_BLOCK, &signals, &old_mask_);
    lock();
  }
  Temporaries(const Temporaries&) = delete;
  Temporaries& operator=(const Temporaries&) = delete;
  ~Temporaries() {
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
      lock();                 // for good, so that no thread starts another file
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

AtomicFile::AtomicFile(std::string path, std::string temporary, FileHandle file)
    : path_(std::move(path)), temporary_(std::move(temporary)), file_(std::move(file)) {}

Result<AtomicFile> AtomicFile::create(const std::string& path) {
  static std::atomic<unsigned> serial = 0;
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status))
    return open_file(path, "wb").map([&](FileHandle file) { return AtomicFile(path, "", std::move(file)); });

  // Renaming would replace even a file that is protected from writing.
  if (fs::exists(status) && access(path.c_str(), W_OK) != 0) return fail(system_error(path));

  // Replace what a link points to, not the link.
  const fs::path target =
      fs::exists(status) && fs::is_symlink(path, ignored) ? fs::canonical(path, ignored) : fs::path(path);
  const fs::path temporary = target.parent_path() / fmt::format(".chuhe-{}-{}.part", getpid(), serial++);
  FileHandle file = Temporaries().create(temporary.string());
  if (!file) return fail(system_error(path));
  if (fs::exists(status)) fs::permissions(temporary, status.permissions(), ignored);
  return AtomicFile(target.string(), temporary.string(), std::move(file));
}

AtomicFile::~AtomicFile() {
  if (!file_ || temporary_.empty()) return;
  file_.reset();
  std::remove(temporary_.c_str());
  Temporaries().forget(temporary_);
}

Result<> AtomicFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
    return fail(system_error(path_));
  return {};
}

Result<> AtomicFile::commit() {
  if (std::fflush(file_.get()) != 0 || std::ferror(file_.get())) return fail(system_error(path_));
  if (!temporary_.empty()) {
    // Syncing is slow, so it is spent only where a power cut could cost an older file.
    const bool replaces = access(path_.c_str(), F_OK) == 0;
    if (replaces && fsync(fileno(file_.get())) != 0) return fail(system_error(path_));
    if (std::rename(temporary_.c_str(), path_.c_str()) != 0) return fail(system_error(path_));
    Temporaries().forget(temporary_);
  }
  file_.reset();
  return {};
}

Result<> write_file_atomically(const std::string& path, std::string_view bytes) {
  Result<AtomicFile> file = AtomicFile::create(path);
  if (!file) return fail(file.error());
  return file->write(bytes).and_then([&] { return file->commit(); });
}

}  // namespace chuhe
