#pragma once

#include "common/cli/command_line.h"
#include "common/system/process.h"
#include "league/eleeye/ini.h"

// The two adapters between UCCI and Qianhong's protocol, and what they share.
namespace chuhe::league {

/// `invocation` is the path that the program was started by.
cli::Command qh2ucci_command(const std::string& invocation);
cli::Command ucci2qh_command(const std::string& invocation);

/// The first word is the program's path.
int run_adapter(cli::Command (*make_command)(const std::string& invocation), std::vector<std::string> words);

inline constexpr cli::Option kIniOption = {"ini", "FILE", "the settings, in place of the file beside this program"};
/// While an engine thinks, an adapter looks at its own input this often.
inline constexpr std::chrono::milliseconds kGlanceInterval{2};

/// The file that `--ini` names, or else the one of this name, in any letter case, beside the program or the link to it.
Result<IniFile> read_adapter_file(const cli::Arguments& arguments, std::string_view name,
                                  const std::string& invocation);

/// The program that a key names, with any arguments. It runs in its own folder, unless it was found on PATH.
Result<Launch> launch_of(const IniFile& file, std::string_view key);

/// Writes at once. If the host has gone, the end of the input tells so.
void tell_host(std::string_view lines);

}  // namespace chuhe::league
