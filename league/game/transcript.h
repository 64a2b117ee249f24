#pragma once

#include <mutex>

#include "common/core/files.h"
#include "common/system/process.h"

namespace chuhe::league {

/// `   1.234567 LABEL > text`, with the seconds since `origin`. `>` goes to the engine, `<` comes from it, and `!` is
/// its standard error.
std::string transcript_line(TimePoint origin, TimePoint time, std::string_view label, Channel channel,
                            std::string_view text);

/// A log of all that engines are told and say.
class Transcript {
 public:
  /// Appends to the file.
  static Result<std::unique_ptr<Transcript>> open(const std::string& path);
  /// The first fault in writing.
  Result<> status();

  /// Holds one thread's lines until it flushes them, so that no clock runs while the disk is written.
  class Buffer {
   public:
    /// Null keeps no log.
    explicit Buffer(Transcript* transcript) : transcript_(transcript) {}
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { flush(); }

    /// The buffer must outlive the engine that logs to it.
    decltype(ProcessOptions::log) logger(std::string engine);
    /// For the lines from now on, counting from 1.
    void set_game(std::int64_t number) { game_ = number; }
    void flush();

   private:
    Transcript* transcript_;
    std::string text_;
    std::int64_t game_ = 0;
    std::size_t dropped_ = 0;
  };

 private:
  std::string path_;
  FileHandle file_;
  TimePoint origin_ = now();
  std::mutex mutex_;
  std::optional<Error> fault_;
};

}  // namespace chuhe::league
