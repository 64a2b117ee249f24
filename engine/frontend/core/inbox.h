#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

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
  /// An inbox that a thread of its own fills from standard input, for as long as the process lives.
  static std::shared_ptr<Inbox> of_standard_input();

  /// Blocks while the queue is full. `EndOfInput` comes last, and `wait` then returns it every time.
  /// If the next event follows at once, the front end is woken only for that.
  void post(Event event, bool next_follows = false);
  void set_search_done(bool done);
  Event wait();
  /// Waits until the search ends or the time is up, and leaves all events in the queue.
  void wait_for_search(Milliseconds longest);

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Event> input_;
  bool search_done_ = false;
};

}  // namespace chuhe::engine
