#include "common/cli/command_line.h"

#include <algorithm>
#include <utility>

#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "common/cli/help/help.h"
#include "common/cli/help/manual.h"
#include "common/cli/nearest.h"
#include "common/cli/output.h"
#include "common/core/standard_streams.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/utf8.h"
#include "common/core/version.h"
#include "common/language/language.h"
#include "common/system/paths.h"

namespace chuhe::cli {
namespace {

namespace po = boost::program_options;

int report(std::string_view invocation, const Error& error, bool usage) {
  print_message(fmt::format("{}: {}", invocation, error.message));
  if (usage) print_message(tr("Try '{} --help'.", invocation));
  return kExitNothingDone;
}

int show(std::string_view invocation, std::string_view text) {
  const Result<> shown = write_output("-", text);
  return shown ? kExitDone : report(invocation, shown.error(), false);
}

int show_version(std::string_view invocation) {
  return show(invocation, fmt::format("{} (Chuhe) {}\n", split_words(invocation).front(), version()));
}

/// Answers `--manual`, `--completion` and `--messages`, which the build uses, in English.
template <class Definition>
std::optional<int> show_for_install(const Definition& program, std::span<const std::string> words) {
  if (words.size() == 1 && words[0] == "--manual") return show(program.name, manual_page(program));
  if (words.size() == 1 && words[0] == "--completion") return show(program.name, bash_completion(program));
  if (words.size() == 1 && words[0] == "--messages") return show(program.name, help_messages(program));
  return std::nullopt;
}

/// Sets the process's language, before anything can go wrong. Gives the words without `--lang` and its value.
Result<std::vector<std::string>> take_language(std::span<const std::string> words) {
  constexpr std::string_view kAttached = "--lang=";
  set_process_language(language_of_locale(user_locale()));
  std::vector<std::string> rest;
  auto word = words.begin();
  for (; word != words.end() && *word != "--"; ++word) {
    const bool attached = word->starts_with(kAttached);
    if (!attached && *word != "--lang") {
      rest.push_back(*word);
      continue;
    }
    if (!attached && ++word == words.end()) return fail("{} needs a value", "--lang");
    const Result<Language> language = parse_program_language(word->substr(attached ? kAttached.size() : 0));
    if (!language) return fail("--lang: {}", language.error().message);
    set_process_language(*language);
  }
  rest.insert(rest.end(), word, words.end());
  return rest;
}

std::string unknown_option_among(std::string_view given, std::span<const Option> options) {
  std::vector<std::string> names;
  for (const Option& option : options) names.push_back(fmt::format("--{}", option.name));
  return unknown_option(given.substr(0, given.find('=')), std::vector<std::string_view>(names.begin(), names.end()));
}

/// Does for paths what the shell of Windows leaves undone. No operand has another use for a backslash.
void prepare_windows_paths(std::span<const Option> options, Arguments::Values& values,
                           std::vector<std::string>& operands) {
  constexpr std::string_view kPathKinds[] = {"BOOK", "DB", "DIR", "FILE", "FOLDER", "NAME|FILE", "PATH"};
  for (const Option& option : options)
    if (const auto given = values.find(option.name);
        given != values.end() && std::ranges::count(kPathKinds, option.value) > 0)
      std::ranges::transform(given->second, given->second.begin(), with_slashes);
  for (const std::string& operand : std::exchange(operands, {}))
    std::ranges::move(expand_wildcards(with_slashes(operand)), std::back_inserter(operands));
}

int run_command(const Command& command, std::string_view invocation, std::span<const std::string> words) {
  Result<Arguments> arguments = parse_arguments(command, words);
  if (!arguments) return report(invocation, arguments.error(), true);
  if (arguments->has("help")) return show(invocation, help_text(command, invocation));
  if (arguments->has("version")) return show_version(invocation);
  try {
    const Result<int> status = command.run(*arguments);
    return status ? *status : report(invocation, status.error(), arguments->fault().has_value());
  } catch (const std::bad_alloc&) {
    return report(invocation, {tr("out of memory")}, false);
  } catch (const std::exception& error) {
    return report(invocation, {printable(error.what())}, false);
  }
}

int run_sub_command(const Program& program, std::span<const std::string> words) {
  if (words.empty()) {
    print_message(trim(help_text(program)));
    return kExitNothingDone;
  }
  if (words[0] == "--version") return show_version(program.name);
  const bool asks_help =
      words[0] == "--help" || words[0] == "-h" || words[0] == "help" || words[0] == "帮助" || words[0] == "幫助";
  if (asks_help && words.size() == 1) return show(program.name, help_text(program));
  const std::string& name = words[asks_help ? 1 : 0];
  std::vector<std::string_view> names;
  for (const Command& command : program.commands) {
    names.push_back(command.name);
    if (command.name != name) continue;
    const std::string invocation = fmt::format("{} {}", program.name, command.name);
    return asks_help ? show(invocation, help_text(command, invocation))
                     : run_command(command, invocation, words.subspan(1));
  }
  const std::optional<std::string_view> meant = nearest(name, names);
  return report(program.name,
                {meant ? tr("{} is not a command; did you mean {}?", in_quotes(name), *meant)
                       : tr("{} is not a command; choose one of {}", in_quotes(name), join(names, ", "))},
                true);
}

}  // namespace

std::span<const std::string> Arguments::values(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::span<const std::string>() : found->second;
}

std::optional<std::string> Arguments::value(std::string_view name) const {
  return values(name).empty() ? std::nullopt : std::optional(values(name).back());
}

std::optional<std::int64_t> Arguments::integer(std::string_view name, std::int64_t low, std::int64_t high) {
  return get(name, [&](std::string_view text) { return parse_integer(text, low, high); });
}

std::optional<double> Arguments::decimal(std::string_view name, double low, double high) {
  return get(name, [&](std::string_view text) { return parse_decimal(text, low, high); });
}

tl::unexpected<Error> Arguments::usage_error(std::string message) {
  refuse(std::move(message));
  return fail(*fault_);
}

void Arguments::refuse(std::string message) {
  if (!fault_) fault_ = Error{std::move(message)};
}

void Arguments::exclude(std::string_view name, std::initializer_list<std::string_view> others) {
  for (const std::string_view other : others)
    if (has(name) && has(other)) refuse(tr("--{} does not go with --{}", name, other));
}

Result<std::string> parse_text_argument(std::string_view text) {
  if (!is_well_formed_utf8(text))
    return fail("{} is not UTF-8; set the terminal or the script to UTF-8", in_quotes(text));
  return std::string(text);
}

Result<Arguments> parse_arguments(const Command& command, std::span<const std::string> words) {
  const std::vector<Option> options = with_standard_options(command.options);
  po::options_description description;
  for (const Option& option : options) {
    std::string names(option.name);
    if (!option.synonym.empty()) names.append(",").append(option.synonym);
    if (option.letter != 0) names += {',', option.letter};
    description.add_options()(names.c_str(), new po::untyped_value(option.value.empty()));
  }
  // An abbreviation that works today could become ambiguous with the next option.
  constexpr int kStyle = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  Arguments::Values values;
  std::vector<std::string> operands;
  try {
    const std::vector<std::string> list(words.begin(), words.end());
    const po::parsed_options parsed = po::command_line_parser(list).options(description).style(kStyle).run();
    for (const po::option& given : parsed.options) {
      std::vector<std::string>& target = given.position_key >= 0 ? operands : values[given.string_key];
      target.insert(target.end(), given.value.begin(), given.value.end());
    }
  } catch (const po::unknown_option& error) {
    return fail(Error{unknown_option_among(error.get_option_name(), options)});
  } catch (const po::invalid_syntax& error) {
    const std::string name = printable(error.get_option_name());
    if (error.kind() == po::invalid_syntax::extra_parameter) return fail("{} takes no value", name);
    return fail("{} needs a value", name);
  } catch (const po::error& error) {
    return fail("the command line cannot be read: {}", printable(error.what()));
  }
  for (const Option& option : options)
    if (const auto found = values.find(option.name);
        found != values.end() && found->second.size() > 1 && !option.repeats)
      return fail("--{} is given more than once", option.name);
  if (command.operands.empty() && !operands.empty()) return fail("{} is not an option", in_quotes(operands.front()));
  if (kOnWindows) prepare_windows_paths(options, values, operands);
  return Arguments(std::move(values), std::move(operands));
}

int run(const Command& command, std::string_view invocation, std::span<const std::string> words) {
  reserve_standard_streams();
  if (invocation == command.name)
    if (const std::optional<int> status = show_for_install(command, words)) return *status;
  const Result<std::vector<std::string>> rest = take_language(words);
  return rest ? run_command(command, invocation, *rest) : report(invocation, rest.error(), true);
}

int run(const Program& program, std::span<const std::string> words) {
  reserve_standard_streams();
  if (const std::optional<int> status = show_for_install(program, words)) return *status;
  const Result<std::vector<std::string>> rest = take_language(words);
  return rest ? run_sub_command(program, *rest) : report(program.name, rest.error(), true);
}

}  // namespace chuhe::cli
