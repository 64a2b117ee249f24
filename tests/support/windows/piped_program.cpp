#include "tests/support/piped_program.h"

#include "tests/support/windows/start.h"

namespace chuhe::test {

struct PipedProgram::Handles {
  Handle input;
  Handle output;
  Spawned child;
};

PipedProgram::PipedProgram(const std::vector<std::string>& command) : handles_(std::make_unique<Handles>()) {
  const auto make_pipe = [] {
    HANDLE ends[2];
    if (!CreatePipe(&ends[0], &ends[1], nullptr, 1 << 16)) throw std::runtime_error("no pipe");
    return std::pair(own(ends[0]), own(ends[1]));
  };
  auto [its_input, input] = make_pipe();
  auto [output, its_output] = make_pipe();
  *handles_ = {std::move(input), std::move(output),
               start_program(command, "", its_input.get(), its_output.get(), its_output.get())};
}

PipedProgram::~PipedProgram() {
  TerminateJobObject(handles_->child.job.get(), 1);
  wait();
}

bool PipedProgram::write(std::string_view bytes) {
  DWORD count = 0;
  return WriteFile(handles_->input.get(), bytes.data(), DWORD(bytes.size()), &count, nullptr);
}

void PipedProgram::close_input() { handles_->input.reset(); }

std::optional<std::string> PipedProgram::read(std::chrono::milliseconds timeout) {
  for (const TimePoint deadline = now() + timeout; now() < deadline; Sleep(2)) {
    DWORD count = 0;
    if (!PeekNamedPipe(handles_->output.get(), nullptr, 0, nullptr, &count, nullptr)) return "";
    if (count == 0) continue;
    std::string bytes(count, '\0');
    ReadFile(handles_->output.get(), bytes.data(), count, &count, nullptr);
    std::erase(bytes, '\r');
    if (!bytes.empty()) return bytes;
  }
  return std::nullopt;
}

int PipedProgram::wait() { return wait_for_exit(handles_->child); }

}  // namespace chuhe::test
