#include "common/system/process.h"

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>
#include <random>

#include "common/core/line_splitter.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/system/windows/spawn.h"

namespace chuhe {

using namespace std::chrono_literals;

namespace {

constexpr std::size_t kMostQueuedBytes = 1 << 20;  // reading pauses above it
constexpr std::size_t kMostUnsentBytes = 16 << 20;
constexpr DWORD kPipeBytes = 1 << 16;
constexpr auto kHealthInterval = 50ms;

/// Our end of a pipe, with the one read or write that may be under way on it.
struct Pipe : OVERLAPPED {
  Handle handle;
  bool busy = false;
  std::function<void(bool succeeded, DWORD bytes)> on_done;

  OVERLAPPED* begin() { return &(static_cast<OVERLAPPED&>(*this) = {}); }
};

}  // namespace

/// An I/O completion port.
class EventLoop {
 public:
  // Waits are otherwise rounded up to 16 ms, which is much of a fast game's move.
  EventLoop() { timeBeginPeriod(1); }
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop() { timeEndPeriod(1); }

  bool watch(HANDLE pipe) const { return CreateIoCompletionPort(pipe, port_.get(), 0, 0) != nullptr; }

  /// Returns false if nothing has finished by the timeout.
  bool run_one_for(Duration timeout) const {
    DWORD bytes = 0;
    ULONG_PTR key = 0;
    OVERLAPPED* finished = nullptr;
    const bool succeeded = GetQueuedCompletionStatus(
        port_.get(), &bytes, &key, &finished, DWORD(std::chrono::ceil<std::chrono::milliseconds>(timeout).count()));
    if (finished == nullptr) return false;
    Pipe& pipe = static_cast<Pipe&>(*finished);
    pipe.busy = false;
    pipe.on_done(succeeded, bytes);
    return true;
  }

 private:
  Handle port_ = own(CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, MAXDWORD));
};

