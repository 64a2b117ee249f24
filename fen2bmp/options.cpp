#include "fen2bmp/options.h"

#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/cli/record_options.h"
#include "common/cli/shared_options.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/translation.h"
#include "common/notation/characters.h"

namespace chuhe::fen2bmp {
namespace {

constexpr int kLargestGif = 2000;
constexpr int kLargestGrid = 8;
constexpr auto kMostPlies = std::int64_t(kMaxTreeMoves);
constexpr std::string_view kPieceSets[] = {"traditional", "simplified", "western", "letters"};
constexpr std::string_view kCoordinates[] = {"chinese", "wxf", "iccs", "none"};

template <class T>
auto choice_of(std::span<const std::string_view> names, std::string_view what) {
  return [=](std::string_view text) { return parse_choice<T>(text, names, translate(what)); };
}

Result<Grid> parse_grid(std::string_view text) {
  const std::string lower = to_lower(text);
  if (const std::vector<std::string_view> sides = split(lower, 'x'); sides.size() == 2) {
    const auto columns = parse_integer(sides[0], 1, kLargestGrid);
    const auto rows = parse_integer(sides[1], 1, kLargestGrid);
    if (columns && rows) return Grid{int(*columns), int(*rows)};
  }
  return fail("{} is not COLUMNSxROWS, such as 2x3, with each from 1 to {}", in_quotes(text), kLargestGrid);
}

Result<std::string> parse_text(std::string_view text) {
  if (text.size() > kLongestCaption) return fail("it has {} bytes, and the most is {}", text.size(), kLongestCaption);
  return cli::parse_text_argument(text).map(clean_text);
}

Format get_format(cli::Arguments& arguments, const std::string& path) {
  if (const auto named = arguments.get("to", choice_of<Format>(kFormatNames, msg("a format")))) {
    const Result<> suits = cli::check_output_name(path, {fmt::format(".{}", kFormatNames[int(*named)])});
    if (!suits) arguments.refuse(suits.error().message);
    return *named;
  }
  if (path == "-") {
    if (arguments.has("classic")) return Format::Bmp;
    return arguments.has("edit") ? Format::Fen : output_takes_color() ? Format::Ansi : Format::Text;
  }
  const std::size_t dot = path.rfind('.');
  const Result<Format> format =
      parse_choice<Format>(dot == std::string::npos ? "" : path.substr(dot + 1), kFormatNames, "");
  if (!format)
    arguments.refuse(tr("{} does not tell the format; end it in one of .{}, or use --to", in_quotes(path),
                        join(kFormatNames, ", .")));
  return format.value_or(Format::Png);
}

/// Refuses options that have no effect in the format.
void refuse_unused(cli::Arguments& arguments, Format format) {
  const auto only = [&](bool used, std::string_view formats, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
      if (!used && arguments.has(name))
        arguments.refuse(tr("--{} is for {}, and the output is {}", name, formats, kFormatNames[int(format)]));
  };
  const std::initializer_list<std::string_view> styles = {"size",     "theme",          "pieces",     "coordinates",
                                                          "no-river", "no-point-marks", "turn",       "arrow",
                                                          "mark",     "font",           "transparent"};
  only(format < Format::Text, tr("bmp, png, svg, pdf and gif"), styles);
  only(format != Format::Bmp && format != Format::Gif, tr("png, svg and pdf"), {"transparent"});
  only(format <= Format::Png, tr("bmp and png"), {"classic"});
  only(format == Format::Pdf, "pdf", {"grid", "paper", "title"});
  only(format == Format::Png, "png", {"dpi"});
  only(format == Format::Gif, "gif", {"delay"});
  only(format >= Format::Text, tr("txt, ansi, bbs and fen"), {"encoding"});
  arguments.exclude("classic", styles);
  arguments.exclude("classic", {"caption", "last-move"});
  for (const std::string_view name : {"mono", "tiles"})
    if (arguments.has(name) && !arguments.has("classic"))
      arguments.refuse(tr("--{} needs --classic; other diagrams have --theme, such as print", name));
}

draw::Style get_style(cli::Arguments& arguments, Format format) {
  draw::Style style;
  style.theme = arguments.get("theme", draw::load_theme).value_or(*draw::load_theme(draw::kThemeNames[0]));
  style.size =
      int(arguments.integer("size", draw::kSmallestSize, format == Format::Gif ? kLargestGif : draw::kLargestSize)
              .value_or(style.size));
  style.view = {arguments.has("flip"), arguments.has("mirror")};
  style.pieces =
      arguments.get("pieces", choice_of<draw::PieceSet>(kPieceSets, msg("a set of pieces"))).value_or(style.pieces);
  const bool chinese = style.pieces <= draw::PieceSet::Simplified;
  style.coordinates =
      arguments.get("coordinates", choice_of<draw::Coordinates>(kCoordinates, msg("a style of coordinates")))
          .value_or(chinese ? draw::Coordinates::Chinese : draw::Coordinates::Wxf);
  style.river_text = !arguments.has("no-river");
  style.point_marks = !arguments.has("no-point-marks");
  style.shows_turn = arguments.has("turn");
  style.transparent = arguments.has("transparent");
  style.on_white = format == Format::Bmp || format == Format::Gif;
  style.font = arguments.get("font", parse_text).value_or(style.font);
  return style;
}

/// Each value of `--move` or `--ply` may be a list.
std::vector<MoveNumber> get_positions(cli::Arguments& arguments) {
  arguments.exclude("move", {"ply"});
  const bool is_ply = arguments.has("ply");
  std::vector<MoveNumber> positions;
  arguments.all(is_ply ? "ply" : "move", [&](std::string_view text) -> Result<bool> {
    const std::string list = to_narrow(text);
    for (const std::string_view item : split(list, ',')) {
      const Result<std::int64_t> number = parse_integer(trim(item), -kMostPlies, kMostPlies);
      if (!number) return fail(number.error());
      positions.push_back({*number, is_ply});
    }
    return true;
  });
  return positions;
}

std::optional<MoveNumber> get_first_move(cli::Arguments& arguments) {
  arguments.exclude("from", {"from-ply"});
  const bool is_ply = arguments.has("from-ply");
  const auto number = arguments.integer(is_ply ? "from-ply" : "from", -kMostPlies, kMostPlies);
  return number ? std::optional(MoveNumber{*number, is_ply}) : std::nullopt;
}

}  // namespace

std::vector<cli::Option> options() {
  return cli::with_read_options({
      {"output", "FILE",
       "write to this file, in the format of its extension; {n} in the name is a diagram's number (default: text on "
       "the standard output)",
       'o'},
      {"to", "FORMAT", "bmp, png, svg, pdf, gif, txt, ansi, bbs or fen"},
      {"index", "N", "only the Nth game or FEN of a file", 'i'},
      {"move", "N",
       "the position after both sides' move N; 0 is the start, and -2 two moves before the end (default: the last); "
       "repeat it, or list several as in 8,12,20",
       'm', true},
      {"ply", "N", "likewise in single moves: -1 is the position before the last move", 'p', true},
      {"every-move", "", "draw every position up to the chosen one"},
      {"from", "N", "start a GIF or --every-move just before move N; -5 shows the last five moves"},
      {"from-ply", "N", "likewise in single moves"},
      {"moves", "\"M M ...\"", "play these moves from the FEN or the record's position, in any notation"},
      {"edit", "EDITS", "change the position, and print its FEN", 'e', true},
      {"size", "PIXELS", "the width, from 100 to 8000, or to 2000 for a GIF (default: 600)", 's'},
      {"dpi", "N", "PNG: the pixels to an inch of paper, such as 300"},
      {"theme", "NAME|FILE", "wood (default), flat, print, night, or a theme file", 't'},
      {"show-theme", "", "print the theme as a theme file, and draw nothing"},
      {"pieces", "SET", "traditional (default), simplified, western or letters"},
      {"coordinates", "STYLE", "chinese, wxf, iccs or none (default: to suit the pieces)"},
      {"no-river", "", "leave the river without its characters"},
      {"no-point-marks", "", "do not mark the cannons' and soldiers' points"},
      {"flip", "", "Black's view: turn the board half round"},
      {"mirror", "", "show left as right"},
      {"transparent", "", "leave out the background"},
      {"last-move", "MOVE|none", "mark this move, such as h2e2, instead of the record's"},
      {"arrow", "MOVE",
       "draw an arrow between two points, or for moves in any notation: h2e2, C2.5:red, \"炮二平五 马8进7\"", 0, true},
      {"no-comment-marks", "", "leave out the arrows and circles of a record's [%cal] and [%csl]"},
      {"mark", "POINT",
       "mark a point, such as e4, e4:cross or e4:dot:#2060c0; the shapes are circle, square, cross and dot", 0, true},
      {"turn", "", "show the side to move"},
      {"caption", "TEXT",
       "text below the board; it may hold {n}, {title}, {move}, {turn}, {turn-zh}, {red}, {black}, {event}, {date} and "
       "{result}",
       'c'},
      {"notation", "NAME",
       "how {move} is written: chinese, traditional, wxf, iccs, san or fairy-san (default: in the script of the "
       "record, or to suit the pieces)"},
      {"font", "FAMILY", "the font of captions"},
      {"grid", "CxR", "PDF: columns and rows of a page (default: 2x3)"},
      {"paper", "NAME", "PDF: a4 (default), a5, b5 or letter"},
      {"title", "TEXT", "PDF: the heading of each page"},
      {"delay", "SECONDS", "GIF: how long a position shows (default: 1)"},
      {"encoding", "E", "the encoding of text output, such as gbk or big5 (default: utf-8)"},
      {"classic", "", "the 16-colour bitmap of ElephantEye's FEN2BMP (default output: FEN2BMP.BMP)"},
      {"mono", "", "with --classic: for black-and-white print"},
      {"tiles", "FOLDER", "with --classic: take the board and pieces from FEN2BMP's bitmaps in this folder"},
      {"threads", "N", "draw N files at a time (default: one per processor)", 'j'},
      {"quiet", "", "show no warnings", 'q'},
  });
}

OutputOptions get_output_options(cli::Arguments& arguments) {
  OutputOptions output;
  output.path =
      arguments.value("output").value_or(arguments.has("classic") && !arguments.has("to") ? "FEN2BMP.BMP" : "-");
  output.format = get_format(arguments, output.path);
  output.style = get_style(arguments, output.format);
  if (!arguments.has("show-theme")) refuse_unused(arguments, output.format);
  if (output.path == "-" && output.format < Format::Text && output.format != Format::Svg && cli::output_is_terminal())
    arguments.refuse(tr("an image would garble the terminal; name a file with -o"));
  if (arguments.has("classic")) output.classic.emplace(arguments.has("mono"));
  output.sheet = {arguments.get("paper", draw::parse_paper).value_or(draw::Paper()),
                  arguments.get("grid", parse_grid).value_or(Grid()), arguments.get("title", parse_text).value_or("")};
  output.wants_sheet = arguments.has("paper") || arguments.has("grid") || arguments.has("title");
  output.dpi = int(arguments.integer("dpi", 10, 10000).value_or(0));
  output.delay = arguments.decimal("delay", 0.02, 60).value_or(output.delay);
  output.encoding = arguments.get("encoding", parse_encoding).value_or(output.encoding);
  output.threads = cli::get_threads(arguments);
  return output;
}

Selection get_selection(cli::Arguments& arguments, const OutputOptions& output) {
  constexpr Notation kNotationOfSet[] = {Notation::Traditional, Notation::Chinese, Notation::Wxf, Notation::Wxf};
  const std::vector<MoveNumber> after = get_positions(arguments);
  const std::optional<MoveNumber> from = get_first_move(arguments);
  const bool every_move = arguments.has("every-move") || from;
  if (every_move && after.size() > 1)
    arguments.refuse(tr("--every-move and --from draw up to one position, and several are chosen"));
  return {.read = cli::get_read_options(arguments),
          .index = arguments.integer("index", 1, INT32_MAX),
          .after = after,
          .from = from,
          .every_move = every_move || (output.format == Format::Gif && after.size() <= 1),
          .one_game = output.format == Format::Gif,
          .marks_last_move = !arguments.has("last-move"),
          .draws_comments = !arguments.has("no-comment-marks"),
          .old_letters = arguments.has("classic"),
          .moves = arguments.get("moves", cli::parse_text_argument).value_or(""),
          .notation = arguments.get("notation", parse_notation).value_or(kNotationOfSet[int(output.style.pieces)]),
          .follows_script = !arguments.has("notation") && !arguments.has("pieces"),
          .caption = arguments.get("caption", parse_text)};
}

}  // namespace chuhe::fen2bmp
