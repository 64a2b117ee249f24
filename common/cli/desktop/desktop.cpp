#include "common/cli/desktop/desktop.h"

#include <algorithm>

#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/system/console.h"
#include "common/system/paths.h"

namespace chuhe::cli {
namespace {

/// Whether `name` is `stem` and `ending`, with or without a number such as `-07` between them.
bool is_named(std::string_view name, std::string_view stem, std::string_view ending) {
  if (name.size() < stem.size() + ending.size() || !name.starts_with(stem) || !name.ends_with(ending)) return false;
  const std::string_view number = name.substr(stem.size(), name.size() - stem.size() - ending.size());
  return number.empty() || (ending == ".png" && number[0] == '-' && std::ranges::all_of(number.substr(1), is_digit));
}

/// Runs every job, and gives the status for them all.
int run_jobs(std::span<const Words> jobs, const std::function<int(std::span<const std::string>)>& run) {
  bool all_done = true;
  bool any_done = false;
  for (const Words& job : jobs) {
    const int status = run(job);
    all_done = all_done && status == kExitDone;
    any_done = any_done || status < kExitNothingDone;
    if (const auto option = std::ranges::find(job, "-o"); option != job.end() && file_exists(option[1]))
      print_message(tr("The result is in {}", printable(option[1])));
  }
  return all_done ? kExitDone : any_done ? kExitSomeRejected : kExitNothingDone;
}

}  // namespace

std::string FreeNames::beside(const std::string& input, std::string_view ending) {
  const std::size_t name_start = input.rfind('/') + 1;
  const std::string folder = input.substr(0, name_start);
  std::string stem = input.substr(name_start);
  if (const std::size_t dot = stem.rfind('.'); dot != std::string::npos && dot > 0 && !is_folder(input))
    stem.resize(dot);

  // Case is ignored, as Windows does.
  std::vector<std::string> present;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end; entry != end;
       entry.increment(error))
    present.push_back(to_lower(folder + entry->path().filename().string()));
  const std::string lower_ending = to_lower(ending.substr(0, ending.find('/')));
  for (int copy = 1;; ++copy) {
    const std::string start = folder + (copy == 1 ? stem : fmt::format("{} ({})", stem, copy));
    const std::string lower = to_lower(start);
    const std::string whole = lower + lower_ending;
    // Either of two outputs may turn out to be numbered.
    const auto clashes = [&](std::string_view path) { return is_named(path, lower, lower_ending); };
    const auto may_clash = [&](std::string_view path) {
      return clashes(path) || (path.ends_with(lower_ending) &&
                               is_named(whole, path.substr(0, path.size() - lower_ending.size()), lower_ending));
    };
    if (std::ranges::any_of(present, clashes) || std::ranges::any_of(given_, may_clash)) continue;
    given_.push_back(whole);
    return start + std::string(ending);
  }
}

bool can_be_drop(std::span<const std::string> words) {
  return std::ranges::all_of(words,
                             [](const std::string& word) { return is_absolute_path(word) && file_exists(word); });
}

std::string started_as(int argc, char** argv) {
  const std::string path = with_slashes(program_arguments(argc, argv).front());
  const std::string file = to_lower(path.substr(path.rfind('/') + 1));
  return file.substr(0, file.find('.'));
}

int run_main(int argc, char** argv, const std::function<int(std::span<const std::string>)>& run,
             const Desktop& desktop) {
  prepare_standard_streams();
  Words words = program_arguments(argc, argv);
  words.erase(words.begin());
  if (!has_own_terminal() || !can_be_drop(words)) return run(words);

  std::ranges::transform(words, words.begin(), with_slashes);
  const std::vector<Words> jobs = desktop.jobs ? desktop.jobs(words) : std::vector<Words>();
  const int status = jobs.empty() ? run(Words{"--help"}) : run_jobs(jobs, run);
  if (jobs.empty())
    print_message('\n' +
                  tr("This program takes typed commands. The guide in its folder says how to give them, and which "
                     "files can be dropped on it."));
  if (jobs.empty() || status != kExitDone || !desktop.closes_window) {
    print_message('\n' + tr("Press any key to close this window."));
    wait_for_key();
  }
  return status;
}

}  // namespace chuhe::cli
