#include <algorithm>

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/position_options.h"
#include "bookmaker/cli/scores/book_scores.h"
#include "bookmaker/formats/book_io.h"
#include "bookmaker/graph/walk.h"
#include "common/bookmaking/canonical_key.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

/// What a `tree` command line asks for.
struct TreeOptions {
  int depth = 0;
  double min_share = 0;
  Notation notation = Notation::Chinese;
  bool crosses_gaps = false;
};

/// The moves that lead to a book position, by falling total weight there. Of two mirror moves, only one is given.
template <Game G>
std::vector<typename G::Move> moves_into_book(const BookFile<G>& book, const Position<G>& pos) {
  std::vector<typename G::Move> moves;
  for (const auto move : pos.legal_moves())
    if (!book::has_customary_mirror(pos, move) && !book.probe(pos.after(move)).empty()) moves.push_back(move);
  std::ranges::stable_sort(moves, std::greater(), [&](auto move) { return total_weight(book.probe(pos.after(move))); });
  return moves;
}

/// Draws a book's lines as an indented tree.
template <Game G>
class TreePrinter {
 public:
  using Move = typename G::Move;

  /// `line` leads to the root from the usual start, if that is known.
  TreePrinter(const BookFile<G>& book, const BookScores<G>& scores, TreeOptions options,
              std::optional<std::vector<Move>> line)
      : book_(book),
        scores_(scores),
        options_(options),
        has_names_(line.has_value()),
        line_(std::move(line).value_or(std::vector<Move>())) {}

  std::string print(const Position<G>& root) {
    if (const std::string name = current_opening(); !name.empty()) text_ = name + '\n';
    print_moves(root, "", options_.depth);
    return std::move(text_);
  }

 private:
  std::string current_opening() const { return has_names_ ? opening_name(line_) : ""; }

  /// Mirror moves of equal weight are shown as one move, with both their shares.
  std::vector<std::pair<book::BookMove<G>, double>> shown_moves(const Position<G>& pos) const {
    const std::vector<book::BookMove<G>> moves = book_.probe(pos);
    std::vector<std::pair<book::BookMove<G>, double>> shown;
    if (moves.empty() && options_.crosses_gaps)
      for (const Move move : moves_into_book(book_, pos)) shown.emplace_back(book::BookMove<G>{move, 0}, 0);
    for (const book::BookMove<G>& known : moves) {
      const bool paired = std::ranges::find(moves, book::BookMove<G>{book::mirror_move_of(pos, known.move),
                                                                     known.weight}) != moves.end();
      const double share = percent(std::max(known.weight, 0), total_weight(moves)) * (paired ? 2 : 1);
      if (!(paired && book::has_customary_mirror(pos, known.move)) && share >= options_.min_share)
        shown.emplace_back(known, share);
    }
    return shown;
  }

  void print_moves(const Position<G>& pos, const std::string& indent, int depth) {
    depths_[book::canonical_key(pos)] = depth;
    const std::string name_before = current_opening();
    const auto moves = shown_moves(pos);
    const bool is_gap = book_.probe(pos).empty();
    for (const auto& [known, share] : moves) {
      const bool last = known == moves.back().first;
      const Position<G> next = pos.after(known.move);
      const auto earlier = depths_.find(book::canonical_key(next));
      const bool goes_on = depth > 1 && !shown_moves(next).empty();
      const bool transposes = goes_on && earlier != depths_.end() && earlier->second >= depth - 1;
      line_.push_back(known.move);
      const std::string name = current_opening();
      const std::string score = scores_.text(pos, known.move);
      text_ += fmt::format(
          "{}{} {}{} {}{}{}{}\n", indent, last ? "└─" : "├─", known.move.name(),
          options_.notation == Notation::Iccs ? "" : ' ' + write_move(pos, known.move, options_.notation),
          is_gap ? tr("(gap)") : fmt::format("{} {:.0f}%", known.weight, share), score.empty() ? "" : ' ' + score,
          name == name_before ? "" : "  " + name, transposes ? "  " + tr("(see above)") : "");
      if (goes_on && !transposes) print_moves(next, indent + (last ? "   " : "│  "), depth - 1);
      line_.pop_back();
    }
  }

  const BookFile<G>& book_;
  const BookScores<G>& scores_;
  TreeOptions options_;
  bool has_names_;
  std::vector<Move> line_;
  std::unordered_map<std::uint64_t, int> depths_;  // how deep each position has been shown
  std::string text_;
};

template <Game G>
Result<int> tree(const BookFile<G>& book, const cli::Arguments& arguments, const TreeOptions& options) {
  const Result<History<G>> game = get_book_position<G>(arguments);
  if (!game) return fail(game.error());
  if (book.probe(game->current()).empty()) {
    if (moves_into_book(book, game->current()).empty())
      cli::print_message(translate(kNoBookMove));
    else if (!options.crosses_gaps)
      cli::print_message(tr("{}; --gaps 1 shows the moves that lead into it", translate(kNoBookMove)));
  }
  auto line = line_from_start(*game);
  if (!line && std::same_as<G, Xiangqi>)
    line = BookWalk<G>(book, Position<G>::start(), kDefaultGaps).find(game->current());
  const Result<BookScores<G>> scores = BookScores<G>::open(book, arguments);
  if (!scores) return fail(scores.error());
  const std::string text = TreePrinter<G>(book, *scores, options, std::move(line)).print(game->current());
  return scores->status().and_then([&] { return print_result(text); });
}

}  // namespace

cli::Command tree_command() {
  return {.name = "tree",
          .summary = "Show a book's lines from any position, with the names of the openings.",
          .operands = "BOOK",
          .description =
              "Each move has its weight and share, its score if --stats or an OBK book has one, and the ECCO opening "
              "where that changes. In a symmetric position, a "
              "move stands for its mirror image too.",
          .options = with_position_options(
              {{"levels", "N", "how many plies to show (default: 4)", 0, false, "depth"},
               {"min-share", "PERCENT", "leave out moves with a smaller share (default: 0)"},
               {"gaps", "N", "with 1, go on where the book has no move, by moves that lead back into it (default: 0)"},
               kScoresOption,
               kNotationOption}),
          .examples = {{"bookmaker tree BOOK.DAT --moves 炮二平五 --levels 8 --min-share 10",
                        "Show the main lines of the central cannon."},
                       {"bookmaker tree black.dat --gaps 1", "Show a repertoire, which has one side's moves only."}},
          .run = [](cli::Arguments& arguments) {
            const TreeOptions options{int(arguments.integer("levels", 1, 200).value_or(4)),
                                      arguments.decimal("min-share", 0, 100).value_or(0), get_notation(arguments),
                                      arguments.integer("gaps", 0, 1) == 1};
            return with_book(arguments, [&](const auto& book) { return tree(book, arguments, options); });
          }};
}

}  // namespace chuhe::bookmaker
