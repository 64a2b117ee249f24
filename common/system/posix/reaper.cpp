#include "common/system/posix/reaper.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/core/files.h"
#include "common/core/strings.h"

namespace chuhe {
namespace {

/// Runs in a fork of a program with threads, so it may not allocate.
[[noreturn]] void reap(int socket) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  setpgid(0, 0);  // a signal to our program's group must not reach it
  prctl(PR_SET_NAME, "engine-reaper");
  dup2(socket, STDIN_FILENO);
  closefrom(STDIN_FILENO + 1);
  std::array<pid_t, 8192> groups{};
  for (pid_t message = 0; read(STDIN_FILENO, &message, sizeof message) == sizeof message;)
    if (auto* const slot = std::ranges::find(groups, message > 0 ? 0 : -message); slot != groups.end())
      *slot = std::max(message, 0);
  for (const pid_t group : groups)
    if (group > 0) kill(-group, SIGKILL);
  _exit(0);
}

void wait_for(pid_t process) {
  while (waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace

const Reaper& Reaper::instance() {
  static const Reaper reaper;
  return reaper;
}

Reaper::Reaper() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) return;
  process_ = fork();
  if (process_ == 0) reap(ends[0]);
  close(ends[0]);
  socket_ = ends[1];
}

Reaper::~Reaper() {
  shutdown(socket_, SHUT_RDWR);
  close(socket_);
  if (process_ > 0) wait_for(process_);
}

void Reaper::tell(pid_t message) const {
  while (send(socket_, &message, sizeof message, MSG_NOSIGNAL) < 0 && errno == EINTR) {
  }
}

void adopt_orphans() {
  Reaper::instance();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void kill_children() {
  // Orphans go to the first thread. Each that is killed may leave orphans of its own.
  const std::string list = fmt::format("/proc/self/task/{}/children", getpid());
  for (bool found = true; found;) {
    found = false;
    const std::string children = read_file(list, 1 << 24).value_or("");
    for (const std::string_view word : split_words(children)) {
      const auto child = pid_t(parse_integer(word, 1, INT32_MAX).value_or(0));
      if (child == 0 || child == Reaper::instance().process_id() || kill(child, SIGKILL) != 0) continue;
      wait_for(child);
      found = true;
    }
  }
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

}  // namespace chuhe
