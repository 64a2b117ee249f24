#include "common/system/process.h"

#include <csignal>
#include <cstring>
#include <deque>
#include <filesystem>
#include <mutex>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "common/core/files.h"
#include "common/core/line_splitter.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/system/posix/reaper.h"

namespace chuhe {

namespace asio = boost::asio;
namespace bp = boost::process::v2;
namespace fs = std::filesystem;
using namespace std::chrono_literals;
using boost::system::error_code;

class EventLoop {
 public:
  asio::io_context context{1};

 private:
  asio::executor_work_guard<asio::io_context::executor_type> keep_running_{context.get_executor()};
};

namespace {

constexpr std::size_t kMostQueuedBytes = 1 << 20;  // reading pauses above it
constexpr std::size_t kMostUnsentBytes = 16 << 20;
constexpr auto kHealthInterval = 50ms;

/// What the child does between `fork` and `exec`.
struct ChildSetup {
  const Launch& launch;
  const Reaper& reaper;

  error_code on_exec_setup(auto& /*launcher*/, const auto& /*path*/, const char* const*& /*words*/) const {
    setpgid(0, 0);
    reaper.watch(getpid());
    close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGPIPE, SIG_DFL);
    if (launch.niceness > 0) setpriority(PRIO_PROCESS, 0, launch.niceness);
    if (!launch.folder.empty() && chdir(launch.folder.c_str()) != 0) return {errno, boost::system::system_category()};
    return {};
  }
  /// Boost would call `exit`, which runs our destructors in the child.
  static void on_exec_error(auto& /*launcher*/, const auto& /*path*/, const char* const*& /*words*/,
                            const error_code& /*error*/) {
    _exit(127);
  }
};

void close_pipe(asio::posix::stream_descriptor& pipe) {
  error_code ignored;
  std::ignore = pipe.close(ignored);
}

}  // namespace

/// The running program and its three pipes.
class Process::State {
 public:
  explicit State(ProcessOptions options) : options_(std::move(options)) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  ~State() {  // NOLINT(bugprone-exception-escape): pending handlers would outlive us, so a fault here must be fatal
    end_group();
    closing_ = true;
    for (Descriptor* pipe : {&input_, &output_.pipe, &errors_.pipe}) close_pipe(*pipe);
    while (writing_ || output_.reading || errors_.reading) context().run_one();
  }

  Result<> launch(const Launch& launch, const std::string& path) {
    // Boost's own pipe must not be open while another thread forks.
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    const Reaper& reaper = Reaper::instance();
    Descriptor child_output(context());
    Descriptor child_errors(context());
    if (!connect(child_input_, input_) || !connect(output_.pipe, child_output) || !connect(errors_.pipe, child_errors))
      return fail(system_error(tr("a pipe")));
    input_.non_blocking(true);

    asio::io_context unshared;
    bp::default_process_launcher launcher;
    error_code error;
    launcher(
        unshared.get_executor(), error, path, launch.arguments,
        bp::process_stdio{child_input_.native_handle(), child_output.native_handle(), child_errors.native_handle()},
        ChildSetup{launch, reaper})
        .detach();
    group_ = launcher.pid;
    if (error) return fail("{}: {}", printable(launch.program), translate(error.message()));
    read_more(errors_);
    return {};
  }

  void send(std::string_view lines) {
    if (input_.is_open() && unsent_.size() < kMostUnsentBytes) {
      unsent_.append(lines).append(1, '\n');
      if (!writing_) write_more();
    }
    if (options_.log)
      for (const std::string_view line : split(lines, '\n')) options_.log(Channel::Input, line, now());
  }

  Result<std::optional<OutputLine>> read_line(TimePoint deadline) {
    while (lines_.empty()) {
      if (options_.interrupt != nullptr && *options_.interrupt) return fail("was interrupted");
      if (output_.ended) return fail("{}", describe_end());
      // Poll only once after the deadline, or a flood of output would never time out.
      if (last_poll_ > deadline) return std::nullopt;
      read_more(output_);
      last_poll_ = now();
      if (last_poll_ > deadline)
        poll();
      else
        context().run_one_for(std::min<Duration>(deadline - last_poll_, kHealthInterval));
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
    close_pipe(input_);
    while (!has_exited() && now() < deadline) {
      discard_lines();
      read_more(output_);
      context().run_one_for(1ms);
    }
    end_group();
  }

 private:
  using Descriptor = asio::posix::stream_descriptor;
  /// One of the two outputs of the program.
  struct Stream {
    Descriptor pipe;
    Channel channel;
    std::array<char, 1 << 14> block{};
    LineSplitter splitter{kLongestLine};
    bool reading = false;
    bool ended = false;
  };

  asio::io_context& context() { return options_.loop->context; }

  static bool connect(Descriptor& reader, Descriptor& writer) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    reader.assign(ends[0]);
    writer.assign(ends[1]);
    return true;
  }

