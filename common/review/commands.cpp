#include "common/review/commands.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/review/prose.h"

namespace chuhe::review {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kBlanks = " \t";

/// The words around the grade, the two chances and the better move.
struct Wording {
  std::string_view from, to, better, end;
};
constexpr Wording kWordings[] = {{": chances fall from ", "% to ", "%. Better was ", "."},
                                 {"：胜率由 ", "% 降至 ", "%，应走", "。"}};

std::string_view grade_name(const Mark& mark, Language language) {
  return language == Language::Chinese ? mark.chinese : mark.english;
}

/// Takes `words` off the front. Other programs break a comment's lines, so a space also matches a line end.
bool take_words(std::string_view& text, std::string_view words) {
  const auto same = [](char a, char b) { return a == b || (a == '\n' && b == ' '); };
  if (!std::ranges::equal(text.substr(0, words.size()), words, same)) return false;
  text.remove_prefix(words.size());
  return true;
}

bool take_number(std::string_view& text, int& number) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  const auto parsed = parse_integer(digits, 0, kMaxPlies);
  text.remove_prefix(digits.size());
  number = int(parsed.value_or(0));
  return parsed.has_value();
}

std::optional<Verdict> take_verdict(std::string_view& text) {
  constexpr std::size_t kLongestMove = 32;
  for (const Language language : {Language::English, Language::Chinese})
    for (const Mark& mark : kMarks) {
      const Wording& wording = kWordings[int(language)];
      std::string_view rest = text;
      Verdict verdict{.grade = Grade(&mark - kMarks + 1)};
      if (!take_words(rest, " ") || !take_words(rest, grade_name(mark, language)) || !take_words(rest, wording.from) ||
          !take_number(rest, verdict.before) || !take_words(rest, wording.to) || !take_number(rest, verdict.after) ||
          !take_words(rest, wording.better))
        continue;
      std::string_view word = rest.substr(0, kLongestMove);
      word = word.substr(0, word.find_first_of(" \n["));
      // A move may have a full stop in it, but no Chinese one.
      const std::size_t end = language == Language::English ? word.rfind(wording.end) : word.find(wording.end);
      if (end == kNowhere) continue;
      verdict.better = word.substr(0, end);
      text = rest.substr(end + wording.end.size());
      return verdict;
    }
  return std::nullopt;
}

/// Takes the engine's name or a player's summary, and returns whether it was a summary.
bool take_summary(std::string_view& text) {
  const std::string_view line = text.substr(0, text.substr(0, text.find("[%")).find('\n'));
  const auto end_of = [&](std::string_view words, std::size_t from = 0) {
    const std::size_t at = line.find(words, from);
    return at == kNowhere ? at : at + words.size();
  };
  std::size_t end = end_of(" blunder", line.find(": accuracy "));
  if (end != kNowhere && line.substr(end).starts_with('s')) ++end;
  if (const std::size_t count = end_of("，败着 "); count != kNowhere)
    end = std::min(line.find_first_not_of("0123456789", count), line.size());
  end = std::min({end, end_of(": no moves to judge"), end_of("：没有可评的着法")});
  text.remove_prefix(end == kNowhere ? line.find_last_not_of(kBlanks) + 1 : end);
  return end != kNowhere;
}

/// Reads text in brackets as a command, and takes what belongs to it off `rest`.
std::optional<Command> read_command(std::string_view bracketed, std::string_view& rest) {
  if (!bracketed.starts_with("[%")) return std::nullopt;
  const std::string_view inside = bracketed.substr(2, bracketed.size() - 3);
  const auto is_letter = [](char c) { return to_lower(c) != to_upper(c); };
  if (inside.empty() || !is_letter(inside[0])) return std::nullopt;
  const std::string_view name(inside.begin(), std::ranges::find_if(inside, is_space));
  Command command{.name = std::string(name), .arguments = std::string(trim(inside.substr(name.size())))};
  const std::string_view after = rest;
  if (name == kScoreCommand) {
    for (const Mark& mark : kMarks)
      if (std::string_view text = rest; !command.mark && take_words(text, " ") && take_words(text, mark.command)) {
        command.mark = &mark;
        rest = text;
      }
    command.verdict = take_verdict(rest);
  } else if (inside == kSummaryCommand) {
    command.is_player_summary = take_summary(rest);
  }
  command.text.append(bracketed).append(after.substr(0, after.size() - rest.size()));
  return command;
}

/// Leaves no double space and no empty line where a command stood between `kept` and `rest`.
void close_gap(std::string& kept, std::string_view& rest) {
  const bool starts_line = kept.empty() || kept.ends_with('\n');
  if (starts_line || kept.ends_with(' ')) rest.remove_prefix(std::min(rest.find_first_not_of(kBlanks), rest.size()));
  if (!rest.starts_with('\n')) return;
  if (starts_line)
    rest.remove_prefix(1);
  else
    kept.erase(kept.find_last_not_of(kBlanks) + 1);
}

}  // namespace

std::string to_sentence(const Verdict& verdict, Language language) {
  const Wording& wording = kWordings[int(language)];
  return fmt::format("{}{}{}{}{}{}{}{}", grade_name(kMarks[int(verdict.grade) - 1], language), wording.from,
                     verdict.before, wording.to, verdict.after, wording.better, verdict.better, wording.end);
}

std::string take_commands(std::string_view comment, const std::function<bool(const Command&)>& take) {
  const std::string with_commands = from_prose(comment);
  comment = with_commands;
  std::string kept;
  // Brackets are matched in what is kept, so that taking a command out cannot leave another one behind.
  std::vector<std::size_t> open;
  while (!comment.empty()) {
    const char c = comment.front();
    comment.remove_prefix(1);
    kept += c;
    if (c == '[') open.push_back(kept.size() - 1);
    if (c != ']' || open.empty()) continue;
    std::string_view rest = comment;
    const std::optional<Command> command = read_command(std::string_view(kept).substr(open.back()), rest);
    if (command && take(*command)) {
      kept.erase(open.back());
      open.pop_back();
      close_gap(kept, rest);
    } else {
      kept += comment.substr(0, comment.size() - rest.size());
      open.clear();
    }
    comment = rest;
  }
  return std::string(trim(kept));
}

std::optional<Command> find_score_command(std::string_view comment) {
  std::optional<Command> found;
  take_commands(comment, [&](const Command& command) {
    if (command.name == kScoreCommand) found = command;
    return false;
  });
  return found;
}

}  // namespace chuhe::review
