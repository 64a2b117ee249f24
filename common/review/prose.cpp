#include "common/review/prose.h"

#include <algorithm>
#include <cstdlib>

#include "common/core/strings.h"
#include "common/core/utf8.h"
#include "common/review/saved_review.h"

namespace chuhe::review {
namespace {

/// The words of one language. Only formats of Xiangqi need them, so the first side is Red.
struct Prose {
  std::string_view summary, score, full_stop;
  std::string_view sides[2];
  std::string_view leads[2];  ///< the words around a lead in centipawns
  std::string_view wins[2];   ///< and around the moves to a forced win
  std::string_view level;
};
constexpr Prose kProse[] = {
    {"Engine review: ", "Engine score: ", ".", {"Red", "Black"}, {" leads by ", " points"}, {" wins in ", ""}, "level"},
    {"引擎复盘：", "引擎评分：", "。", {"红", "黑"}, {"优 ", " 分"}, {"方 ", " 步胜"}, "均势"}};

constexpr std::u32string_view kSimplifiedForms = U"复盘评红优胜势缓着败应准确没车马帅将进后";
constexpr std::u32string_view kTraditionalForms = U"覆盤評紅優勝勢緩著敗應準確沒車馬帥將進後";

std::string with_forms(std::string_view text, std::u32string_view from, std::u32string_view to) {
  std::string changed;
  while (!text.empty()) {
    const Character character = first_character(text);
    if (const std::size_t at = from.find(character.code); at != std::u32string_view::npos)
      append_utf8(changed, to[at]);
    else
      changed += text.substr(0, character.length);
    text.remove_prefix(character.length);
  }
  return changed;
}

bool is_of_review(const Command& command) { return command.name == kScoreCommand || command.name == kSummaryCommand; }

/// The words that follow a command's brackets, and its mark.
std::string_view words_after(const Command& command) {
  std::string_view words = trim(std::string_view(command.text).substr(command.text.find(']') + 1));
  if (command.mark) words = trim(words.substr(command.mark->command.size()));
  return words;
}

std::string score_sentence(const Command& command, const Prose& prose) {
  const std::optional<Score> score = parse_score(command.arguments, Color::White);
  if (!score) return std::string(words_after(command));
  const bool mate = score->kind != Score::Kind::Centipawns;
  const auto& around = mate ? prose.wins : prose.leads;
  const int size = std::abs(score->value);
  const bool for_black = score->value < 0;
  const std::string standing = size == 0 && !mate ? std::string(prose.level)
                                                  : fmt::format("{}{}{}{}", prose.sides[for_black], around[0],
                                                                mate ? (size + 1) / 2 : size, around[1]);
  const std::string_view gap = command.verdict && prose.full_stop == "." ? " " : "";
  return fmt::format("{}{}{}{}{}", prose.score, standing, prose.full_stop, gap, words_after(command));
}

/// Reads what `score_sentence` has between its opening words and its full stop.
std::optional<std::string> read_standing(std::string_view text, const Prose& prose) {
  if (text == prose.level) return score_text({});
  for (const int side : {0, 1})
    for (const bool mate : {false, true}) {
      const auto& around = mate ? prose.wins : prose.leads;
      const std::string before = fmt::format("{}{}", prose.sides[side], around[0]);
      if (!text.starts_with(before) || !text.substr(before.size()).ends_with(around[1])) continue;
      const auto size =
          parse_integer(text.substr(before.size(), text.size() - before.size() - around[1].size()), 0, 100'000'000);
      if (!size) continue;
      const int value = int(side == 0 ? *size : -*size);
      return mate ? fmt::format("#{}", value) : score_text({.value = value});
    }
  return std::nullopt;
}

/// The command that a line stands for, if it has the form of one of ours.
std::optional<std::string> command_of(std::string_view line) {
  if (!line.starts_with("Engine ") && !line.starts_with("引擎")) return std::nullopt;
  const bool traditional = line.starts_with("引擎評") || line.starts_with("引擎覆");
  const std::string plain = traditional ? with_forms(line, kTraditionalForms, kSimplifiedForms) : std::string(line);
  line = plain;
  for (const Prose& prose : kProse) {
    if (line.starts_with(prose.summary))
      return fmt::format("[%{}] {}", kSummaryCommand, line.substr(prose.summary.size()));
    const std::size_t end = line.find(prose.full_stop);
    if (!line.starts_with(prose.score) || end == std::string_view::npos) continue;
    const std::string_view rest = trim(line.substr(end + prose.full_stop.size()));
    if (const auto score = read_standing(line.substr(prose.score.size(), end - prose.score.size()), prose))
      return fmt::format("[%{} {}]{}{}", kScoreCommand, *score, rest.empty() ? "" : " ", rest);
  }
  return std::nullopt;
}

bool sums_up_player(const std::optional<std::string>& line) {
  return line && line->starts_with("[%review]") &&
         std::ranges::any_of(std::initializer_list<std::string_view>{": accuracy ", ": no moves to judge", "：准确率 ",
                                                                     "：没有可评的着法"},
                             [&](std::string_view words) { return line->find(words) != std::string::npos; });
}

void put_in_prose(std::string& comment, std::vector<std::uint8_t>& glyphs, Language language, bool traditional) {
  std::string lines;
  std::string kept = take_commands(comment, [&](const Command& command) {
    if (!is_of_review(command)) return false;
    // The verdict says as much as its glyph.
    if (command.mark) std::erase(glyphs, command.mark->glyph);
    append_comment(lines, command.name == kScoreCommand ? score_sentence(command, kProse[int(language)])
                                                        : summary_sentence(command, language));
    return true;
  });
  append_comment(kept, traditional ? in_traditional_script(lines) : lines);
  comment = std::move(kept);
}

bool has_review_command(std::string_view comment) {
  return comment.find("[%eval") != std::string_view::npos || comment.find("[%review") != std::string_view::npos;
}

}  // namespace

bool has_scores(const AnyRecord& record) {
  return std::visit(
      [](const auto& game) {
        for (NodeId node = kRoot; std::size_t(node) <= game.tree.move_count(); ++node)
          if (const Annotation& notes = game.tree.annotation(node);
              has_review_command(notes.comment) || has_review_command(notes.preface))
            return true;
        return false;
      },
      record);
}

std::optional<Language> language_of_review(std::string_view introduction) {
  std::optional<Language> language;
  take_commands(introduction, [&](const Command& command) {
    const std::string_view words = command.is_player_summary ? words_after(command) : "";
    if (!words.empty()) language = std::uint8_t(words[0]) < 0x80 ? Language::English : Language::Chinese;
    return false;
  });
  return language;
}

AnyRecord with_prose(AnyRecord record, const WriteOptions& options) {
  const bool traditional = options.notation == Notation::Traditional || is_big5(options.effective_encoding());
  const bool chinese = traditional || options.notation == Notation::Chinese;
  std::visit(
      [&](auto& game) {
        const Language language = language_of_review(game.tree.annotation(kRoot).comment)
                                      .value_or(chinese ? Language::Chinese : Language::English);
        for (NodeId node = kRoot; std::size_t(node) <= game.tree.move_count(); ++node) {
          if (!game.tree.is_annotated(node)) continue;
          Annotation& notes = game.tree.annotate(node);
          for (std::string* text : {&notes.preface, &notes.comment})
            if (has_review_command(*text)) put_in_prose(*text, notes.glyphs, language, traditional);
        }
      },
      record);
  return record;
}

std::string summary_sentence(const Command& command, Language language, bool labelled) {
  return fmt::format("{}{}", labelled ? kProse[int(language)].summary : "", words_after(command));
}

std::string in_traditional_script(std::string_view text) {
  return with_forms(text, kSimplifiedForms, kTraditionalForms);
}

std::string from_prose(std::string_view comment) {
  const std::vector<std::string_view> lines = split(comment, '\n');
  std::string text;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    std::optional<std::string> command = command_of(lines[i]);
    // A person may open a remark with the same words. The engine's name is followed by a player's summary.
    if (command && command->starts_with("[%review]") && !sums_up_player(command) &&
        !(i + 1 < lines.size() && sums_up_player(command_of(lines[i + 1]))))
      command.reset();
    text.append(i > 0 ? "\n" : "").append(command ? *command : lines[i]);
  }
  return text;
}

}  // namespace chuhe::review
