// The commands that show a book: probe, tree and info.

#include <algorithm>

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/place.h"
#include "bookmaker/filing.h"
#include "bookmaker/formats/book_io.h"
#include "bookmaker/graph/walk.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

constexpr std::string_view kNoMove = "the book has no move for this position";

Result<int> print(std::string_view text) {
  return cli::write_output("-", text).map([] { return kExitDone; });
}

template <Game G>
double total_weight(const std::vector<book::BookMove<G>>& moves) {
  double total = 0;
  for (const book::BookMove<G>& known : moves) total += std::max(known.weight, 0);
  return total;
}

/// An OBK book's own remarks on a move.
template <Game G>
std::string remarks(const BookFile<G>& book, const Position<G>& pos, typename G::Move move) {
  for (const Hit<G>& hit : book.hits(pos))
    if (const auto& memo = book.details(book.rows()[hit.row]).memo; hit.move == move && memo && !trim(*memo).empty())
      return "  " + printable(trim(*memo));
  return {};
}

template <Game G>
Result<int> probe(const BookFile<G>& book, const cli::Arguments& arguments, Notation notation) {
  const Result<History<G>> game = get_place<G>(arguments);
  if (!game) return fail(game.error());
  const Position<G>& pos = game->current();
  const std::vector<book::BookMove<G>> moves = book.probe(pos);
  if (moves.empty()) cli::print_message(kNoMove);
  std::string text;
  for (const auto& [move, weight] : moves)
    text += fmt::format("{} {:<6}{:>6.1f}%  {}{}\n", move.name(), fmt::format("{} ", weight),
                        percent(std::max(weight, 0), total_weight(moves)), write_move(pos, move, notation),
                        remarks(book, pos, move));
  return print(text);
}

struct TreeOptions {
  int depth = 0;
  double least_share = 0;
  Notation notation = Notation::Chinese;
  bool crosses_gaps = false;
};

/// The moves that lead into the book, twins once, and first those that it has the most weight for.
template <Game G>
std::vector<typename G::Move> ways_into(const BookFile<G>& book, const Position<G>& pos) {
  std::vector<typename G::Move> moves;
  for (const auto move : pos.legal_moves())
    if (!is_unusual_twin(pos, move) && !book.probe(pos.after(move)).empty()) moves.push_back(move);
  std::ranges::stable_sort(moves, std::greater(), [&](auto move) { return total_weight(book.probe(pos.after(move))); });
  return moves;
}

template <Game G>
class TreePrinter {
 public:
  using Move = typename G::Move;

  /// `line` leads to the root from the usual start, if that is known.
  TreePrinter(const BookFile<G>& book, TreeOptions options, std::optional<std::vector<Move>> line)
      : book_(book),
        options_(options),
        has_names_(line.has_value()),
        line_(std::move(line).value_or(std::vector<Move>())) {}

  std::string print(const Position<G>& root) {
    if (const std::string name = present_name(); !name.empty()) text_ = name + '\n';
    print_moves(root, "", options_.depth);
    return std::move(text_);
  }

 private:
  std::string present_name() const { return has_names_ ? opening_name(line_) : ""; }

  /// Twins of equal weight are shown as one move, with both their shares.
  std::vector<std::pair<book::BookMove<G>, double>> shown_moves(const Position<G>& pos) const {
    const std::vector<book::BookMove<G>> moves = book_.probe(pos);
    std::vector<std::pair<book::BookMove<G>, double>> shown;
    if (moves.empty() && options_.crosses_gaps)
      for (const Move move : ways_into(book_, pos)) shown.emplace_back(book::BookMove<G>{move, 0}, 0);
    for (const book::BookMove<G>& known : moves) {
      const bool paired =
          std::ranges::find(moves, book::BookMove<G>{twin_of(pos, known.move), known.weight}) != moves.end();
      const double share = percent(std::max(known.weight, 0), total_weight(moves)) * (paired ? 2 : 1);
      if (!(paired && is_unusual_twin(pos, known.move)) && share >= options_.least_share)
        shown.emplace_back(known, share);
    }
    return shown;
  }

  void print_moves(const Position<G>& pos, const std::string& indent, int depth) {
    depths_[identity(pos)] = depth;
    const std::string name_before = present_name();
    const auto moves = shown_moves(pos);
    const bool is_gap = book_.probe(pos).empty();
    for (const auto& [known, share] : moves) {
      const bool last = known == moves.back().first;
      const Position<G> next = pos.after(known.move);
      const auto earlier = depths_.find(identity(next));
      const bool goes_on = depth > 1 && !shown_moves(next).empty();
      const bool transposes = goes_on && earlier != depths_.end() && earlier->second >= depth - 1;
      line_.push_back(known.move);
      const std::string name = present_name();
      text_ +=
          fmt::format("{}{} {}{} {}{}{}\n", indent, last ? "└─" : "├─", known.move.name(),
                      options_.notation == Notation::Iccs ? "" : ' ' + write_move(pos, known.move, options_.notation),
                      is_gap ? "(gap)" : fmt::format("{} {:.0f}%", known.weight, share),
                      name == name_before ? "" : "  " + name, transposes ? "  (see above)" : "");
      if (goes_on && !transposes) print_moves(next, indent + (last ? "   " : "│  "), depth - 1);
      line_.pop_back();
    }
  }

