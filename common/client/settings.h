#pragma once

#include <span>

#include "common/protocol/host.h"
#include "common/system/process.h"

namespace chuhe::client {

/// How a Xiangqi FEN spells the horse and the elephant.
enum class PieceLetters : std::uint8_t { NB, HE };
enum class ClockUnit : std::uint8_t { Milliseconds, Seconds };

/// A scale lies between this and its inverse.
inline constexpr double kLargestScale = 100;

/// How to start an engine and speak to it. `detect` works out what is not set.
struct EngineSettings {
  Launch launch;
  std::string name;
  std::optional<protocol::Protocol> protocol;  ///< by default UCI
  bool is_plugin = false;               ///< it speaks Qianhong's protocol instead, which has no handshake to detect
  std::optional<int> first_rank;        ///< of Xiangqi; by default 0
  std::optional<PieceLetters> letters;  ///< by default HE under XBoard, and else NB
  std::optional<ClockUnit> clock_unit;  ///< of UCCI; by default milliseconds if it offers `usemillisec`
  std::optional<std::string> variant;   ///< by default the game's name, if the engine offers it
  std::optional<double> scale;          ///< turns its centipawns into ours; see scale.h
  std::vector<protocol::SetOption> options;
  std::vector<std::string> raw_lines;  ///< sent as they are, after the options
  bool ponder = false;
  bool answers_isready = true;  ///< ElephantEye's league never asks, so some UCCI engines do not
};

/// The keys that `apply_setting` takes.
inline constexpr std::string_view kEngineKeys[] = {"cmd",    "arg",     "dir",     "name",    "proto",
                                                   "base",   "letters", "clock",   "variant", "scale",
                                                   "ponder", "nice",    "isready", "init",    "option.NAME"};

/// Sets one key. False if it is not an engine's key.
Result<bool> apply_setting(EngineSettings& settings, std::string_view key, std::string_view value);
/// As `KEY=VALUE` words that give the same settings again.
std::vector<std::string> to_words(const EngineSettings& settings);

/// Reads a program with its arguments, which are quoted as in a shell. The path of a file needs no quotes.
Result<Launch> parse_launch(std::string_view command);
/// Quotes a word for a shell or `parse_launch`, if it needs that.
std::string shell_quoted(std::string_view word);

/// The key of a word such as `depth=9`; empty for a command.
std::string_view key_of(std::string_view word);
Result<bool> parse_switch(std::string_view text);

/// Reads the values of a tool's `--engine`: a command, its arguments, and any `KEY=VALUE`. The default program is
/// `default_engine`.
Result<EngineSettings> parse_engine(std::span<const std::string> words);

}  // namespace chuhe::client
