#include "tests/support/piped_program.h"

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace chuhe::test {

struct PipedProgram::Handles {
  pid_t process = -1;
  int input = -1;
  int output = -1;
};

PipedProgram::PipedProgram(const std::vector<std::string>& command) : handles_(std::make_unique<Handles>()) {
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
  const int error = posix_spawn(&handles_->process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(input[0]);
  close(output[1]);
  handles_->input = input[1];
  handles_->output = output[0];
  if (error != 0) throw std::runtime_error("cannot start " + command[0]);
}

PipedProgram::~PipedProgram() {
  if (handles_->process > 0) {
    kill(handles_->process, SIGKILL);
    wait();
  }
  close_input();
  close(handles_->output);
}

bool PipedProgram::write(std::string_view bytes) {
  return ::write(handles_->input, bytes.data(), bytes.size()) == ssize_t(bytes.size());
}

void PipedProgram::close_input() {
  if (handles_->input >= 0) close(std::exchange(handles_->input, -1));
}

std::optional<std::string> PipedProgram::read(std::chrono::milliseconds timeout) {
  pollfd waiting{handles_->output, POLLIN, 0};
  if (poll(&waiting, 1, int(timeout.count())) == 0) return std::nullopt;
  char block[4096];
  return std::string(block, std::max<ssize_t>(::read(handles_->output, block, sizeof block), 0));
}

int PipedProgram::wait() {
  int status = 0;
  waitpid(std::exchange(handles_->process, -1), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

}  // namespace chuhe::test
