#include "league/adapters/adapter.h"

#include <algorithm>
#include <filesystem>

#include "common/cli/output.h"
#include "common/client/settings.h"
#include "common/core/strings.h"
#include "common/system/paths.h"

namespace chuhe::league {
namespace {

std::string folder_of(const std::string& path) { return path_text(std::filesystem::path(path).parent_path()); }

bool file_exists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

/// As on Windows, a program's path may have spaces in it without quotes, and a backslash escapes nothing.
Result<Launch> split_command(const IniFile& file, std::string command) {
  std::ranges::replace(command, '\\', '/');
  if (!command.empty() && file_exists(file.resolve(command))) return Launch{command};
  const std::string head = command.substr(0, command.find(" -"));
  if (!head.empty() && file_exists(file.resolve(head))) command.replace(0, head.size(), client::shell_quoted(head));
  return client::parse_launch(command);
}

}  // namespace

int run_adapter(cli::Command (*make_command)(const std::string& invocation), std::vector<std::string> words) {
  if (words.empty()) words.emplace_back();
  for (std::string& word : words)
    if (word == "-info" || word == "-plugin") word.insert(0, "-");
  const cli::Command command = make_command(words.front());
  return cli::run(command, command.name, std::span(words).subspan(1));
}

Result<IniFile> read_adapter_file(const cli::Arguments& arguments, std::string_view name,
                                  const std::string& invocation) {
  if (arguments.value("ini") == "-") return fail("--ini: the standard input is the host's");
  if (arguments.has("ini")) return IniFile::read(*arguments.value("ini"));
  const std::string beside_link = resolve_from(folder_of(find_program(invocation).value_or("")), name);
  return IniFile::read(file_exists(beside_link) ? beside_link : resolve_from(folder_of(default_engine()), name));
}

Result<Launch> launch_of(const IniFile& file, std::string_view key) {
  const std::vector<IniFile::Entry> entries = file.all(key);
  if (entries.empty()) return fail("{}: {}= is missing", printable(file.path()), key);
  const auto locate = [&](const Launch& launch) -> Result<Launch> {
    const std::string nearby = file.resolve(launch.program);
    const bool on_path =
        launch.program.find('/') == std::string::npos && !file_exists(nearby) && find_program(launch.program);
    const Result<std::string> program = find_program(on_path ? launch.program : nearby);
    if (!program) return fail(program.error());
    return Launch{*program, launch.arguments, on_path ? file.resolve(".") : folder_of(*program)};
  };
  Result<Launch> launch = split_command(file, entries.back().value).and_then(locate);
  if (!launch) return fail("{}: {}: {}", file.place_of(entries.back()), key, launch.error().message);
  return launch;
}

void send_to_host(std::string_view lines) { std::ignore = cli::write_output("-", lines); }

}  // namespace chuhe::league
