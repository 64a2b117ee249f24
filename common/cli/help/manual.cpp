#include "common/cli/help/manual.h"

#include "common/cli/help/help.h"
#include "common/core/strings.h"
#include "common/core/version.h"

namespace chuhe::cli {
namespace {

/// One line of roff that prints `text` as it is, so that a command can be copied from the page.
std::string roff(std::string_view text) {
  std::string line = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '\\': line += "\\e"; break;
      case '-': line += "\\-"; break;
      case '\'': line += "\\(aq"; break;
      case '`': line += "\\(ga"; break;
      case '\n': line += ' '; break;
      default: line += c;
    }
  }
  return line;
}

std::string page_head(std::string_view name, std::string_view summary) {
  return fmt::format(
      ".\\\" -*- coding: UTF-8 -*-\n.TH {0} 1 \"\" \"Chuhe {1}\"\n.nh\n.ad l\n.SH NAME\n{0} \\- {2}\n.SH SYNOPSIS\n",
      roff(name), version(), roff(summary));
}

constexpr std::string_view kPageFoot = R"(.SH EXIT STATUS
0 if all was done; 1 if some input was rejected and the rest done; 2 for wrong usage, or if nothing could be done.
.SH SEE ALSO
\fBchuhe\fR(1), and the pages in share/doc/chuhe.
)";

std::string synopsis(std::string_view invocation, std::string_view operands) {
  return fmt::format("\\fB{}\\fR [OPTION]...{}{}\n", roff(invocation), operands.empty() ? "" : " ", roff(operands));
}

std::string roff_paragraphs(std::string_view text) {
  std::string all;
  for (const std::string_view line : split(text, '\n'))
    if (line.starts_with(' '))
      all += fmt::format(".nf\n{}\n.fi\n", roff(line));
    else if (!line.empty())
      all += fmt::format(".PP\n{}\n", roff(line));
  return all;
}

std::string roff_options(std::span<const Option> options) {
  std::string text;
  for (const Option& option : options) {
    const std::string letter = option.letter ? fmt::format("\\fB\\-{}\\fR, ", option.letter) : "";
    const std::string value = option.value.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(option.value));
    text += fmt::format(".TP\n{}\\fB\\-\\-{}\\fR{}\n{}\n", letter, roff(option.name), value, roff(option.help));
  }
  return text;
}

std::string roff_examples(std::string_view heading, std::span<const Example> examples) {
  std::string text(examples.empty() ? "" : heading);
  for (const Example& example : examples)
    text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(example.command), roff(example.purpose));
  return text;
}

/// The arms of a `case` on `COMMAND:PREVIOUS WORD` that set `choices`.
std::string completion_arms(std::string_view name, const Command& command) {
  std::string arms;
  std::string options;
  for (const Option& option : with_standard_options(command.options)) {
    options += fmt::format(" --{}", option.name);
    if (option.value.empty()) continue;
    const std::vector<std::string_view> values = split(option.value, '|');
    const bool literal = values.size() > 1 && to_lower(option.value) == option.value;
    const std::string letter = option.letter ? fmt::format(" | {}:-{}", name, option.letter) : "";
    arms +=
        fmt::format("    {}:--{}{}) choices='{}' ;;\n", name, option.name, letter, literal ? join(values, " ") : "");
  }
  return arms + fmt::format("    {}:*) [[ $2 != -* ]] || choices='{}' ;;\n", name, trim(options));
}

std::string completion_script(std::string_view name, std::string_view selector, std::string_view arms) {
  return fmt::format(R"(_chuhe_{0}() {{
  local choices=
  case {1}:$3 in
{2}  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$2")
}}
complete -o default -F _chuhe_{0} {0}
)",
                     name, selector, arms);
}

}  // namespace

std::string manual_page(const Program& program) {
  std::string page = page_head(program.name, program.summary) +
                     fmt::format("\\fB{}\\fR COMMAND [OPTION]...\n.SH DESCRIPTION\n", roff(program.name)) +
                     roff_paragraphs(program.description) + ".PP\nEvery command takes:\n" +
                     roff_options(with_standard_options({})) + ".SH COMMANDS\n";
  for (const Command& command : program.commands)
    page += fmt::format(".SS {}\n", roff(command.name)) +
            synopsis(fmt::format("{} {}", program.name, command.name), command.operands) +
            roff_paragraphs(command.summary) + roff_paragraphs(command.description) + roff_options(command.options) +
            roff_examples(".PP\nExamples:\n", command.examples);
  return page.append(kPageFoot);
}

std::string manual_page(const Command& command) {
  const std::string page =
      page_head(command.name, command.summary) + synopsis(command.name, command.operands) + ".SH DESCRIPTION\n" +
      roff_paragraphs(command.description.empty() ? command.summary : command.description) + ".SH OPTIONS\n" +
      roff_options(with_standard_options(command.options)) + roff_examples(".SH EXAMPLES\n", command.examples);
  return page + std::string(kPageFoot);
}

std::string bash_completion(const Program& program) {
  std::string names;
  std::string arms;
  for (const Command& command : program.commands) {
    names += fmt::format("{} ", command.name);
    arms += completion_arms(command.name, command);
  }
  const std::string first = fmt::format(
      "    :*) choices='{0}help --help --version' ;;\n    help:help) choices='{1}' ;;\n", names, trim(names));
  return completion_script(program.name, "$( ((COMP_CWORD > 1)) && echo \"${COMP_WORDS[1]}\")", first + arms);
}

std::string bash_completion(const Command& command) {
  return completion_script(command.name, command.name, completion_arms(command.name, command));
}

}  // namespace chuhe::cli
