#include "common/review/annotate.h"

#include "common/core/strings.h"
#include "common/record/pgn/move_words.h"

namespace chuhe::review {
namespace {

// Each line that a review adds to a comment starts with one of these, so that the next review can replace it.
constexpr std::string_view kScoreCommand = "[%eval ";
constexpr std::string_view kSummaryCommand = "[%review] ";

/// How a grade is written.
struct Mark {
  std::uint8_t glyph;        ///< PGN's numeric annotation glyph (NAG)
  std::string_view command;  ///< says that the glyph is the review's, not an annotator's
  std::string_view english;
  std::string_view chinese;
};
constexpr Mark kMarks[] = {
    {6, "[%mark ?!]", "Inaccuracy", "缓着"}, {2, "[%mark ?]", "Mistake", "失着"}, {4, "[%mark ??]", "Blunder", "败着"}};
/// PGN's glyphs up to this one judge the move.
constexpr std::uint8_t kLastMoveGlyph = 6;

/// What follows `part`; nothing if it is not there.
std::string_view text_after(std::string_view text, std::string_view part) {
  const std::size_t at = text.find(part);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + part.size());
}

/// What someone has added to a move's line of a review.
std::string_view added_to_score(std::string_view line) {
  line = trim(text_after(line, "]"));
  for (const Mark& mark : kMarks) {
    if (line.starts_with(mark.command)) line = trim(line.substr(mark.command.size()));
    if (line.starts_with(fmt::format("{}: chances fall", mark.english)))
      return text_after(text_after(line, "Better was "), " ");
    if (line.starts_with(fmt::format("{}：胜率由", mark.chinese))) return text_after(line, "。");
  }
  return line;
}

/// What someone has added to a player's summary.
std::string_view added_to_summary(std::string_view line) {
  const std::string_view digits = text_after(line, "，败着 ");
  if (!digits.empty()) return digits.substr(std::min(digits.find_first_not_of("0123456789"), digits.size()));
  return text_after(text_after(text_after(line, "%, "), " blunder"), " ");
}

void remove_review(Annotation& annotation, std::string_view command) {
  std::vector<std::string_view> kept;
  for (std::string_view line : split(annotation.comment, '\n')) {
    if (!line.starts_with(command)) {
      kept.push_back(line);
      continue;
    }
    for (const Mark& mark : kMarks) {
      if (line.find(mark.command) == std::string_view::npos) continue;
      // A format without glyphs has the sign as the comment's first line.
      if (std::erase(annotation.glyphs, mark.glyph) == 0 && !kept.empty() && kept[0] == kMoveSigns[mark.glyph - 1])
        kept.erase(kept.begin());
    }
    line = trim(command == kScoreCommand ? added_to_score(line) : added_to_summary(line));
    if (!line.empty()) kept.push_back(line);
  }
  annotation.comment = std::string(trim(join(kept, "\n")));
}

template <Game G>
std::string verdict_text(const Mark& mark, const GameReview<G>& review, int ply, const Position<G>& pos,
                         const AnnotationStyle& style) {
  const double before = 100 * winning_chance(*review.positions[ply].score);
  const double after = before - 100 * *review.losses[ply];
  const std::string better = write_move(pos, review.positions[ply].line[0], style.notation);
  if (style.language == Language::Chinese)
    return fmt::format("{}：胜率由 {:.0f}% 降至 {:.0f}%，应走{}。", mark.chinese, before, after, better);
  return fmt::format("{}: chances fall from {:.0f}% to {:.0f}%. Better was {}.", mark.english, before, after, better);
}

}  // namespace

Result<Language> parse_language(std::string_view name) {
  constexpr std::string_view kNames[] = {"en", "zh"};
  return parse_choice<Language>(name, kNames, "a language");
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
  const bool again = tree.annotation(kRoot).comment.find(kSummaryCommand) != std::string::npos;
  if (again) remove_review(tree.annotate(kRoot), kSummaryCommand);
  add_comment(tree, kRoot, fmt::format("{}{}", kSummaryCommand, printable(engine)));
  for (const Color player : kColors)
    add_comment(tree, kRoot,
                fmt::format("{}{}", kSummaryCommand, summary_text(record, review, player, style.language)));

  const History<G> history = *main_history(record);
  NodeId parent = kRoot;
  for (int ply = 0; ply < history.plies(); ++ply, parent = tree.first_child(parent)) {
    Annotation& annotation = tree.annotate(tree.first_child(parent));
    if (again) remove_review(annotation, kScoreCommand);
    const std::optional<Score> score = review.absolute_score(ply + 1);
    if (!score) continue;
    // The winning move gets no score. A move that stalemates does, since it may have thrown a win away.
    const Score& for_opponent = *review.positions[ply + 1].score;
    if (for_opponent.kind != Score::Kind::Centipawns && for_opponent.value == 0) continue;
    std::string line = fmt::format("{}{}]", kScoreCommand, score_text(*score));
    if (review.grade(ply) != Grade::Good) {
      const Mark& mark = kMarks[int(review.grade(ply)) - 1];
      if (std::ranges::none_of(annotation.glyphs, [](std::uint8_t glyph) { return glyph <= kLastMoveGlyph; })) {
        annotation.glyphs.insert(annotation.glyphs.begin(), mark.glyph);
        line += fmt::format(" {}", mark.command);
      }
      line += ' ' + verdict_text(mark, review, ply, history.at(ply), style);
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
