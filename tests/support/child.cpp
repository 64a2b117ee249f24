#include "tests/support/child.h"

#include <csignal>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace chuhe::test {

Child::Child(const std::vector<std::string>& command) {
  std::signal(SIGPIPE, SIG_IGN);
  int input[2];
  int output[2];
  if (pipe2(input, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) posix_spawn_file_actions_adddup2(&actions, output[1], stream);
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = const_cast<char*>(command[i].c_str());
  const int error = posix_spawn(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(input[0]);
  close(output[1]);
  input_ = input[1];
  output_ = output[0];
  if (error != 0) throw std::runtime_error("cannot start " + command[0]);
}

Child::~Child() {
  if (process_ > 0) {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  if (input_ >= 0) close(input_);
  close(output_);
}

void Child::send(std::string_view lines) {
  const std::string text = std::string(lines) + '\n';
  if (write(input_, text.data(), text.size()) != ssize_t(text.size())) throw std::runtime_error("the program is gone");
}

bool Child::read_line(std::string& line) {
  while (unread_.find('\n') == std::string::npos) {
    pollfd waiting{output_, POLLIN, 0};
    if (poll(&waiting, 1, 60'000) == 0) throw std::runtime_error("the program hangs");
    char block[4096];
    const ssize_t count = read(output_, block, sizeof block);
    if (count <= 0) return false;
    unread_.append(block, count);
  }
  line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return true;
}

Lines Child::read_until(std::string_view prefix) {
  Lines lines;
  std::string heard;
  for (std::string line; read_line(line); heard += '\n' + line) {
    lines.push_back(line);
    if (line.starts_with(prefix)) return lines;
  }
  throw std::runtime_error("the output ended without " + std::string(prefix) + ':' + heard);
}

Lines Child::finish() {
  close(std::exchange(input_, -1));
  Lines lines;
  for (std::string line; read_line(line);) lines.push_back(line);
  int status = 0;
  waitpid(std::exchange(process_, -1), &status, 0);
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  return lines;
}

Lines containing(const Lines& lines, std::string_view part) {
  Lines found;
  for (const std::string& line : lines)
    if (line.find(part) != std::string::npos) found.push_back(line);
  return found;
}

}  // namespace chuhe::test
