#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "engine/play/jobs/job_runner.h"
#include "engine/play/session/tab.h"

namespace chuhe::web_play {

/// A tab with a thread and an engine of its own. Any thread may use it. When its page falls silent, a
/// running clock stops at the time when the page was last heard from.
class TabHost {
 public:
  using TimePoint = std::chrono::steady_clock::time_point;

  TabHost(const PlayConfig& config, const EngineConfig& engine, Store& store);
  ~TabHost();

  /// These two give none once the tab is closed.
  std::optional<std::string> handle(Action action);
  /// If the page has the latest version already, this waits a little for a change. Without one, it is empty.
  std::optional<std::string> state_after(std::uint64_t version);

  std::string entry() const;
  bool is_closed() const;
  /// When the page last asked for anything. None before it has come.
  std::optional<TimePoint> last_seen() const;
  bool is_in_use() const;
  void close();

 private:
  void run(const EngineConfig& engine);
  void tick();
  std::chrono::steady_clock::duration silence() const;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Tab tab_;
  std::optional<TimePoint> last_seen_;
  bool closed_ = false;
  std::thread thread_;
};

}  // namespace chuhe::web_play
