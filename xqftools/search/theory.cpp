#include "xqftools/search/theory.h"

#include "common/book/mirror_moves.h"
#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/collection/game_summary.h"
#include "common/collection/position_key.h"

namespace chuhe::xqftools {
namespace {

constexpr std::uint8_t kNoveltyGlyph = 146;
constexpr std::size_t kMostMovesNamed = 5;
/// A game that has been outside the reference for this long does not transpose back. It only meets the same ending.
constexpr int kLongestDetour = 10;

/// The lines that a mark writes start with these, in English and in Chinese.
constexpr std::string_view kNoveltyLabels[] = {"Novelty: theory ends here.", "新着：定式到此为止。"};
constexpr std::string_view kEarlierGameLabels[] = {"Played before in: ", "前例："};

/// Gives whether the comment had a line that starts with one of the labels.
bool remove_labelled_lines(std::string& comment, std::span<const std::string_view> labels) {
  std::vector<std::string_view> lines = split(comment, '\n');
  const std::size_t removed = std::erase_if(lines, [&](std::string_view line) {
    return std::ranges::any_of(labels, [&](std::string_view label) { return line.starts_with(label); });
  });
  if (removed > 0) comment = join(lines, "\n");
  return removed > 0;
}

template <class Move>
void remove_theory_marks(MoveTree<Move>& tree) {
  for (NodeId node = kRoot; node != kNoNode; node = tree.next(node)) {
    if (!tree.is_annotated(node)) continue;
    Annotation& annotation = tree.annotate(node);
    if (remove_labelled_lines(annotation.comment, kNoveltyLabels)) std::erase(annotation.glyphs, kNoveltyGlyph);
    remove_labelled_lines(annotation.comment, kEarlierGameLabels);
  }
}

/// Where a game leaves the reference.
template <Game G>
struct Departure {
  int ply = kNoPly;  ///< of the position before the new move; none if the reference has not even the start
  std::vector<collection::ExploredMove<G>> instead;
};

template <Game G>
Result<Departure<G>> find_departure(collection::MoveSource<G>& source, const History<G>& game, Notation notation) {
  Departure<G> departure;
  for (int ply = 0; ply < game.plies() && ply <= departure.ply + kLongestDetour; ++ply) {
    auto moves = collection::explore(source, History<G>(game.at(ply)), {.notation = notation});
    if (!moves) return fail(moves.error());
    if (moves->empty()) continue;
    const auto move = game.at(ply + 1).last_move();
    const bool is_known = std::ranges::any_of(*moves, [&](const auto& played) {
      return played.move == move || played.move == book::mirror_move_of(game.at(ply), move);
    });
    departure = is_known ? Departure<G>{ply + 1} : Departure<G>{ply, std::move(*moves)};
  }
  return departure;
}

template <Game G>
std::string novelty_comment(std::span<const collection::ExploredMove<G>> instead, bool chinese) {
  std::string text(kNoveltyLabels[chinese ? 1 : 0]);
  for (const collection::ExploredMove<G>& played : instead.first(std::min(instead.size(), kMostMovesNamed))) {
    const bool is_first = &played == instead.data();
    const std::int64_t games = played.score.games();
    const std::string score = played.score.percent() ? (chinese ? "，得分率" : ", ") + played.score.percent_text() : "";
    text += chinese ? fmt::format("{}{}（{}局{}）", is_first ? "此前走过：" : "、", played.text, games, score)
                    : fmt::format("{} {} ({} {}{})", is_first ? " Played before:" : ",", played.text, games,
                                  games == 1 ? "game" : "games", score);
  }
  return instead.empty() ? text : text + (chinese ? "。" : ".");
}

}  // namespace

Result<collection::GameDatabase> open_reference(const std::string& path) {
  if (cli::identify(path) && !collection::GameDatabase::is_at(path))
    return fail("--reference: {} is not a game database; 'xqftools index' makes one", in_quotes(path));
  return collection::GameDatabase::open(path);
}

Result<std::string> TheoryMarker::mark(AnyRecord& record, Notation notation) {
  const std::scoped_lock lock(mutex_);
  return reference_.find_copy(record).and_then([&](collection::GameNumber own_number) {
    return std::visit([&](auto& game) { return mark_game(game, own_number, notation); }, record);
  });
}

template <Game G>
Result<std::string> TheoryMarker::mark_game(Record<G>& record, collection::GameNumber own_number, Notation notation) {
  const Result<History<G>> game = review::main_history(record);
  if (!game || game->plies() == 0) return "";
  collection::DatabaseMoves<G> source(reference_, own_number);
  const Result<Departure<G>> departure = find_departure<G>(source, *game, notation);
  if (!departure) return fail(departure.error());
  remove_theory_marks(record.tree);
  if (departure->ply == kNoPly) return tr("no other game of the reference has its start");
  if (departure->ply == game->plies()) return tr("the reference has all its moves");

  NodeId parent = kRoot;
  for (int ply = 0; ply < departure->ply; ++ply) parent = record.tree.first_child(parent);
  const NodeId novelty = record.tree.first_child(parent);
  Annotation& annotation = record.tree.annotate(novelty);
  if (std::ranges::count(annotation.glyphs, kNoveltyGlyph) == 0) annotation.glyphs.push_back(kNoveltyGlyph);
  append_comment(annotation.comment,
                 novelty_comment<G>(departure->instead, style_.language != review::Language::English));
  const Position<G>& pos = game->at(departure->ply);
  if (!departure->instead.empty()) add_earlier_game(record, parent, pos, departure->instead.front());
  return tr("theory ends with {}{} {}", pos.fullmove_number(), pos.side_to_move() == Color::White ? "." : "...",
            write_move(pos, record.tree.move(novelty), notation));
}

template <Game G>
void TheoryMarker::add_earlier_game(Record<G>& record, NodeId parent, const Position<G>& pos,
                                    const collection::PlayedMove<G>& played) {
  const auto stored = reference_.game(collection::GameNumber(std::ranges::max(played.examples)));
  const Record<G>* example = stored ? std::get_if<Record<G>>(&stored->record) : nullptr;
  if (!example || style_.line_plies == 0) return;
  const std::vector<typename G::Move> moves = example->tree.main_line();
  const collection::PositionKey<G> wanted(pos.setup());
  std::vector<typename G::Move> line;
  collection::for_each_key<G>(example->start, moves, [&](int ply, const auto&, const auto& key, auto) {
    if (key.shared() != wanted.shared()) return true;
    for (const auto move : std::span(moves).subspan(ply))
      line.push_back(collection::mirrored_if(key.is_mirrored() != wanted.is_mirrored(), move));
    return false;
  });
  line.resize(std::min<std::size_t>(line.size(), style_.line_plies));

  NodeId node = parent;
  Position<G> now = pos;
  for (const auto move : line) {
    if (!now.is_legal(move)) break;  // the other game may have had other rights to castle
    now = now.after(move);
    node = review::find_or_add(record.tree, node, move);
  }
  if (node != parent)
    add_comment(record.tree, node,
                fmt::format("{}{}", kEarlierGameLabels[style_.language != review::Language::English ? 1 : 0],
                            collection::summary_of(stored->record).text()));
}

}  // namespace chuhe::xqftools
