#include "common/cli/help/help.h"

#include <algorithm>

#include "common/cli/table.h"
#include "common/core/strings.h"

namespace chuhe::cli {
namespace {

constexpr std::size_t kWidth = 80;

/// Terms, such as options, each with its meaning.
using Rows = std::vector<std::pair<std::string, std::string_view>>;

/// Fills lines with the words of `text`. The first line is taken to be indented already.
std::string wrapped(std::string_view text, std::size_t indent) {
  std::string lines;
  std::size_t column = indent;
  for (const std::string_view word : split_words(text)) {
    if (column > indent) {
      const bool fits = column + 1 + cell_width(word) <= kWidth;
      lines += fits ? " " : '\n' + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    lines += word;
    column += cell_width(word);
  }
  return lines + '\n';
}

/// An indented line stays as it is.
std::string paragraphs(std::string_view text) {
  std::string all;
  for (const std::string_view paragraph : split(text, '\n'))
    if (paragraph.starts_with(' '))
      all.append(paragraph).append(1, '\n');
    else if (!paragraph.empty())
      all += '\n' + wrapped(paragraph, 0);
  return all;
}

std::string table(std::string_view heading, const Rows& rows) {
  std::size_t width = 0;
  for (const auto& [term, meaning] : rows) width = std::max(width, cell_width(term));
  std::string text = fmt::format("\n{}:\n", heading);
  for (const auto& [term, meaning] : rows)
    text += fmt::format("  {}  {}", padded(term, width), wrapped(meaning, width + 4));
  return text;
}

std::string examples_text(std::span<const Example> examples) {
  std::string text = examples.empty() ? "" : "\nExamples:\n";
  for (const Example& example : examples)
    text += fmt::format("  {}\n      {}", example.command, wrapped(example.purpose, 6));
  return text;
}

}  // namespace

std::vector<Option> with_standard_options(std::vector<Option> options) {
  options.push_back({"help", "", "show this help", 'h'});
  options.push_back({"version", "", "show the version"});
  return options;
}

std::string help_text(const Command& command, std::string_view invocation) {
  Rows rows;
  for (const Option& option : with_standard_options(command.options))
    rows.emplace_back(fmt::format("{:4}--{}{}{}", option.letter ? std::string{'-', option.letter, ','} : "",
                                  option.name, option.value.empty() ? "" : " ", option.value),
                      option.help);
  return fmt::format("Usage: {} [OPTION]...{}{}\n{}{}{}{}", invocation, command.operands.empty() ? "" : " ",
                     command.operands, wrapped(command.summary, 0), paragraphs(command.description),
                     table("Options", rows), examples_text(command.examples));
}

std::string help_text(const Program& program) {
  Rows rows;
  std::vector<Example> examples;
  for (const Command& command : program.commands) {
    rows.emplace_back(command.name, command.summary);
    if (!command.examples.empty()) examples.push_back(command.examples.front());
  }
  return fmt::format("Usage: {0} COMMAND [OPTION]...\n{1}{2}{3}{4}\n'{0} COMMAND --help' lists a command's options.\n",
                     program.name, wrapped(program.summary, 0), table("Commands", rows),
                     paragraphs(program.description), examples_text(examples));
}

}  // namespace chuhe::cli