  void poll() {
    for (int events = 0; events < 8 && context().poll_one() > 0;) ++events;
  }

  void write_more() {
    error_code error;
    unsent_.erase(0, input_.write_some(asio::buffer(unsent_), error));
    writing_ = !unsent_.empty() && (!error || error == asio::error::would_block);
    if (!writing_) return;
    input_.async_wait(Descriptor::wait_write, [this](const error_code& failure) {
      writing_ = false;
      if (!failure && !closing_) write_more();
    });
  }

  void read_more(Stream& stream) {
    if (stream.reading || stream.ended || closing_) return;
    stream.reading = true;
    stream.pipe.async_read_some(asio::buffer(stream.block), [this, &stream](const error_code& error, std::size_t size) {
      const TimePoint time = now();
      stream.reading = false;
      stream.ended = bool(error);
      if (closing_) return;
      for (std::string& line : stream.splitter.add({stream.block.data(), size})) take(stream, std::move(line), time);
      if (std::optional<std::string> last = stream.ended ? stream.splitter.finish() : std::nullopt)
        take(stream, std::move(*last), time);
      if (&stream == &errors_ || queued_bytes_ < kMostQueuedBytes) read_more(stream);
    });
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

  /// Leaves the zombie, which keeps the group's number from being given to another.
  bool has_exited() {
    if (group_ > 0 && exit_.si_pid == 0) waitid(P_PID, group_, &exit_, WEXITED | WNOHANG | WNOWAIT);
    return group_ <= 0 || exit_.si_pid != 0;
  }

  /// A child of the engine can keep the pipe open after the engine has gone.
  void check_health() {
    next_health_check_ = last_poll_ + kHealthInterval;
    if (!has_exited()) return;
    poll();
    output_.ended = output_.ended || lines_.empty();
  }

  std::string describe_end() {
    for (const TimePoint deadline = now() + 200ms; !(has_exited() && errors_.ended) && now() < deadline;)
      context().run_one_for(1ms);
    std::string text = tr("closed its output");
    if (exit_.si_pid != 0)
      text = exit_.si_code == CLD_EXITED
                 ? tr("exited with status {}", exit_.si_status)
                 : tr("was ended by signal {} ({})", exit_.si_status, strsignal(exit_.si_status));
    constexpr std::size_t kLongestErrorLine = 300;
    return last_error_line_.empty() ? text : text + ": " + printable(last_error_line_.substr(0, kLongestErrorLine));
  }

  void end_group() {
    if (group_ <= 0) return;
    kill(-group_, SIGKILL);
    kill(group_, SIGKILL);
    Reaper::instance().forget(group_);
    for (const pid_t whom : {group_, -group_})
      while (waitpid(whom, nullptr, 0) > 0 || errno == EINTR) {
      }
    group_ = -1;
  }

  ProcessOptions options_;
  Descriptor input_{context()};
  Descriptor child_input_{context()};  // while we hold it too, writing cannot raise SIGPIPE
  Stream output_{Descriptor(context()), Channel::Output};
  Stream errors_{Descriptor(context()), Channel::Errors};
  std::string unsent_;
  std::deque<OutputLine> lines_;
  std::size_t queued_bytes_ = 0;
  std::string last_error_line_;
  TimePoint last_poll_;
  TimePoint next_health_check_;
  pid_t group_ = -1;
  siginfo_t exit_{};
  bool writing_ = false;
  bool closing_ = false;
};

std::shared_ptr<EventLoop> make_event_loop() { return std::make_shared<EventLoop>(); }

Result<Process> Process::start(const Launch& launch, ProcessOptions options) {
  const Result<std::string> path = find_program(launch.program);
  if (!path) return fail(path.error());
  if (std::error_code ignored; !launch.folder.empty() && !fs::is_directory(launch.folder, ignored))
    return fail("{}: not a folder", printable(launch.folder));
  try {
    if (!options.loop) options.loop = make_event_loop();
    auto state = std::make_unique<State>(std::move(options));
    return state->launch(launch, *path).map([&] { return Process(std::move(state)); });
  } catch (const boost::system::system_error& error) {
    return fail("{}: {}", printable(launch.program), translate(error.code().message()));
  }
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
