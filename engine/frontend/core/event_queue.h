#pragma once

#include "engine/frontend/core/inbox.h"

namespace chuhe::engine {

/// Reads an inbox, and lets a front end hold events back until its search has ended. Their order is kept.
class EventQueue {
 public:
  explicit EventQueue(Inbox& inbox) : inbox_(inbox) {}

  Inbox& inbox() { return inbox_; }

  Event next() {
    if (released_.empty()) return inbox_.wait();
    Event event = std::move(released_.front());
    released_.pop_front();
    return event;
  }
  /// Whether released events are still to come.
  bool has_backlog() const { return !released_.empty(); }

  void hold(Event event) { held_.push_back(std::move(event)); }
  const std::deque<Event>& held() const { return held_; }
  /// Whether so many events are held that the search should end. It limits the memory that a host can fill.
  bool is_full() const { return held_.size() >= kMaxHeld; }

  /// Makes the held events come next. Their time becomes now, so that a search that had to wait gets its full time.
  void release() {
    for (; !held_.empty(); held_.pop_back()) released_.push_front(std::move(held_.back()));
    for (Event& event : released_) event.time = now();
  }

 private:
  static constexpr std::size_t kMaxHeld = 1000;

  Inbox& inbox_;
  std::deque<Event> held_;
  std::deque<Event> released_;
};

}  // namespace chuhe::engine
