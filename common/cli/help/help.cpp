#include "common/cli/help/help.h"

#include <algorithm>

#include "common/cli/help/wrap.h"
#include "common/cli/table.h"
#include "common/core/strings.h"
#include "common/core/translation.h"

namespace chuhe::cli {
namespace {

/// Terms, such as options, each with its meaning.
using Rows = std::vector<std::pair<std::string, std::string_view>>;

/// Lays out help, and has `translate` word each text of a definition.
class HelpWriter {
 public:
  explicit HelpWriter(std::function<std::string_view(Phrase)> translate) : translate_(std::move(translate)) {}

  std::string help(const Command& command, std::string_view invocation) const {
    Rows rows;
    for (const Option& option : with_standard_options(command.options))
      rows.emplace_back(fmt::format("{:4}--{}{}", option.letter ? std::string{'-', option.letter, ','} : "",
                                    option.name, values(option.value)),
                        option.help);
    return tr("Usage: {} [OPTION]...{}", invocation, values(command.operands)) + '\n' +
           wrapped(text(command.summary), 0) + paragraphs(command.description) + table(tr("Options:"), rows) +
           examples(command.examples);
  }

  std::string help(const Program& program) const {
    Rows rows;
    std::vector<Example> firsts;
    for (const Command& command : program.commands) {
      rows.emplace_back(command.name, command.summary);
      if (!command.examples.empty()) firsts.push_back(command.examples.front());
    }
    return tr("Usage: {} COMMAND [OPTION]...", program.name) + '\n' + wrapped(text(program.summary), 0) +
           table(tr("Commands:"), rows) + paragraphs(program.description) + examples(firsts) + '\n' +
           tr("'{} COMMAND --help' lists a command's options.", program.name) + '\n' +
           tr("--lang zh shows help and messages in Chinese (中文), and --lang en in English.") + '\n';
  }

 private:
  std::string_view text(std::string_view english) const {
    return english.empty() ? english : translate_({.english = english});
  }

  /// With a space before it, unless it is empty. Words in capitals, such as FILE, are translated.
  std::string values(std::string_view pattern) const {
    constexpr std::string_view kCapitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    std::string shown = pattern.empty() ? "" : " ";
    while (!pattern.empty()) {
      const std::string_view word = pattern.substr(0, std::max<std::size_t>(pattern.find_first_not_of(kCapitals), 1));
      shown += word.size() > 1 ? translate_({"value", word}) : word;
      pattern.remove_prefix(word.size());
    }
    return shown;
  }

  /// An indented line is not wrapped.
  std::string paragraphs(std::string_view description) const {
    std::string all;
    for (const std::string_view paragraph : split(description, '\n'))
      if (paragraph.starts_with(' '))
        all.append(text(paragraph)).append(1, '\n');
      else if (!paragraph.empty())
        all += '\n' + wrapped(text(paragraph), 0);
    return all;
  }

  std::string table(std::string_view heading, const Rows& rows) const {
    std::size_t width = 0;
    for (const auto& [term, meaning] : rows) width = std::max(width, cell_width(term));
    std::string all = fmt::format("\n{}\n", heading);
    for (const auto& [term, meaning] : rows)
      all += fmt::format("  {}  {}", padded(term, width), wrapped(text(meaning), width + 4));
    return all;
  }

  std::string examples(std::span<const Example> list) const {
    std::string all = list.empty() ? "" : '\n' + tr("Examples:") + '\n';
    for (const Example& example : list)
      all += fmt::format("  {}\n      {}", example.command, wrapped(text(example.purpose), 6));
    return all;
  }

  std::function<std::string_view(Phrase)> translate_;
};

HelpWriter translating_writer() {
  return HelpWriter([](Phrase phrase) { return translate(phrase); });
}

std::string po_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text)
    if (c == '\n')
      quoted += "\\n";
    else
      quoted.append(c == '"' || c == '\\' ? "\\" : "").append(1, c);
  return quoted + '"';
}

/// A writer that adds to `pot` each text that it is asked for, once.
HelpWriter collecting_writer(std::string_view program, std::string& pot) {
  pot = "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n";
  return HelpWriter([program, &pot](Phrase phrase) {
    const std::string context = phrase.context.empty() ? "" : "msgctxt " + po_string(phrase.context) + '\n';
    const std::string entry =
        fmt::format("\n#: help/{}\n{}msgid {}\nmsgstr \"\"\n", program, context, po_string(phrase.english));
    if (pot.find(entry) == std::string::npos) pot += entry;
    return phrase.english;
  });
}

}  // namespace

std::vector<Option> with_standard_options(std::vector<Option> options) {
  options.push_back(
      {"lang", "LANG", "the language of help and messages: en, zh (中文) or zh-Hant; by default the system's"});
  options.push_back({"help", "", "show this help", 'h'});
  options.push_back({"version", "", "show the version"});
  return options;
}

std::string help_text(const Command& command, std::string_view invocation) {
  return translating_writer().help(command, invocation);
}

std::string help_text(const Program& program) { return translating_writer().help(program); }

std::string help_messages(const Command& command) {
  std::string pot;
  collecting_writer(command.name, pot).help(command, command.name);
  return pot;
}

std::string help_messages(const Program& program) {
  std::string pot;
  const HelpWriter writer = collecting_writer(program.name, pot);
  writer.help(program);
  for (const Command& command : program.commands) writer.help(command, command.name);
  return pot;
}

}  // namespace chuhe::cli
