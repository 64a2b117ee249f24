#pragma once

#include "common/cli/command_line.h"
#include "common/system/process.h"
#include "league/eleeye/ini.h"

// The two adapters between UCCI and Qianhong's protocol, and what they share.
namespace chuhe::league {

/// `invocation` is the path that the program was started by.
cli::Command qh2ucci_command(const std::string& invocation);
cli::Command ucci2qh_command(const std::string& invocation);

/// Runs an adapter's command line, whose first word is the program's path, and returns the exit status.
int run_adapter(cli::Command (*make_command)(const std::string& invocation), std::vector<std::string> words);

inline constexpr cli::Option kIniOption = {"ini", "FILE",
                                           "read the settings from this file, not the one beside this program"};
/// While an engine thinks, an adapter checks its own input this often.
inline constexpr std::chrono::milliseconds kInputPollInterval{2};

/// The file that `--ini` names, or else the one of this name, in any letter case, beside the program or the link to it.
Result<IniFile> read_adapter_file(const cli::Arguments& arguments, std::string_view name,
                                  const std::string& invocation);

/// The program that a key names, with any arguments. It runs in its own folder, unless it was found on PATH.
Result<Launch> launch_of(const IniFile& file, std::string_view key);

/// Writes and flushes. Errors are ignored, since a host that has gone also closes the input.
void send_to_host(std::string_view lines);

}  // namespace chuhe::league
