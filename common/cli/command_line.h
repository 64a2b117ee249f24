#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/result.h"

// Command lines as data: one definition gives the parser, `--help` and the manual page.
namespace chuhe::cli {

/// The definition of a command-line option.
struct Option {
  std::string_view name;   ///< without the dashes
  std::string_view value;  ///< what help calls its value, such as FILE; empty for a switch
  std::string_view help;
  char letter = 0;  ///< the short form, if it has one
  bool repeats = false;
  std::string_view synonym;  ///< another accepted name, which help does not show
};

/// A command line that help shows, and what it does.
struct Example {
  std::string_view command;
  std::string_view purpose;
};

/// A parsed command line. A bad value is recorded in `fault`, so a command checks once, after reading all options.
class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

  Arguments(Values values, std::vector<std::string> operands)
      : values_(std::move(values)), operands_(std::move(operands)) {}

  const std::vector<std::string>& operands() const { return operands_; }
  bool has(std::string_view name) const { return values_.contains(name); }
  /// In the order given.
  std::span<const std::string> values(std::string_view name) const;
  std::optional<std::string> value(std::string_view name) const;

  /// Every value of an option, parsed by `parse`, which takes text and returns a `Result`.
  template <class Parse>
  auto all(std::string_view name, Parse parse) {
    std::vector<typename std::invoke_result_t<Parse, std::string_view>::value_type> parsed;
    for (const std::string& text : values(name)) {
      if (auto result = parse(text))
        parsed.push_back(std::move(*result));
      else
        refuse(fmt::format("--{}: {}", name, result.error().message));
    }
    return parsed;
  }
  /// The parsed value of an option. None if it is absent or bad.
  template <class Parse>
  auto get(std::string_view name, Parse parse) {
    auto parsed = all(name, parse);
    return parsed.empty() ? std::nullopt : std::optional(std::move(parsed.back()));
  }
  std::optional<std::int64_t> integer(std::string_view name, std::int64_t low, std::int64_t high);
  std::optional<double> decimal(std::string_view name, double low, double high);

  /// Records a usage error. Only the first is kept.
  void refuse(std::string message);
  /// Records a usage error, and returns the first one for the command to return.
  tl::unexpected<Error> usage_error(std::string message);
  /// Records a usage error if `name` is given together with any of the others.
  void exclude(std::string_view name, std::initializer_list<std::string_view> others);
  const std::optional<Error>& fault() const { return fault_; }

 private:
  Values values_;
  std::vector<std::string> operands_;
  std::optional<Error> fault_;
};

/// A sub-command, or a whole program that has none.
struct Command {
  std::string_view name;
  std::string_view summary;   ///< one line
  std::string_view operands;  ///< as help shows them, such as PATH...; empty if it takes none
  std::string_view description;
  std::vector<Option> options;
  std::vector<Example> examples;
  /// Gives the exit status. An error is printed, and means that nothing was done.
  std::function<Result<int>(Arguments&)> run;
};

/// A program with sub-commands.
struct Program {
  std::string_view name;
  std::string_view summary;
  std::string_view description;
  std::vector<Command> commands;
};

/// For an option whose value is text, such as a name. It fails unless the value is UTF-8. Paths are not checked.
Result<std::string> parse_text_argument(std::string_view text);

Result<Arguments> parse_arguments(const Command& command, std::span<const std::string> words);

/// These answer `--help` and `--version`, print any error, and give the exit status. `words` lacks the program's name.
/// `invocation` is how the command was started, such as "xqftools convert".
int run(const Command& command, std::string_view invocation, std::span<const std::string> words);
int run(const Program& program, std::span<const std::string> words);

}  // namespace chuhe::cli
