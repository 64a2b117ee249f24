#include "league/game/engine_log.h"

#include "common/core/strings.h"

namespace chuhe::league {
namespace {

constexpr std::size_t kMostBytesPerMove = 1 << 20;

}  // namespace

std::string log_line(TimePoint origin, TimePoint time, std::string_view label, Channel channel, std::string_view text) {
  return fmt::format("{:11.6f} {}{}{} {}\n", std::chrono::duration<double>(time - origin).count(), label,
                     label.empty() ? "" : " ", "><!"[int(channel)], printable(text));
}

Result<std::unique_ptr<EngineLog>> EngineLog::open(const std::string& path) {
  return open_file(path, "abe").map([&](FileHandle file) {
    auto engine_log = std::make_unique<EngineLog>();
    engine_log->path_ = path;
    engine_log->file_ = std::move(file);
    return engine_log;
  });
}

Result<> EngineLog::status() {
  const std::scoped_lock lock(mutex_);
  return fault_ ? Result<>(fail(*fault_)) : Result<>();
}

decltype(ProcessOptions::log) EngineLog::Buffer::logger(std::string engine) {
  if (engine_log_ == nullptr) return {};
  return [this, engine = std::move(engine)](Channel channel, std::string_view line, TimePoint time) {
    const bool is_vital = channel == Channel::Input || line.starts_with("bestmove") || line.starts_with("move ");
    if (text_.size() > (is_vital ? 2 : 1) * kMostBytesPerMove)
      ++dropped_;
    else
      text_ += log_line(engine_log_->origin_, time, fmt::format("#{} {}", game_, engine), channel, line);
  };
}

void EngineLog::Buffer::flush() {
  if (dropped_ > 0) text_ += fmt::format("#{}: {} lines of a flood are left out\n", game_, std::exchange(dropped_, 0));
  if (text_.empty()) return;
  const std::scoped_lock lock(engine_log_->mutex_);
  std::FILE* const file = engine_log_->file_.get();
  if ((std::fwrite(text_.data(), 1, text_.size(), file) != text_.size() || std::fflush(file) != 0) &&
      !engine_log_->fault_)
    engine_log_->fault_ = system_error(engine_log_->path_);
  text_.clear();
}

}  // namespace chuhe::league
