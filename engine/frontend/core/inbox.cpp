#include "engine/frontend/core/inbox.h"

#include <thread>

#include "common/core/strings.h"
#include "common/core/system.h"

namespace chuhe::engine {
namespace {

constexpr std::size_t kMaxUnreadLines = 32;

/// Commands that were copied from a web page have no-break spaces. In a GBK path, the same bytes are a character.
std::string with_plain_spaces(std::string line) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  if (line.find(kNoBreakSpace) == std::string::npos || printable(line) != line) return line;
  std::string plain;
  for (const char c : line) {
    plain += c;
    if (plain.ends_with(kNoBreakSpace)) plain.replace(plain.size() - kNoBreakSpace.size(), kNoBreakSpace.size(), " ");
  }
  return plain;
}

Event event_of(std::string line) {
  if (line.size() > kMaxLineBytes) return {Event::Kind::OverlongLine};
  return {Event::Kind::Line, with_plain_spaces(std::move(line))};
}

}  // namespace

std::shared_ptr<Inbox> Inbox::of_standard_input() {
  auto inbox = std::make_shared<Inbox>();
  std::thread([inbox] { inbox->read_ahead(); }).detach();
  return inbox;
}

void Inbox::read_ahead() {
  for (;;) {
    std::unique_lock lock(mutex_);
    may_read_.wait(lock, [&] { return reads_ahead_ && input_.size() < kMaxUnreadLines; });
    if (!input_.empty() && input_.back().kind == Event::Kind::EndOfInput) return;
    read_block(lock);
    lock.unlock();  // or the front end would wake only to wait for it
    changed_.notify_all();
  }
}

void Inbox::read_block(std::unique_lock<std::mutex>& lock) {
  is_reading_ = true;
  lock.unlock();
  const std::string block = read_standard_input();
  lock.lock();
  is_reading_ = false;
  for (std::string& line : splitter_.add(block)) input_.push_back(event_of(std::move(line)));
  if (!block.empty()) return;
  if (std::optional<std::string> last = splitter_.finish()) input_.push_back(event_of(std::move(*last)));
  input_.push_back({Event::Kind::EndOfInput});
}

void Inbox::set_reads_ahead(bool on) {
  const std::lock_guard lock(mutex_);
  reads_ahead_ = on;
  if (on) may_read_.notify_one();
}

void Inbox::set_search_done(bool done) {
  const std::lock_guard lock(mutex_);
  search_done_ = done;
  changed_.notify_all();
}

void Inbox::wait_for_search(Milliseconds longest) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, longest, [&] { return search_done_; });
}

Event Inbox::wait() {
  std::unique_lock lock(mutex_);
  while (!search_done_ && input_.empty()) {
    if (reads_ahead_ || is_reading_)
      changed_.wait(lock);
    else
      read_block(lock);
  }
  if (std::exchange(search_done_, false)) return {Event::Kind::SearchDone};
  Event event = input_.front();
  if (event.kind != Event::Kind::EndOfInput) input_.pop_front();
  if (reads_ahead_) may_read_.notify_one();
  return event;
}

}  // namespace chuhe::engine