/// The running program and its three pipes.
class Process::State {
 public:
  explicit State(ProcessOptions options) : options_(std::move(options)) {
    input_.on_done = [this](bool succeeded, DWORD /*bytes*/) {
      if (succeeded) write_more();
    };
    for (Stream* stream : {&output_, &errors_})
      stream->pipe.on_done = [this, stream](bool succeeded, DWORD bytes) { take_block(*stream, !succeeded, bytes); };
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {
    end_job();
    closing_ = true;
    for (Pipe* pipe : {&input_, &output_.pipe, &errors_.pipe}) close(*pipe);
    while (input_.busy || output_.pipe.busy || errors_.pipe.busy) loop().run_one_for(kHealthInterval);
  }

  Result<> launch(const Launch& launch, const std::string& path) {
    const Handle input = connect(input_, PIPE_ACCESS_OUTBOUND, GENERIC_READ | FILE_WRITE_ATTRIBUTES);
    const Handle output = connect(output_.pipe, PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES);
    const Handle errors = connect(errors_.pipe, PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES);
    // A write that ends at once must not hold up the next one until the loop runs.
    if (!input || !output || !errors ||
        !SetFileCompletionNotificationModes(input_.handle.get(), FILE_SKIP_COMPLETION_PORT_ON_SUCCESS))
      return fail("{}: {}", printable(launch.program), describe_windows_error());
    return spawn(launch, path, input.get(), output.get(), errors.get()).map([&](Spawned child) {
      child_ = std::move(child);
      read_more(errors_);
    });
  }

  void send(std::string_view lines) {
    if (input_.handle && unsent_.size() < kMostUnsentBytes) {
      unsent_.append(lines).append(1, '\n');
      write_more();
    }
    if (options_.log)
      for (const std::string_view line : split(lines, '\n')) options_.log(Channel::Input, line, now());
  }

  Result<std::optional<OutputLine>> read_line(TimePoint deadline) {
    while (lines_.empty()) {
      if (options_.interrupt != nullptr && *options_.interrupt) return fail("was interrupted");
      if (output_.ended) return fail(Error{describe_end()});
      // Poll only once after the deadline, or a flood of output would never time out.
      if (last_poll_ > deadline) return std::nullopt;
      read_more(output_);
      last_poll_ = now();
      if (last_poll_ > deadline)
        poll();
      else if (!output_.ended)
        loop().run_one_for(std::min<Duration>(deadline - last_poll_, kHealthInterval));
      if (lines_.empty() && last_poll_ > next_health_check_) check_health();
    }
    OutputLine line = std::move(lines_.front());
    lines_.pop_front();
    queued_bytes_ -= line.text.size() + sizeof(OutputLine);
    return line;
  }

  void discard_lines() {
    lines_.clear();
    queued_bytes_ = 0;
  }

  void finish(TimePoint deadline) {
    close(input_);
    while (!has_exited() && now() < deadline) {
      discard_lines();
      read_more(output_);
      loop().run_one_for(1ms);
    }
    end_job();
  }

 private:
  /// One of the two outputs of the program.
  struct Stream {
    Channel channel;
    Pipe pipe{};
    std::array<char, 1 << 14> block{};
    LineSplitter splitter{kLongestLine};
    bool ended = false;
  };

  EventLoop& loop() const { return *options_.loop; }

  /// Gives the child's end, which blocks as programs expect. Only a named pipe can have one end that does not.
  Handle connect(Pipe& ours, DWORD direction, DWORD child_access) const {
    std::random_device random;
    const std::wstring name = to_wide(fmt::format(R"(\\.\pipe\chuhe-{:08x}{:08x})", random(), random()));
    ours.handle = own(CreateNamedPipeW(name.c_str(), direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                       PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes, kPipeBytes, 0, nullptr));
    if (!ours.handle || !loop().watch(ours.handle.get())) return nullptr;
    return own(CreateFileW(name.c_str(), child_access, 0, nullptr, OPEN_EXISTING, 0, nullptr));
  }

  static void close(Pipe& pipe) {
    if (pipe.busy && pipe.handle) CancelIoEx(pipe.handle.get(), &pipe);
    pipe.handle.reset();
  }

  void poll() const {
    for (int events = 0; events < 8 && loop().run_one_for(0ms);) ++events;
  }

  /// What a program that has gone cannot take is dropped.
  void write_more() {
    if (input_.busy || !input_.handle || unsent_.empty()) return;
    sending_.swap(unsent_);
    unsent_.clear();
    input_.busy = !WriteFile(input_.handle.get(), sending_.data(), DWORD(sending_.size()), nullptr, input_.begin()) &&
                  GetLastError() == ERROR_IO_PENDING;
  }

  void read_more(Stream& stream) {
    Pipe& pipe = stream.pipe;
    if (pipe.busy || stream.ended || closing_) return;
    pipe.busy = ReadFile(pipe.handle.get(), stream.block.data(), DWORD(stream.block.size()), nullptr, pipe.begin()) ||
                GetLastError() == ERROR_IO_PENDING;
    if (!pipe.busy) take_block(stream, true, 0);
  }

  void take_block(Stream& stream, bool ended, std::size_t size) {
    const TimePoint time = now();
    stream.ended = ended;
    if (closing_) return;
    for (std::string& line : stream.splitter.add({stream.block.data(), size})) take(stream, std::move(line), time);
    if (std::optional<std::string> last = ended ? stream.splitter.finish() : std::nullopt)
      take(stream, std::move(*last), time);
    if (&stream == &errors_ || queued_bytes_ < kMostQueuedBytes) read_more(stream);
  }

  void take(const Stream& stream, std::string text, TimePoint time) {
    if (options_.log) options_.log(stream.channel, text, time);
    if (&stream == &output_) {
      queued_bytes_ += text.size() + sizeof(OutputLine);
      lines_.push_back({std::move(text), time});
    } else if (!trim(text).empty()) {
      last_error_line_ = std::move(text);
    }
  }

  bool has_exited() {
    if (DWORD status = 0; child_.process && !status_ && WaitForSingleObject(child_.process.get(), 0) == WAIT_OBJECT_0 &&
                          GetExitCodeProcess(child_.process.get(), &status))
      status_ = status;
    return !child_.process || status_;
  }

  /// A child of the engine can keep the pipe open after the engine has gone.
  void check_health() {
    next_health_check_ = last_poll_ + kHealthInterval;
    if (!has_exited()) return;
    poll();
    output_.ended = output_.ended || lines_.empty();
  }

  std::string describe_status() const {
    if (!status_) return tr("closed its output");
    if (*status_ == STATUS_ILLEGAL_INSTRUCTION) return tr("crashed, since it is built for a newer processor");
    if (*status_ == STATUS_DLL_NOT_FOUND) return tr("could not start, since a DLL that it needs is missing");
    const bool is_fault = *status_ >> 28 == 0xC;
    return is_fault ? tr("crashed with the code {:#x}", *status_) : tr("exited with status {}", int(*status_));
  }

  std::string describe_end() {
    for (const TimePoint deadline = now() + 200ms; !(has_exited() && errors_.ended) && now() < deadline;)
      loop().run_one_for(1ms);
    constexpr std::size_t kLongestErrorLine = 300;
    if (last_error_line_.empty()) return describe_status();
    return tr("{}: {}", describe_status(), printable(last_error_line_.substr(0, kLongestErrorLine)));
  }

  void end_job() {
    if (!child_.job) return;
    TerminateJobObject(child_.job.get(), 1);
    WaitForSingleObject(child_.process.get(), INFINITE);
    child_ = {};
  }

  ProcessOptions options_;
  Pipe input_{};
  Stream output_{Channel::Output};
  Stream errors_{Channel::Errors};
  std::string unsent_;
  std::string sending_;
  std::deque<OutputLine> lines_;
  std::size_t queued_bytes_ = 0;
  std::string last_error_line_;
  TimePoint last_poll_;
  TimePoint next_health_check_;
  Spawned child_;
  std::optional<DWORD> status_;
  bool closing_ = false;
};

std::shared_ptr<EventLoop> make_event_loop() { return std::make_shared<EventLoop>(); }

Result<Process> Process::start(const Launch& launch, ProcessOptions options) {
  const Result<std::string> path = find_program(launch.program);
  if (!path) return fail(path.error());
  if (std::error_code ignored; !launch.folder.empty() && !std::filesystem::is_directory(launch.folder, ignored))
    return fail("{}: not a folder", printable(launch.folder));
  if (!options.loop) options.loop = make_event_loop();
  auto state = std::make_unique<State>(std::move(options));
  return state->launch(launch, *path).map([&] { return Process(std::move(state)); });
}

Process::Process(std::unique_ptr<State> state) : state_(std::move(state)) {}
Process::Process(Process&&) noexcept = default;
Process& Process::operator=(Process&&) noexcept = default;
Process::~Process() = default;

void Process::send(std::string_view lines) { state_->send(lines); }
Result<std::optional<OutputLine>> Process::read_line(TimePoint deadline) { return state_->read_line(deadline); }
void Process::discard_lines() { state_->discard_lines(); }
void Process::finish(TimePoint deadline) { state_->finish(deadline); }

}  // namespace chuhe
