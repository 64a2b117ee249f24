#pragma once

#include <span>

#include "common/protocol/host.h"
#include "common/system/process.h"

namespace chuhe::client {

/// How a Xiangqi FEN spells the horse and the elephant.
enum class PieceLetters : std::uint8_t { NB, HE };
/// The unit of the times that a UCCI engine is sent.
enum class ClockUnit : std::uint8_t { Milliseconds, Seconds };

/// `EngineSettings::scale` lies between this and its inverse.
inline constexpr double kLargestScale = 100;

/// How to start an engine and speak to it. `detect` works out what is not set.
struct EngineSettings {
  Launch launch;
  std::string name;
  std::optional<protocol::Protocol> protocol;  ///< by default UCI
  bool is_qianhong = false;                    ///< it is a Qianhong engine; that protocol cannot be detected
  std::optional<int> first_rank;               ///< of Xiangqi; by default 0
  std::optional<PieceLetters> letters;         ///< by default HE under XBoard, and else NB
  std::optional<ClockUnit> clock_unit;         ///< of UCCI; by default milliseconds if it offers `usemillisec`
  std::optional<std::string> variant;          ///< by default the game's name, if the engine offers it
  std::optional<double> scale;                 ///< turns its centipawns into ours; see scale.h
  std::vector<protocol::SetOption> options;    ///< the user's
  /// The tool's own. They are sent before `options`, and only if the engine declares them.
  std::vector<protocol::SetOption> default_options;
  std::vector<std::string> raw_lines;  ///< sent as they are, after the options
  bool ponder = false;
  bool answers_isready = true;  ///< ElephantEye's league never asks, so some UCCI engines do not
};

/// The keys that `apply_setting` takes.
inline constexpr std::string_view kEngineKeys[] = {"cmd",    "arg",     "dir",     "name",    "proto",
                                                   "base",   "letters", "clock",   "variant", "scale",
                                                   "ponder", "nice",    "isready", "init",    "option.NAME"};

/// Sets one key. Returns false if the key is not one of `kEngineKeys`, and fails if its value is wrong.
Result<bool> apply_setting(EngineSettings& settings, std::string_view key, std::string_view value);
/// The `KEY=VALUE` words from which `parse_engine` makes the same settings.
std::vector<std::string> to_words(const EngineSettings& settings);

/// The program's file name, made printable. It names an engine that does not name itself.
std::string program_name(const EngineSettings& settings);

/// Reads a program with its arguments, which are quoted as in a shell. The path of a file needs no quotes.
Result<Launch> parse_launch(std::string_view command);
/// Quotes a word for a shell or `parse_launch`, if it needs that.
std::string shell_quoted(std::string_view word);

/// The key of a word such as `depth=9`; empty for a command.
std::string_view key_of(std::string_view word);
/// Reads `true`, `false`, `on` or `off`.
Result<bool> parse_switch(std::string_view text);

/// Reads the values of a tool's `--engine`: a command, its arguments, and any `KEY=VALUE`. The default program is
/// `default_engine`. The settings ask for unscaled scores (see scale.h).
Result<EngineSettings> parse_engine(std::span<const std::string> words);

}  // namespace chuhe::client
