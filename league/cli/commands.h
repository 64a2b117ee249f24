#pragma once

#include "common/cli/shared_options.h"
#include "common/web/options.h"
#include "league/event/settings.h"

namespace chuhe::league {

/// Runs a command line, which lacks the program's name, and gives the exit status.
int run(std::span<const std::string> words);

/// Joins the words after an option such as `--engine` into one value, with NUL between them, which no argument can
/// contain.
std::vector<std::string> join_list_options(std::span<const std::string> words);
/// The words that followed an option such as `--engine`, from its value.
std::vector<std::string> words_of(std::string_view value);

inline constexpr cli::Option kOutputOption{"output", "FILE", "write to this file instead of the standard output", 'o'};

/// The one operand, which messages call `name`, in the user's language. Gives the first fault of the arguments, so call
/// it after reading them.
Result<std::string> only_operand(cli::Arguments& arguments, std::string_view name);

bool path_exists(const std::string& path);
/// Whether two paths lead to one file, which need not exist yet. `-` is never a file.
bool is_same_file(const std::string& a, const std::string& b);

cli::Command event_command(Format format);
cli::Command resume_command();
cli::Command eleeye_league_command();
cli::Command tune_command();
cli::Command report_command();
cli::Command games_command();
cli::Command review_command();
cli::Command export_command();
cli::Command merge_command();
cli::Command serve_command();
cli::Command probe_command();
cli::Command talk_command();
cli::Command suite_command();
cli::Command make_suite_command();

/// Refuses a new database whose name is that of another kind of file.
Result<> check_database_name(const std::string& path);

}  // namespace chuhe::league
