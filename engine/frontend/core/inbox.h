#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "common/core/line_splitter.h"
#include "engine/search/limits.h"

namespace chuhe::engine {

inline constexpr std::size_t kMaxLineBytes = 1 << 20;

/// A line of input, the end of input, or the end of a search.
struct Event {
  enum class Kind : std::uint8_t { Line, OverlongLine, EndOfInput, SearchDone };

  Kind kind = Kind::Line;
  std::string line;
  Instant time = now();  ///< of arrival: a host's clock runs from here
};

/// The thread-safe queue on which a front end waits for its next event.
class Inbox {
 public:
  /// An inbox that is filled from standard input, by a thread that lasts as long as the process.
  static std::shared_ptr<Inbox> of_standard_input();

  /// While this is off, the thread rests and `wait` reads for itself, which saves a switch of threads for each command.
  /// It must be on while another thread searches, since nothing interrupts a read.
  void set_reads_ahead(bool on);
  void set_search_done(bool done);
  /// `EndOfInput` comes last, and is then returned every time.
  Event wait();
  /// Waits until the search ends or the time is up, and leaves all events in the queue.
  void wait_for_search(Milliseconds longest);

 private:
  void read_ahead();
  /// Queues the lines of the next block of input. The lock is released while it waits for that.
  void read_block(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable changed_;   // wakes the front end
  std::condition_variable may_read_;  // wakes the thread
  LineSplitter splitter_{kMaxLineBytes + 1};
  std::deque<Event> input_;
  bool reads_ahead_ = true;
  bool is_reading_ = false;
  bool search_done_ = false;
};

}  // namespace chuhe::engine
