#include "league/cli/commands.h"

#include <filesystem>

#include "common/cli/inputs.h"
#include "common/cli/output_name.h"
#include "common/core/strings.h"
#include "league/fastchess/command.h"

namespace chuhe::league {
namespace {

constexpr std::string_view kListOptions[] = {"--engine", "--each", "--sprt", "--resign", "--draw"};

}  // namespace

std::vector<std::string> join_list_options(std::span<const std::string> words) {
  // These take the name of an engine, not its settings.
  if (!words.empty() && (words[0] == "games" || words[0] == "review" || words[0] == "export"))
    return {words.begin(), words.end()};
  const bool has_operands = !words.empty() && (words[0] == "suite" ||
                                               (words[0] == "resume" && words.size() > 1 && words[1].starts_with('-')));
  std::vector<std::string> joined;
  for (std::size_t next = 0; next < words.size();) {
    const std::string& word = words[next++];
    const std::string_view option = std::string_view(word).substr(0, word.find('='));
    if (std::ranges::find(kListOptions, option) == std::end(kListOptions)) {
      joined.push_back(word);
      continue;
    }
    std::string list = '\0' + word.substr(std::min(option.size() + 1, word.size()));
    while (next < words.size() && !words[next].starts_with('-') &&
           (!has_operands || list.size() == 1 || !client::key_of(words[next]).empty()))
      list += '\0' + words[next++];
    joined.emplace_back(option);
    joined.push_back(std::move(list));
  }
  return joined;
}

std::vector<std::string> words_of(std::string_view value) {
  std::vector<std::string> words;
  for (const std::string_view word : split(value, '\0'))
    if (!word.empty()) words.emplace_back(word);
  return words;
}

Result<std::string> only_operand(cli::Arguments& arguments, std::string_view name) {
  if (arguments.operands().size() != 1) arguments.refuse(tr("give one {}, not {}", name, arguments.operands().size()));
  if (arguments.fault()) return fail(*arguments.fault());
  return arguments.operands().front();
}

bool path_exists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

Result<> check_database_name(const std::string& path) {
  return path_exists(path) ? Result<>() : cli::check_output_name(path, {".db", ".db3", ".sqlite", ".sqlite3"});
}

bool is_same_file(const std::string& a, const std::string& b) {
  if (a == "-" || b == "-" || a.empty() || b.empty()) return false;
  if (const auto file = cli::identify(a)) return file == cli::identify(b);
  return std::filesystem::absolute(a).lexically_normal() == std::filesystem::absolute(b).lexically_normal();
}

int run(std::span<const std::string> words) {
  if (const std::optional<int> status = fastchess::run_if_meant(words)) return *status;
  const cli::Program program{
      .name = "league",
      .summary = "Matches and tournaments between engines.",
      .description =
          "Referees Xiangqi or chess between UCCI, UCI and XBoard engines, and keeps every game in a database.",
      .commands = {event_command(Format::Match), event_command(Format::Gauntlet), event_command(Format::RoundRobin),
                   resume_command(), fastchess::help_command(), eleeye_league_command(), tune_command(),
                   report_command(), games_command(), review_command(), export_command(), merge_command(),
                   serve_command(), probe_command(), talk_command(), suite_command(), make_suite_command()}};
  return cli::run(program, join_list_options(words));
}

}  // namespace chuhe::league
