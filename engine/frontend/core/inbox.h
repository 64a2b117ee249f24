#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "engine/search/limits.h"

namespace chuhe::engine {

inline constexpr std::size_t kLongestLine = 1 << 20;

struct Event {
  enum class Kind : std::uint8_t { Line, OverlongLine, EndOfInput, SearchDone };

  Kind kind = Kind::Line;
  std::string line;
  Instant time = now();  ///< of arrival: a host's clock runs from here
};

/// Where a front end waits for whatever comes next, a line of input or the end of its search.
class Inbox {
 public:
  /// An inbox that a thread of its own fills from standard input, for as long as the process lives.
  static std::shared_ptr<Inbox> of_standard_input();

  /// Waits while many lines are unread. EndOfInput is the last, and is then given for ever.
  void post(Event event);
  void set_search_done(bool done);
  Event wait();
  /// Takes no event.
  void wait_for_search(Milliseconds longest);

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Event> input_;
  bool search_done_ = false;
};

}  // namespace chuhe::engine
