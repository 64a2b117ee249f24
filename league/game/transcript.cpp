#include "league/game/transcript.h"

#include "common/core/strings.h"

namespace chuhe::league {
namespace {

constexpr std::size_t kMostBytesPerMove = 1 << 20;

}  // namespace

std::string transcript_line(TimePoint origin, TimePoint time, std::string_view label, Channel channel,
                            std::string_view text) {
  return fmt::format("{:11.6f} {}{}{} {}\n", std::chrono::duration<double>(time - origin).count(), label,
                     label.empty() ? "" : " ", "><!"[int(channel)], printable(text));
}

Result<std::unique_ptr<Transcript>> Transcript::open(const std::string& path) {
  return open_file(path, "abe").map([&](FileHandle file) {
    auto transcript = std::make_unique<Transcript>();
    transcript->path_ = path;
    transcript->file_ = std::move(file);
    return transcript;
  });
}

Result<> Transcript::status() {
  const std::scoped_lock lock(mutex_);
  return fault_ ? Result<>(fail(*fault_)) : Result<>();
}

decltype(ProcessOptions::log) Transcript::Buffer::logger(std::string engine) {
  if (transcript_ == nullptr) return {};
  return [this, engine = std::move(engine)](Channel channel, std::string_view line, TimePoint time) {
    const bool is_vital = channel == Channel::Input || line.starts_with("bestmove") || line.starts_with("move ");
    if (text_.size() > (is_vital ? 2 : 1) * kMostBytesPerMove)
      ++dropped_;
    else
      text_ += transcript_line(transcript_->origin_, time, fmt::format("#{} {}", game_, engine), channel, line);
  };
}

void Transcript::Buffer::flush() {
  if (dropped_ > 0) text_ += fmt::format("#{}: {} lines of a flood are left out\n", game_, std::exchange(dropped_, 0));
  if (text_.empty()) return;
  const std::scoped_lock lock(transcript_->mutex_);
  std::FILE* const file = transcript_->file_.get();
  if ((std::fwrite(text_.data(), 1, text_.size(), file) != text_.size() || std::fflush(file) != 0) &&
      !transcript_->fault_)
    transcript_->fault_ = system_error(transcript_->path_);
  text_.clear();
}

}  // namespace chuhe::league
