#include "tests/robustness/shell.h"

#include <csignal>
#include <cstdlib>
#include <thread>

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/core/files.h"

namespace chuhe::test {
namespace {

/// Collects what is written to its descriptor. It is a pipe, since a cap on files would hold for a file too.
class Drain {
 public:
  Drain() {
    if (pipe2(ends_, O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
    reader_ =
        std::thread([this] { text_ = read_stream(FileHandle(fdopen(ends_[0], "r")).get(), "", 1 << 28).value(); });
  }

  int descriptor() const { return ends_[1]; }
  std::string finish() {
    close(ends_[1]);
    reader_.join();
    return text_;
  }

 private:
  int ends_[2]{};
  std::string text_;
  std::thread reader_;
};

bool cap(decltype(RLIMIT_AS) resource, std::optional<std::size_t> bytes) {
  const rlimit limit{bytes.value_or(0), bytes.value_or(0)};
  return !bytes || setrlimit(resource, &limit) == 0;
}

/// In the child.
bool arrange(const Mishap& mishap) {
  for (const int signal : {SIGINT, SIGPIPE}) std::signal(signal, SIG_DFL);
  std::signal(SIGXFSZ, mishap.ignores_size_signal ? SIG_IGN : SIG_DFL);
  if (int ends[2]; mishap.closed_pipe && (pipe2(ends, O_CLOEXEC) != 0 || dup2(ends[1], STDOUT_FILENO) < 0))
    return false;
  if (mishap.unprivileged && geteuid() == 0 && prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0) != 0) return false;
  return cap(RLIMIT_CORE, 0) && cap(RLIMIT_AS, mishap.memory) && cap(RLIMIT_FSIZE, mishap.file_size) &&
         (mishap.signal == 0 || ptrace(PTRACE_TRACEME, 0, 0L, 0L) == 0);
}

/// Gives the child's wait status. A traced one stops at each system call of each thread, so no timing is involved.
int follow(pid_t child, int changes, const Mishap& mishap, ShellRun& run) {
  constexpr int kSystemCallStop = SIGTRAP | 0x80;
  for (int count = 0, status = 0;;) {
    const pid_t thread = waitpid(-1, &status, __WALL);
    if (thread < 0 || (thread == child && !WIFSTOPPED(status))) return status;
    if (!WIFSTOPPED(status)) continue;
    const long stop = WSTOPSIG(status);
    if (stop == SIGTRAP) ptrace(PTRACE_SETOPTIONS, thread, 0L, long(PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE));
    if (char events[4096]; read(changes, events, sizeof events) > 0 && ++count == mishap.changes_before_signal)
      run.signalled = kill(child, mishap.signal) == 0;
    ptrace(PTRACE_SYSCALL, thread, 0L, stop == kSystemCallStop || stop == SIGTRAP || stop == SIGSTOP ? 0L : stop);
  }
}

}  // namespace

ShellRun run_shell(const std::string& line, const std::string& folder, const Mishap& mishap) {
  // The leak sanitizer cannot work in a traced program.
  const std::string script = fmt::format("PATH=$1:$PATH STORED=$2; {}{}",
                                         mishap.signal != 0 ? "export ASAN_OPTIONS=detect_leaks=0; " : "", line);
  const int changes = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  inotify_add_watch(changes, folder.c_str(), IN_CREATE | IN_MODIFY | IN_MOVED_TO | IN_DELETE);
  Drain out;
  Drain err;
  const pid_t child = fork();
  if (child == 0) {
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(out.descriptor(), STDOUT_FILENO);
    dup2(err.descriptor(), STDERR_FILENO);
    if (chdir(folder.c_str()) == 0 && arrange(mishap))
      execl("/bin/sh", "sh", "-c", script.c_str(), "sh", CHUHE_BIN_DIR, CHUHE_SOURCE_DIR "/tests/stored/0.1", nullptr);
    _exit(kCannotArrange);
  }
  ShellRun run;
  const int status = follow(child, changes, mishap, run);
  close(changes);
  run.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  run.out = out.finish();
  run.err = err.finish();
  return run;
}

}  // namespace chuhe::test
