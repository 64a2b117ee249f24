#include <algorithm>

#include "bookmaker/cli/commands.h"
#include "bookmaker/cli/destination.h"
#include "bookmaker/cli/position_options.h"
#include "bookmaker/formats/book_io.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

/// The options that change a move, in the order in which they are applied.
enum class Action : std::uint8_t { Remove, Add, Set };
constexpr Table<Action, std::string_view, 3> kActionNames = {"remove", "add", "set"};

template <Game G>
Result<Edit<G>> read_change(const BookFile<G>& book, const Position<G>& pos, Action action, std::string_view text) {
  std::optional<std::int64_t> weight;
  if (action != Action::Remove) {
    // The last `=`, since a move may contain one too: e8=Q.
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos) return fail("{} is not MOVE=WEIGHT", in_quotes(text));
    const Result<std::int64_t> number = parse_integer(trim(text.substr(equals + 1)), 0, book::kMaxWeight);
    if (!number) return fail("the weight {}", number.error().message);
    weight = *number;
    text = trim(text.substr(0, equals));
  }
  const Result<typename G::Move> move = read_move(pos, text);
  if (!move) return fail(move.error());
  const std::vector<ProbeHit<G>> hits = book.hits(pos);
  const bool known = std::ranges::find(hits, *move, &ProbeHit<G>::move) != hits.end();
  if (known && action == Action::Add) return fail("the book has {} already; --set changes its weight", move->name());
  if (!known && action != Action::Add) return fail("the book does not have {} in this position", move->name());
  return Edit<G>{{pos, *move}, weight};
}

/// `guard` is on the book's file, from before it was read.
template <Game G>
Result<int> edit(BookFile<G>& book, const FileGuard& guard, cli::Arguments& arguments) {
  Result<BookDestination<G>> destination = output_for_changes(arguments, book).and_then(BookDestination<G>::open);
  if (!destination) return fail(destination.error());
  const Result<History<G>> game = get_book_position<G>(arguments);
  if (!game) return fail(game.error());
  std::vector<Edit<G>> edits;
  for (const Action action : {Action::Remove, Action::Add, Action::Set})
    for (const std::string& text : arguments.values(kActionNames[action])) {
      const Result<Edit<G>> change = read_change(book, game->current(), action, text);
      if (!change) return fail("--{}: {}; nothing is changed", kActionNames[action], change.error().message);
      apply_edit(book, edits.emplace_back(*change));
      book.apply_pending();
    }
  if (const auto moves = book.probe(game->current());
      book.kind() == book::BookKind::Dat && !moves.empty() && moves.front().weight == 0)
    cli::print_message(tr("warning: ElephantEye fails in a position whose moves all weigh 0; --remove is safe"));
  return guard.check()
      .and_then([&] { return destination->note_edits(arguments.operands().front(), edits); })
      .and_then([&] { return destination->save(book); })
      .map([] { return kExitDone; });
}

}  // namespace

cli::Command edit_command() {
  return {
      .name = "edit",
      .summary = "Set a move's weight, add a move or remove one.",
      .operands = "BOOK",
      .description =
          "The changes also apply to the position's mirror image. If one fails, none is made. A BOOK.DAT or Polyglot "
          "book "
          "is replaced whole unless -o is given; an OBK or text book always needs -o.\n"
          "The changes are also noted in a text file beside the book, such as BOOK.DAT.edits. Every later command that "
          "writes a book of that name, such as build, applies them again.",
      .options = with_position_options({{"set", "MOVE=WEIGHT", "give a move a weight from 0 to 65535", 0, true},
                                        {"add", "MOVE=WEIGHT", "add a move", 0, true},
                                        {"remove", "MOVE", "remove a move", 0, true},
                                        {"output", "BOOK", "write a new book instead", 'o'}}),
      .examples = {{"bookmaker edit BOOK.DAT --moves h2e2 --set h9g7=900 --remove b7e7", "Change two replies."},
                   {"bookmaker edit old.obk --add 兵九进一=5 -o new.obk", "Add a first move."}},
      .run = [](cli::Arguments& arguments) {
        if (std::ranges::none_of(kActionNames.items, [&](std::string_view name) { return arguments.has(name); }))
          arguments.refuse(tr("give --set, --add or --remove"));
        const FileGuard guard(arguments.operands().empty() ? "" : arguments.operands().front());
        return with_book(arguments, [&](auto& book) { return edit(book, guard, arguments); });
      }};
}

}  // namespace chuhe::bookmaker
