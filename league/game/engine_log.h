#pragma once

#include <mutex>

#include "common/core/files.h"
#include "common/system/process.h"

namespace chuhe::league {

/// `   1.234567 LABEL > text`, with the seconds since `origin`. `>` goes to the engine, `<` comes from it, and `!` is
/// its standard error.
std::string log_line(TimePoint origin, TimePoint time, std::string_view label, Channel channel, std::string_view text);

/// The file of `--log`, which gets the whole dialogue with the engines.
class EngineLog {
 public:
  /// Appends to the file.
  static Result<std::unique_ptr<EngineLog>> open(const std::string& path);
  /// The first write error, if any.
  Result<> status();

  /// Holds one thread's lines until it flushes them, so that no clock runs while the disk is written.
  class Buffer {
   public:
    /// With null, nothing is logged.
    explicit Buffer(EngineLog* engine_log) : engine_log_(engine_log) {}
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { flush(); }

    /// The buffer must outlive the engine that logs to it.
    decltype(ProcessOptions::log) logger(std::string engine);
    /// Labels the following lines with a game's number, which counts from 1.
    void set_game(std::int64_t number) { game_ = number; }
    void flush();

   private:
    EngineLog* engine_log_;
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
