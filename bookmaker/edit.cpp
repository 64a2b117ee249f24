#include <algorithm>

#include "bookmaker/book_io.h"
#include "bookmaker/commands.h"
#include "bookmaker/filing.h"
#include "bookmaker/place.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

enum class Action : std::uint8_t { Remove, Add, Set };
constexpr Table<Action, std::string_view, 3> kActionNames = {"remove", "add", "set"};

template <Game G>
void change_move(BookFile<G>& book, const Position<G>& pos, typename G::Move move, std::optional<std::int64_t> weight) {
  bool found = false;
  for (const Hit<G>& hit : book.hits(pos)) {
    if (hit.move != move) continue;
    found = true;
    Row& row = book.row(hit.row);
    row.removed = !weight;
    row.weight = weight.value_or(0);
    row.enabled = true;
  }
  if (!found && weight) book.add(pos, move, {.weight = *weight});
  book.settle();
}

template <Game G>
Result<> apply(BookFile<G>& book, const Position<G>& pos, Action action, std::string_view text) {
  std::optional<std::int64_t> weight;
  if (action != Action::Remove) {
    // The last one, since a move may have one too: e8=Q.
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos) return fail("{} is not MOVE=WEIGHT", in_quotes(text));
    const Result<std::int64_t> number = parse_integer(trim(text.substr(equals + 1)), 0, book::kHeaviest);
    if (!number) return fail("the weight {}", number.error().message);
    weight = *number;
    text = trim(text.substr(0, equals));
  }
  const Result<typename G::Move> move = read_move(pos, text);
  if (!move) return fail(move.error());
  const std::vector<Hit<G>> hits = book.hits(pos);
  const bool known = std::ranges::find(hits, *move, &Hit<G>::move) != hits.end();
  if (known && action == Action::Add) return fail("the book has {} already; --set changes its weight", move->name());
  if (!known && action != Action::Add) return fail("the book does not have {} in this position", move->name());
  change_move(book, pos, *move, weight);
  if (const auto twin = twin_of(pos, *move)) change_move(book, pos, twin, weight);
  return {};
}

template <Game G>
Result<int> edit(BookFile<G>& book, cli::Arguments& arguments) {
  const Result<std::string> output = place_for_changes(arguments, book.kind());
  if (!output) return fail(output.error());
  const Result<History<G>> game = get_place<G>(arguments);
  if (!game) return fail(game.error());
  for (const Action action : {Action::Remove, Action::Add, Action::Set})
    for (const std::string& text : arguments.values(kActionNames[action]))
      if (const Result<> done = apply(book, game->current(), action, text); !done)
        return fail("--{}: {}; nothing is changed", kActionNames[action], done.error().message);
  if (const auto moves = book.probe(game->current());
      book.kind() == BookKind::Dat && !moves.empty() && moves.front().weight == 0)
    cli::print_message("warning: ElephantEye fails in a position whose moves all weigh 0; --remove is safe");
  return save_book(book, *output, arguments.operands()).map([] { return kExitDone; });
}

}  // namespace

cli::Command edit_command() {
  return {
      .name = "edit",
      .summary = "Set a move's weight, add a move or remove one.",
      .operands = "BOOK",
      .description =
          "The changes hold for the position's mirror image too. All are made, or none. A BOOK.DAT or Polyglot book "
          "is replaced whole unless -o is given; an OBK book always needs -o.",
      .options = with_place_options({{"set", "MOVE=WEIGHT", "give a move a weight from 0 to 65535", 0, true},
                                     {"add", "MOVE=WEIGHT", "add a move", 0, true},
                                     {"remove", "MOVE", "remove a move", 0, true},
                                     {"output", "BOOK", "write a new book instead", 'o'}}),
      .examples = {{"bookmaker edit BOOK.DAT --moves h2e2 --set h9g7=900 --remove b7e7", "Change two replies."},
                   {"bookmaker edit old.obk --add 兵九进一=5 -o new.obk", "Add a first move."}},
      .run = [](cli::Arguments& arguments) {
        if (std::ranges::none_of(kActionNames.items, [&](std::string_view name) { return arguments.has(name); }))
          arguments.refuse("give --set, --add or --remove");
        return with_book(arguments, [&](auto& book) { return edit(book, arguments); });
      }};
}

}  // namespace chuhe::bookmaker
