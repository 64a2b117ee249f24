#include "engine/play/server/tab_host.h"

namespace chuhe::web_play {
namespace {

constexpr std::chrono::milliseconds kTickInterval{100};
/// Short, so that a page that has gone is soon noticed.
constexpr std::chrono::seconds kLongestWait{2};
/// A page that is visible asks more often than this.
constexpr std::chrono::seconds kLongestPause{4};
/// A page that is silent for this long has died, or its phone is asleep.
constexpr std::chrono::seconds kLongestSilence{10};

}  // namespace

TabHost::TabHost(const PlayConfig& config, const EngineConfig& engine, Store& store)
    : tab_(config, store), thread_([this, engine] { run(engine); }) {}

TabHost::~TabHost() {
  close();
  thread_.join();
}

std::optional<std::string> TabHost::handle(Action action) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return std::nullopt;
  const bool is_from_page = action.parameters.contains("tab");
  std::string reply = tab_.handle(std::move(action));
  if (is_from_page) last_seen_ = std::chrono::steady_clock::now();
  changed_.notify_all();
  return reply;
}

std::optional<std::string> TabHost::state_after(std::uint64_t version) {
  std::unique_lock lock(mutex_);
  last_seen_ = std::chrono::steady_clock::now();
  const bool has_news = changed_.wait_for(lock, kLongestWait, [&] { return closed_ || tab_.version() != version; });
  if (closed_) return std::nullopt;
  return has_news ? tab_.state() : "";
}

std::string TabHost::entry() const {
  const std::scoped_lock lock(mutex_);
  return closed_ ? "" : tab_.entry();
}

bool TabHost::is_closed() const {
  const std::scoped_lock lock(mutex_);
  return closed_;
}

std::optional<TabHost::TimePoint> TabHost::last_seen() const {
  const std::scoped_lock lock(mutex_);
  return last_seen_;
}

bool TabHost::is_in_use() const {
  const std::scoped_lock lock(mutex_);
  return last_seen_ && silence() < kLongestPause;
}

void TabHost::close() {
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(closed_, true)) {
    if (silence() > kLongestPause) tab_.pause(*last_seen_);
    tab_.close();
  }
  changed_.notify_all();
}

/// The caller holds the mutex, here and below.
std::chrono::steady_clock::duration TabHost::silence() const {
  const TimePoint now = std::chrono::steady_clock::now();
  return now - last_seen_.value_or(now);
}

void TabHost::tick() {
  // While it is in doubt whether anyone is there, no flag falls.
  if (closed_ || (silence() > kLongestPause && silence() < kLongestSilence)) return;
  const std::uint64_t before = tab_.version();
  if (silence() >= kLongestSilence) tab_.pause(*last_seen_);
  tab_.tick();
  if (tab_.version() != before) changed_.notify_all();
}

void TabHost::run(const EngineConfig& engine) {
  JobRunner runner(engine);
  std::unique_lock lock(mutex_);
  for (tick(); !closed_; tick()) {
    if (tab_.job_number() == 0) {
      changed_.wait_for(lock, kTickInterval);
      continue;
    }
    const Job job = tab_.job();
    const LanguageScope scope(tab_.language());
    lock.unlock();
    const auto is_wanted = [&] {
      const std::scoped_lock again(mutex_);
      tick();
      return !closed_ && tab_.job_number() == job.number;
    };
    const auto report = [&](const Report& news) {
      const std::scoped_lock again(mutex_);
      if (!closed_) tab_.report(news);
      changed_.notify_all();
    };
    runner.run(job, {is_wanted, report});
    lock.lock();
  }
}

}  // namespace chuhe::web_play
