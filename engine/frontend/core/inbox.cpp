#include "engine/frontend/core/inbox.h"

#include <thread>

#include "common/core/line_splitter.h"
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

void read_lines(Inbox& inbox) {
  const auto post_line = [&](const std::string& line, bool next_follows) {
    if (line.size() > kMaxLineBytes)
      inbox.post({Event::Kind::OverlongLine}, next_follows);
    else
      inbox.post({Event::Kind::Line, with_plain_spaces(line)}, next_follows);
  };
  LineSplitter splitter(kMaxLineBytes + 1);
  for (std::string block; !(block = read_standard_input()).empty();) {
    const std::vector<std::string> lines = splitter.add(block);
    for (const std::string& line : lines) post_line(line, &line != &lines.back());
  }
  if (const std::optional<std::string> last = splitter.finish()) post_line(*last, true);
  inbox.post({Event::Kind::EndOfInput});
}

}  // namespace

std::shared_ptr<Inbox> Inbox::of_standard_input() {
  auto inbox = std::make_shared<Inbox>();
  std::thread([inbox] { read_lines(*inbox); }).detach();
  return inbox;
}

void Inbox::post(Event event, bool next_follows) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return input_.size() < kMaxUnreadLines; });
  input_.push_back(std::move(event));
  if (next_follows && input_.size() < kMaxUnreadLines) return;
  lock.unlock();  // or the front end would wake only to wait for it
  changed_.notify_all();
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
  changed_.wait(lock, [&] { return search_done_ || !input_.empty(); });
  if (std::exchange(search_done_, false)) return {Event::Kind::SearchDone};
  Event event = input_.front();
  if (event.kind != Event::Kind::EndOfInput) input_.pop_front();
  changed_.notify_all();
  return event;
}

}  // namespace chuhe::engine
