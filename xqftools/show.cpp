#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/cli/record_batch.h"
#include "common/cli/record_options.h"
#include "common/collection/database/game_database.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/notation/fen.h"
#include "common/notation/text_board.h"
#include "common/record/main_line.h"
#include "common/record/pgn/writer.h"
#include "common/rules/names.h"
#include "xqftools/commands.h"

namespace chuhe::xqftools {
namespace {

/// Which position to show, and how.
struct ShowOptions {
  std::optional<std::int64_t> ply;
  std::optional<std::int64_t> move;
  Notation notation = Notation::Chinese;
  Color viewer = Color::Red;
};

/// A record's text could hold a terminal's control codes.
std::string printable_lines(std::string_view text) {
  std::string lines;
  for (const std::string_view line : split(trim(text), '\n')) lines += printable(line) + '\n';
  return lines;
}

template <Game G>
Result<std::string> show_record(const Record<G>& record, const ShowOptions& view) {
  const auto length = std::int64_t(record.tree.main_line().size());
  const Result<std::int64_t> plies = plies_to(record, view.move, view.ply);
  if (!plies) return fail(plies.error());

  Setup<G> setup = record.start;
  NodeId node = kRoot;
  std::string caption(translate(msg_in("position of a game", "Start")));
  for (std::int64_t ply = 1; ply <= *plies; ++ply) {
    node = record.tree.first_child(node);
    if (ply == *plies)
      caption =
          tr("After {}{} {} (ply {} of {})", setup.fullmove_number, setup.side_to_move == Color::White ? "." : "...",
             write_move(*to_diagram(setup), record.tree.move(node), view.notation), ply, length);
    setup = setup_after_move(setup, record.tree.move(node));
  }
  const std::string board =
      fmt::format("{}\n{}\n{}\n", to_text_board(setup, {output_takes_color(), view.viewer, record.tree.move(node)}),
                  tr("{}; {} to move", caption, side_name<G>(setup.side_to_move)), to_fen(setup));
  if (!view.ply && !view.move) return printable_lines(write_pgn(record, view.notation)) + '\n' + board;
  const std::string& comment = record.tree.annotation(node).comment;
  return comment.empty() ? board : board + '\n' + printable_lines(comment);
}

Result<int> show(cli::Arguments& arguments) {
  const ReadOptions options = cli::get_read_options(arguments);
  const ShowOptions view{arguments.integer("ply", 0, kMaxTreeMoves), arguments.integer("move", 0, kMaxTreeMoves),
                         arguments.get("notation", parse_notation).value_or(Notation::Chinese),
                         arguments.has("flip") ? Color::Black : Color::Red};
  const auto wanted = std::size_t(arguments.integer("index", 1, INT32_MAX).value_or(1));
  const auto paths = cli::paths_or_stdin(arguments.operands());
  arguments.exclude("ply", {"move"});
  if (!paths || paths->size() != 1) arguments.refuse(tr("name one file"));
  if (arguments.fault()) return fail(*arguments.fault());

  const cli::InputFile input{paths->front()};
  const std::string name = printable(input.display_name());
  std::optional<RecordEntry> found;
  std::size_t count = 0;
  const RecordSink sink = [&](RecordEntry&& entry) {
    count = entry.index;
    if (count == wanted) found = std::move(entry);
    return count <= wanted;
  };
  const Result<> read = collection::GameDatabase::is_at(input.path)
                            ? collection::read_game_database(input.path, {.numbers = {{wanted, wanted}}}, sink)
                                  .map([&](std::size_t games) { count = games; })
                            : read_records(input.path, options, sink).map([](RecordFormat /*format*/) {});
  if (!found && !read) return fail("{}: {}", name, read.error().message);
  if (!found) return fail("{}: there is no game {}; the file has {}", name, wanted, cli::number_of_games(count));
  for (const Fault& fault : found->faults) cli::print_message(describe(input.display_name(), wanted, fault));
  if (!found->record) return kExitNothingDone;

  const Result<std::string> text =
      std::visit([&](const auto& record) { return show_record(record, view); }, *found->record);
  if (!text) return fail("{}: game {}: {}", name, wanted, text.error().message);
  if (const Result<> shown = cli::write_styled_output("-", *text); !shown) return fail(shown.error());
  if (count > wanted && !arguments.has("index"))
    cli::print_message(tr("{} has more games; choose one with --index", name));
  return found->has_errors() ? kExitSomeRejected : kExitDone;
}

}  // namespace

cli::Command show_command() {
  return {.name = "show",
          .summary = "Show a game, or one of its positions, as a text board.",
          .operands = "FILE",
          .description =
              "Shows a game's tags, its moves and its last position. With --move or --ply it shows only that "
              "position of the main line, with its FEN and comment.",
          .options = cli::with_read_options(
              {{"index", "N", "show the Nth game of the file (default: 1)", 'i'},
               {"move", "N", "show the position after both sides' move N; 0 is the start", 'm'},
               {"ply", "N", "show the position after N plies (single moves)", 'p'},
               {"notation", "NAME",
                "write moves in chinese (default), traditional, wxf, vietnamese, iccs, san or fairy-san"},
               {"flip", "", "put Black at the bottom"}}),
          .examples = {{"xqftools show game.xqf --move 12", "Show the position after the twelfth move."},
                       {"xqftools show book.cbl --index 3", "Show the third game of a library."}},
          .run = show};
}

}  // namespace chuhe::xqftools
