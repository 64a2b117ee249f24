#include "common/review/annotate.h"

#include <cmath>

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/record/pgn/move_words.h"

namespace chuhe::review {
namespace {

/// PGN's glyphs up to this one judge the move.
constexpr std::uint8_t kLastMoveGlyph = 6;

void remove_review(Annotation& annotation) {
  const Mark* mark = nullptr;
  annotation.comment = take_commands(annotation.comment, [&](const Command& command) {
    if (command.mark) mark = command.mark;
    return command.name == kScoreCommand || command.name == kSummaryCommand;
  });
  if (!mark || std::erase(annotation.glyphs, mark->glyph) > 0) return;
  // A format without glyphs has the sign as the comment's first line.
  const std::string_view sign = kMoveSigns[mark->glyph - 1];
  if (split(annotation.comment, '\n')[0] == sign) annotation.comment.erase(0, sign.size() + 1);
}

bool has_review(std::string_view introduction) {
  bool found = false;
  take_commands(introduction, [&](const Command& command) { return found |= command.name == kSummaryCommand; });
  return found;
}

/// Empty if the position has no score, or if its side to move has lost. So the winning move gets no score. A move that
/// stalemates does, since it may have thrown a win away.
template <Game G>
std::string score_command(const GameReview<G>& review, int ply) {
  const std::optional<Score>& score = review.positions[ply].score;
  if (!score || (score->kind != Score::Kind::Centipawns && score->value == 0)) return "";
  return fmt::format("[%{} {}]", kScoreCommand, score_text(*review.absolute_score(ply)));
}

template <Game G>
Verdict verdict_of(const GameReview<G>& review, int ply, const Position<G>& pos, Notation notation) {
  const double before = 100 * winning_chance(*review.positions[ply].score);
  return {review.grade(ply), int(std::lround(before)), int(std::lround(before - 100 * *review.losses[ply])),
          write_move(pos, review.positions[ply].line[0], notation)};
}

}  // namespace

Result<Language> parse_language(std::string_view name) {
  constexpr std::string_view kNames[] = {"en", "zh"};
  return parse_choice<Language>(name, kNames, translate("a language"));
}

template <Game G>
Result<History<G>> main_history(const Record<G>& record) {
  return Position<G>::from_setup(record.start).map([&](const Position<G>& start) {
    History<G> history(start);
    for (const auto move : record.tree.main_line()) history.push(move);
    return history;
  });
}

template <Game G>
std::string summary_text(const Record<G>& record, const GameReview<G>& review, Color player, Language language) {
  const PlayerSummary summary = review.summary(player);
  const std::string_view name = record.tags[G::color_name(player)];
  const std::string who = name.empty() || name == "?" ? "" : fmt::format(" ({})", printable(name));
  if (language == Language::Chinese) {
    const std::string_view side = player == Color::Black ? "黑方" : std::same_as<G, Xiangqi> ? "红方" : "白方";
    if (summary.moves == 0) return fmt::format("{}{}：没有可评的着法", side, who);
    return fmt::format("{}{}：准确率 {:.0f}%，缓着 {}，失着 {}，败着 {}", side, who, summary.accuracy,
                       summary.inaccuracies, summary.mistakes, summary.blunders);
  }
  if (summary.moves == 0) return fmt::format("{}{}: no moves to judge", G::color_name(player), who);
  return fmt::format("{}{}: accuracy {:.0f}%, {} inaccurac{}, {} mistake{}, {} blunder{}", G::color_name(player), who,
                     summary.accuracy, summary.inaccuracies, summary.inaccuracies == 1 ? "y" : "ies", summary.mistakes,
                     summary.mistakes == 1 ? "" : "s", summary.blunders, summary.blunders == 1 ? "" : "s");
}

template <Game G>
void annotate(Record<G>& record, const GameReview<G>& review, std::string_view engine, const AnnotationStyle& style) {
  auto& tree = record.tree;
  const bool again = has_review(tree.annotation(kRoot).comment);
  if (again) remove_review(tree.annotate(kRoot));
  add_comment(tree, kRoot, fmt::format("[%{}] {}", kSummaryCommand, printable(engine)));
  for (const Color player : kColors)
    add_comment(tree, kRoot,
                fmt::format("[%{}] {}", kSummaryCommand, summary_text(record, review, player, style.language)));
  add_comment(tree, kRoot, score_command(review, 0));

  const History<G> history = *main_history(record);
  NodeId parent = kRoot;
  for (int ply = 0; ply < history.plies(); ++ply, parent = tree.first_child(parent)) {
    Annotation& annotation = tree.annotate(tree.first_child(parent));
    if (again) remove_review(annotation);
    std::string line = score_command(review, ply + 1);
    if (line.empty()) continue;
    if (review.grade(ply) != Grade::Good) {
      const Mark& mark = kMarks[int(review.grade(ply)) - 1];
      if (std::ranges::none_of(annotation.glyphs, [](std::uint8_t glyph) { return glyph <= kLastMoveGlyph; })) {
        annotation.glyphs.insert(annotation.glyphs.begin(), mark.glyph);
        line += fmt::format(" {}", mark.command);
      }
      line += ' ' + to_sentence(verdict_of(review, ply, history.at(ply), style.notation), style.language);
      const auto& better = review.positions[ply].line;
      NodeId node = parent;
      for (int i = 0; i < std::min(style.line_plies, int(better.size())); ++i)
        node = find_or_add(tree, node, better[i]);
    }
    append_comment(annotation.comment, line);
  }
}

template Result<History<Xiangqi>> main_history(const Record<Xiangqi>&);
template Result<History<Chess>> main_history(const Record<Chess>&);
template std::string summary_text(const Record<Xiangqi>&, const GameReview<Xiangqi>&, Color, Language);
template std::string summary_text(const Record<Chess>&, const GameReview<Chess>&, Color, Language);
template void annotate(Record<Xiangqi>&, const GameReview<Xiangqi>&, std::string_view, const AnnotationStyle&);
template void annotate(Record<Chess>&, const GameReview<Chess>&, std::string_view, const AnnotationStyle&);

}  // namespace chuhe::review