  const BookFile<G>& book_;
  TreeOptions options_;
  bool has_names_;
  std::vector<Move> line_;
  std::unordered_map<std::uint64_t, int> depths_;  // to which each position has been shown
  std::string text_;
};

template <Game G>
Result<int> tree(const BookFile<G>& book, const cli::Arguments& arguments, const TreeOptions& options) {
  const Result<History<G>> game = get_place<G>(arguments);
  if (!game) return fail(game.error());
  if (book.probe(game->current()).empty()) {
    if (ways_into(book, game->current()).empty())
      cli::print_message(kNoMove);
    else if (!options.crosses_gaps)
      cli::print_message(fmt::format("{}; --gaps 1 shows the moves that lead into it", kNoMove));
  }
  auto line = line_from_start(*game);
  if (!line && std::same_as<G, Xiangqi>) line = Walk<G>(book, Position<G>::start(), kUsualGaps).find(game->current());
  return print(TreePrinter<G>(book, options, std::move(line)).print(game->current()));
}

template <Game G>
Result<int> info(const BookFile<G>& book, const cli::Arguments& arguments, int gaps) {
  const Result<History<G>> game = get_place<G>(arguments);
  if (!game) return fail(game.error());
  const std::span<const Row> rows = book.rows();
  std::string text;
  const auto add = [&](std::string_view name, const auto& value) { text += fmt::format("{:<24}{}\n", name, value); };
  add("format", fmt::format("{}, for {}", book.format_name(), G::kName));
  add("entries", rows.size());
  add("positions", book.count_positions());
  if (rows.empty()) return print(text);

  const auto [lightest, heaviest] = std::ranges::minmax(rows, {}, &Row::weight);
  add("weights", fmt::format("{} to {}", lightest.weight, heaviest.weight));
  if (book.kind() == BookKind::Obk) add("disabled", std::ranges::count(rows, false, &Row::enabled));
  const Walk<G> walk(book, game->current(), gaps);
  const auto share = [&](std::size_t count) {
    return fmt::format("{} ({:.1f}%)", count, percent(double(count), double(rows.size())));
  };
  add("first moves", book.probe(game->current()).size());
  add("reached by book moves", share(walk.rows_reached_without_gaps()));
  add("reached across gaps", share(walk.rows_reached() - walk.rows_reached_without_gaps()));
  add("not reached", share(rows.size() - walk.rows_reached()));
  return print(text);
}

}  // namespace

cli::Command probe_command() {
  return {.name = "probe",
          .summary = "List a position's book moves.",
          .operands = "BOOK",
          .description = "A line per move, heaviest first: the move, its weight, its share, and its name.",
          .options = with_place_options({kNotationOption}),
          .examples = {{R"(bookmaker probe BOOK.DAT --moves "h2e2 h9g7")", "List the moves after two plies."}},
          .run = [](cli::Arguments& arguments) {
            const Notation notation = get_notation(arguments);
            return with_book(arguments, [&](const auto& book) { return probe(book, arguments, notation); });
          }};
}

cli::Command tree_command() {
  return {.name = "tree",
          .summary = "Show a book's lines from any position, with the names of the openings.",
          .operands = "BOOK",
          .description =
              "Each move has its weight and share, and the ECCO opening where that changes. In a symmetric position, a "
              "move stands for its mirror image too.",
          .options = with_place_options(
              {{"levels", "N", "how many plies to show (default: 4)", 0, false, "depth"},
               {"min-share", "PERCENT", "leave out moves with a smaller share (default: 0)"},
               {"gaps", "N", "1: where the book has no move, follow those that lead into it (default: 0)"},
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

cli::Command info_command() {
  return {.name = "info",
          .summary = "Check a book, and give its format, its size and how much of it can be reached.",
          .operands = "BOOK",
          .description =
              "An entry is reached if play from the start leads to its position: by book moves, or across gaps, where "
              "one side plays a move that the book lacks.",
          .options = with_place_options({kGapsOption}),
          .examples = {{"bookmaker info BOOK.DAT", "Describe a book."}},
          .run = [](cli::Arguments& arguments) {
            const int gaps = get_gaps(arguments);
            return with_book(arguments, [&](const auto& book) { return info(book, arguments, gaps); });
          }};
}

}  // namespace chuhe::bookmaker
