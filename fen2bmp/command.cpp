#include "fen2bmp/command.h"

#include <algorithm>

#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/core/strings.h"
#include "common/core/utf8.h"
#include "common/draw/caption.h"
#include "fen2bmp/arrows.h"
#include "fen2bmp/edits.h"
#include "fen2bmp/options.h"

namespace chuhe::fen2bmp {
namespace {

template <Game G>
Result<> check_rules(const Setup<G>& setup) {
  if (setup.board == Setup<G>().board) return {};  // a blank diagram is meant to be so
  return Position<G>::from_setup(setup).map([](const Position<G>&) {});
}

/// Applies the options that name points, whose range depends on the scene's game.
Result<> annotate(draw::Scene& scene, cli::Arguments& arguments) {
  const auto arrow = [&](std::string_view text) { return draw::parse_arrow(text, scene.game()); };
  for (const std::string& edits : arguments.values("edit"))
    if (const Result<> done = apply_edits(scene, edits); !done) return fail("--edit: {}", done.error().message);
  if (!equal_ignoring_case(arguments.value("last-move").value_or("none"), "none"))
    scene.last_move = arguments.get("last-move", arrow);
  const auto add = [&](const std::vector<draw::Mark>& marks) {
    std::ranges::copy(marks, std::back_inserter(scene.marks));
  };
  add(arguments.all("mark", [&](std::string_view text) { return draw::parse_mark(text, scene.game()); }));
  for (const auto& arrows : arguments.all("arrow", [&](std::string_view text) { return parse_arrows(text, scene); }))
    add(arrows);
  if (arguments.fault()) return fail(*arguments.fault());
  return {};
}

Result<> prepare_scenes(SceneList& list, cli::Arguments& arguments) {
  for (std::size_t i = 0; i < list.scenes.size(); ++i) {
    draw::Scene& scene = list.scenes[i];
    if (const Result<> done = annotate(scene, arguments); !done)
      return list.scenes.size() == 1 ? done : fail("{} (diagram {})", done.error().message, i + 1);
    if (!list.unchecked[i] && !arguments.has("edit")) continue;
    if (const Result<> valid = std::visit([](const auto& setup) { return check_rules(setup); }, scene.setup); !valid)
      list.messages.push_back({Severity::Warning, tr("{}: warning: the position breaks the rules: {}", list.places[i],
                                                     valid.error().message)});
  }
  return {};
}

/// Warns of characters that no font has. An SVG is not checked, since it is shown with its viewer's fonts.
void check_fonts(SceneList& list, const OutputOptions& output) {
  if (output.format >= Format::Text || output.format == Format::Svg || output.classic) return;
  std::set<char32_t> characters;
  const auto add = [&](std::string_view text) {
    for (Character c; (c = first_character(text)).length > 0; text.remove_prefix(c.length))
      if (c.length > 1) characters.insert(c.code);
  };
  add(output.sheet.title);
  for (const draw::Scene& scene : list.scenes) add(scene.caption);
  if (const std::string missing = draw::Caption::missing_characters(characters, output.style.font); !missing.empty())
    list.messages.push_back(
        {Severity::Warning,
         tr("fen2bmp: warning: no installed font has {}, so boxes are drawn instead", in_quotes(missing))});
}

Result<int> run(cli::Arguments& arguments) {
  OutputOptions output = get_output_options(arguments);
  const Selection selection = get_selection(arguments, output);
  if (arguments.has("show-theme") && !arguments.fault())
    return cli::write_output("-", draw::write_theme(output.style.theme)).map([] { return kExitDone; });
  const Result<std::vector<std::string>> operands = cli::paths_or_stdin(arguments.operands());
  if (!operands) arguments.refuse(tr("give a FEN, a file, or - to read the terminal"));
  if (arguments.fault()) return fail(*arguments.fault());

  std::vector<std::string> inputs = *operands;
  if (const auto theme = arguments.value("theme")) inputs.push_back(*theme);
  if (const auto folder = arguments.value("tiles")) {
    const Result<std::vector<std::string>> tiles = output.classic->load(*folder);
    if (!tiles) return fail(tiles.error());
    inputs.insert(inputs.end(), tiles->begin(), tiles->end());
  }

  Result<SceneList> list = read_scenes(*operands, selection);
  if (!list) return fail(list.error());
  Result<> done = prepare_scenes(*list, arguments);
  check_fonts(*list, output);
  bool rejected = false;
  std::string_view previous;
  for (const Message& message : list->messages) {
    if (std::exchange(previous, message.text) == message.text)
      continue;  // the positions of one game often share a fault
    rejected |= message.severity == Severity::Error;
    if (message.severity == Severity::Error || !arguments.has("quiet")) cli::print_message(message.text);
  }
  if (list->scenes.empty()) return kExitNothingDone;
  if (done) done = write_diagrams(list->scenes, output, inputs);
  if (done && arguments.has("edit") && output.path != "-")
    done = write_diagrams(list->scenes, {.format = Format::Fen}, {});
  return done.map([&] { return rejected ? kExitSomeRejected : kExitDone; });
}

}  // namespace

cli::Command command() {
  return {
      .name = "fen2bmp",
      .summary = "Draw Xiangqi and chess diagrams.",
      .operands = "FEN|FILE...",
      .description =
          "A file is a game record of any format, or has a FEN on each line, with a caption after a semicolon. The "
          "words 'start' and 'empty' stand for those boards. PDF, GIF and text put all diagrams into one file. BMP, "
          "PNG "
          "and SVG write a numbered file for each.\n"
          "Edits are separated by semicolons: put Ra0 (lower case for Black), remove e3, move h2e2, turn black, clear, "
          "rotate, rotate-left, rotate-right, flip-horizontal, flip-vertical, swap-colors.\n"
          "Exit status: 0 if all was done, 1 if some input was rejected, 2 if nothing could be done.",
      .options = options(),
      .examples = {{"fen2bmp \"3k5/9/9/9/9/9/9/9/4R4/4K4 w\" -o mate.png --arrow e1d1",
                    "Draw a position with an arrow."},
                   {"fen2bmp game.pgn --move 12 --theme print -o figure.svg",
                    "Draw the position after move 12 for a book."},
                   {"fen2bmp game.xqf -o game.gif --caption \"{move}\"", "Animate a game."},
                   {"fen2bmp game.pgn --from -5 -o finish.gif", "Animate its last five moves."},
                   {"fen2bmp puzzles.fen -o sheet.pdf --theme print --caption \"{n}. {turn}\"", "Make a puzzle sheet."},
                   {"fen2bmp start --edit \"remove b0 h0; swap-colors\"", "Print the FEN of an edited position."}},
      .run = run};
}

}  // namespace chuhe::fen2bmp
