#include "fen2bmp/sources.h"

#include <algorithm>

#include "common/cli/command_line.h"
#include "common/cli/inputs.h"
#include "common/core/strings.h"
#include "common/core/utf8.h"
#include "common/record/pgn/move_words.h"
#include "common/review/comment_parts.h"
#include "common/text/detect.h"
#include "common/text/line_ends.h"
#include "common/text/script_count.h"
#include "fen2bmp/fen_lines.h"

namespace chuhe::fen2bmp {
namespace {

constexpr std::size_t kHeadSize = 1 << 13;
constexpr std::size_t kLongestFenFile = 64 << 20;

template <Game G>
std::string title_of(const Record<G>& record) {
  if (const std::string_view title = record.tags["Title"]; !title.empty()) return std::string(title);
  const auto known = [&](std::string_view tag) { return record.tags[tag] == "?" ? "" : record.tags[tag]; };
  const std::string_view first = known(G::color_name(Color::White));
  if (first.empty() || known("Black").empty()) return std::string(known("Event"));
  return fmt::format("{} – {}", first, known("Black"));
}

/// `pattern` with each `{name}` that `field` knows filled in.
std::string expand(std::string_view pattern, const std::function<std::optional<std::string>(std::string_view)>& field) {
  std::string text;
  while (!pattern.empty()) {
    const std::size_t end = pattern.starts_with('{') ? pattern.find('}') : std::string_view::npos;
    const auto value = end == std::string_view::npos ? std::nullopt : field(pattern.substr(1, end - 1));
    text += value ? *value : pattern.substr(0, 1);
    pattern.remove_prefix(value ? end + 1 : 1);
  }
  return text;
}

template <Game G>
Result<std::vector<typename G::Move>> read_moves(const Setup<G>& from, std::string_view text) {
  std::vector<typename G::Move> moves;
  Result<Diagram<G>> diagram = to_diagram(from);
  for (const std::string& word : typed_move_words(text)) {
    if (!diagram) return fail("no move can be played: {}", diagram.error().message);
    const auto move = read_move(*diagram, word);
    if (!move) return fail("ply {}: {}", moves.size() + 1, move.error().message);
    play(*diagram, moves.emplace_back(*move));
  }
  return moves;
}

/// Whether a file that starts with `head` has positions without moves, in a table or under titles.
bool lists_only_positions(std::string_view head) {
  bool has_position = false;
  ByteSource source(std::string(head.substr(0, head.size() < kHeadSize / 2 ? head.size() : head.rfind('\n'))));
  bool has_moves = false;
  const auto format = read_records(source, "", {.encoding = Encoding::Utf8}, [&](RecordEntry&& entry) {
    has_position |= entry.record.has_value();
    has_moves |= entry.move_count() > 0;
    return !has_moves;
  });
  return has_position && !has_moves && (!format || format == RecordFormat::Table || format == RecordFormat::Text);
}

/// Joins the fields of a FEN that the shell has split, because it was not in quotes.
std::vector<std::string> with_fens_joined(std::span<const std::string> operands) {
  std::vector<std::string> joined;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    joined.push_back(operands[i]);
    if (!looks_like_fen(operands[i]) || cli::identify(operands[i])) continue;
    while (i + 1 < operands.size() && operands[i + 1].size() <= 4 &&
           parse_fen_line(joined.back() + ' ' + operands[i + 1]))
      joined.back() += ' ' + operands[++i];
  }
  return joined;
}

/// Collects the scenes of all operands.
class SceneReader {
 public:
  explicit SceneReader(const Selection& selection) : selection_(selection) {}

  Result<SceneList> read(std::span<const std::string> operands) {
    for (const std::string& operand : with_fens_joined(operands)) {
      if (operand == "-" || cli::identify(operand))
        read_file(operand);
      else if (operand == "start" || operand == "startpos" || operand == "empty")
        add_named(operand);
      else if (looks_like_fen(operand))
        add_operand(operand);
      else
        reject(operand.empty() ? "''" : printable(operand),
               tr("there is no such file, and a FEN has 10 ranks (8 in chess) with / between them"));
      if (full()) return fail("there are more than {} diagrams; draw them in parts", kMostScenes);
    }
    return std::move(list_);
  }

 private:
  /// Where a record came from.
  struct Source {
    std::string place;
    bool is_fen = false;
    bool titled = false;  ///< its title is its caption, unless another is given
  };
  /// How a record's diagrams are captioned.
  struct Captions {
    std::string_view pattern;
    Notation notation;
  };

  bool full() const { return list_.scenes.size() > kMostScenes; }
  void reject(std::string_view place, std::string_view why) {
    list_.messages.push_back({Severity::Error, fmt::format("{}: {}", place, why)});
  }

  void read_file(const std::string& path) {
    const std::string name = printable(cli::InputFile{path}.display_name());
    Result<ByteSource> source = ByteSource::open(path);
    if (!source) return reject(name, source.error().message);
    const auto text_of = [&](std::string_view bytes) {
      return with_line_ends(decode_text(bytes, selection_.read.encoding), "\n");
    };
    const std::string head = text_of(source->peek(kHeadSize).substr(0, kHeadSize));
    if (!is_fen_list(head)) return read_games(*source, path, name, head);
    const Result<std::string_view> bytes = source->rest(kLongestFenFile);
    if (!bytes) return reject(name, bytes.error().message);
    const std::string text = text_of(*bytes);
    std::int64_t number = 0;
    std::int64_t count = 0;
    for (const std::string_view line : split(text, '\n')) {
      ++number;
      if (is_remark(line) || full()) continue;
      if (++count == selection_.index || !selection_.index) add_line(line, fmt::format("{}:{}", name, number));
    }
    if (selection_.index > count) reject(name, tr("there is no FEN {}; the file has {}", *selection_.index, count));
  }

  void read_games(ByteSource& source, const std::string& path, const std::string& name, std::string_view head) {
    const bool lists_positions = lists_only_positions(head);
    const bool is_plain_text = detect_format(source, path) == RecordFormat::Pgn;
    const std::int64_t wanted = selection_.index.value_or(selection_.one_game && !lists_positions ? 1 : 0);
    std::int64_t count = 0;
    const Result<RecordFormat> read = read_records(source, path, selection_.read, [&](RecordEntry&& entry) {
      if (++count != wanted && wanted != 0) return count < wanted;
      for (const Fault& fault : entry.faults)
        list_.messages.push_back({fault.severity, describe(name, entry.index, fault)});
      const std::string place = tr("{}: game {}", describe(name, entry.place), entry.index);
      if (entry.record)
        std::visit(
            [&](const auto& record) {
              add_record(record, {place, false, lists_positions}, entry.notation ? head : "");
            },
            *entry.record);
      return !full() && !selection_.index;
    });
    if (!read && count == 0 && is_plain_text && !source.failure())
      reject(name, tr("{}, and its lines do not start with FENs", read.error().message));
    else if (!read)
      reject(name, read.error().message);
    else if (count < std::max<std::int64_t>(wanted, 1))
      reject(name,
             wanted > 1 ? tr("there is no game {}; the file has {}", wanted, count) : tr("there is no FEN or game"));
    else if (count > wanted && wanted != 0)
      list_.messages.push_back(
          {Severity::Warning, tr("{}: warning: only the first game is drawn; choose another with --index", name)});
  }

  void add_named(std::string_view name) {
    with_game(selection_.read.game.value_or(GameKind::Xiangqi),
              [&]<Game G>() { add_setup(name == "empty" ? Setup<G>() : Position<G>::start().setup(), {}, "fen2bmp"); });
  }

  void add_operand(std::string_view operand) {
    const Result<std::string> text = cli::parse_text_argument(operand);
    if (!text) return reject("fen2bmp", text.error().message);
    add_line(*text, "fen2bmp");
  }

  void add_line(std::string_view text, const std::string& place) {
    const Result<DiagramLine> line = parse_fen_line(text, selection_.old_letters);
    if (!line) return reject(place, line.error().message);
    std::visit([&](const auto& setup) { add_setup(setup, *line, place); }, line->setup);
  }

  /// A FEN with its moves is a short record.
  template <Game G>
  void add_setup(const Setup<G>& setup, const DiagramLine& line, const std::string& place) {
    Record<G> record{.start = setup};
    record.tags.set("Title", line.title);
    const auto moves = read_moves(setup, line.moves + ' ' + selection_.moves);
    if (!moves) return reject(place, moves.error().message);
    NodeId node = kRoot;
    for (const auto move : *moves) node = record.tree.add(node, move);
    add_record(record, {place, true, true}, line.moves + selection_.moves);
  }

  /// `written` is the text that the record's moves were read from, if there is any.
  template <Game G>
  void add_record(const Record<G>& record, const Source& source, std::string_view written) {
    const std::string pattern = selection_.caption.value_or(source.titled ? "{title}" : "");
    const Captions captions{pattern, notation_for(record, pattern, written)};
    const Result<std::int64_t> first = selection_.from ? plies_before(record, *selection_.from) : 0;
    const auto add_up_to = [&](const Result<std::int64_t>& last) {
      const Result<> added = !first  ? fail(first.error())
                             : !last ? fail(last.error())
                                     : add_line_of(record, *first, *last, source, captions);
      if (!added) reject(source.place, added.error().message);
    };
    if (selection_.after.empty()) add_up_to(std::ssize(record.tree.main_line()));
    for (const MoveNumber move : selection_.after) add_up_to(plies_after(record, move));
  }

  /// The script is that of the caption's own words and the record's text, or else that of its moves.
  template <Game G>
  Notation notation_for(const Record<G>& record, std::string_view pattern, std::string_view written) const {
    if (!selection_.follows_script ||
        (pattern.find("{move}") == pattern.npos && pattern.find("{turn-zh}") == pattern.npos))
      return selection_.notation;
    ScriptCount count;
    count.add(pattern);
    for (const Tag& tag : record.tags) count.add(tag.value);
    for (NodeId node = kRoot; node != kNoNode; node = record.tree.next(node))
      count.add(record.tree.annotation(node).comment);
    if (!count.is_traditional() && !count.is_simplified()) count.add(written);
    return count.is_traditional()  ? Notation::Traditional
           : count.is_simplified() ? Notation::Chinese
                                   : selection_.notation;
  }

  /// The main line's first plies, and then the variation, if there is one.
  template <Game G>
  Result<std::vector<typename G::Move>> chosen_line(const Record<G>& record, std::size_t plies,
                                                    std::string_view variation) const {
    std::vector<typename G::Move> moves = record.tree.main_line();
    moves.resize(plies);
    if (variation.empty()) return moves;
    const auto more = read_moves(setup_after_moves<G>(record.start, moves), variation);
    if (!more) return fail("--moves: {}", more.error().message);
    moves.insert(moves.end(), more->begin(), more->end());
    return moves;
  }

  /// Adds the position after `last` plies and the variation, or with `every_move` each one from `first` plies on.
  template <Game G>
  Result<> add_line_of(const Record<G>& record, std::size_t first, std::size_t last, const Source& source,
                       const Captions& captions) {
    if (first > last) return fail("--from comes after the chosen position");
    const auto moves = chosen_line(record, last, source.is_fen ? "" : selection_.moves);
    if (!moves) return fail(moves.error());
    if (!selection_.every_move) first = moves->size();
    // The move before the first position is played below, since it is marked and named.
    const std::size_t skipped = std::max<std::size_t>(first, 1) - 1;
    draw::Scene scene{setup_after_moves<G>(record.start, std::span(*moves).first(skipped))};
    Setup<G>& setup = std::get<Setup<G>>(scene.setup);
    const bool names_moves = captions.pattern.find("{move}") != std::string_view::npos;
    std::string move_text;
    NodeId node = kRoot;
    for (std::size_t ply = 0; ply < std::min(skipped, last); ++ply) node = record.tree.first_child(node);
    for (std::size_t ply = skipped; !full(); ++ply) {
      if (ply >= first) {
        scene.caption = caption_for(captions, record, setup, move_text);
        if (scene.caption.size() > kLongestCaption)
          return fail("the caption has {} bytes, and the most is {}", scene.caption.size(), kLongestCaption);
        scene.marks.clear();
        if (selection_.draws_comments && ply <= last)
          scene.marks =
              draw::marks_of(review::split_comment(record.tree.annotation(node).comment).shapes, scene.game());
        list_.scenes.push_back(scene);
        list_.places.push_back(source.place);
        // A record's reader has warned of its start, and legal moves add no fault.
        list_.unchecked.push_back(source.is_fen && ply == first);
      }
      if (ply == moves->size()) break;
      const auto move = (*moves)[ply];
      if (names_moves)
        move_text = fmt::format("{}{} {}", setup.fullmove_number, setup.side_to_move == Color::White ? "." : "...",
                                write_move(*to_diagram(setup), move, captions.notation));
      if (selection_.marks_last_move)
        scene.last_move = draw::Mark{draw::Shape::Arrow, draw::point_of(move.from()), draw::point_of(move.to())};
      setup = setup_after_move(setup, move);
      if (ply < last) node = record.tree.first_child(node);
    }
    return {};
  }

  template <Game G>
  std::string caption_for(const Captions& captions, const Record<G>& record, const Setup<G>& setup,
                          const std::string& move) const {
    const char* const red_first = captions.notation == Notation::Traditional ? "紅先" : "红先";
    const std::string text = expand(captions.pattern, [&](std::string_view name) -> std::optional<std::string> {
      const bool first = setup.side_to_move == Color::White;
      if (name == "n") return std::to_string(list_.scenes.size() + 1);
      if (name == "title") return title_of(record);
      if (name == "move") return move;
      if (name == "turn") return fmt::format("{} to move", G::color_name(setup.side_to_move));
      if (name == "turn-zh") return !first ? "黑先" : std::same_as<G, Chess> ? "白先" : red_first;
      if (name == "result") return std::string(to_string(record.result));
      if (name == "red" || name == "white") return std::string(record.tags[G::color_name(Color::White)]);
      if (name == "black" || name == "event" || name == "date") return std::string(record.tags[name]);
      return std::nullopt;
    });
    return clean_text(text);
  }

  const Selection& selection_;
  SceneList list_;
};

}  // namespace

Result<SceneList> read_scenes(std::span<const std::string> operands, const Selection& selection) {
  return SceneReader(selection).read(operands);
}

std::string clean_text(std::string_view text) {
  std::string clean;
  for (Character c; (c = first_character(text)).length > 0; text.remove_prefix(c.length)) {
    // XML has no way to write these.
    const bool control =
        (c.code < ' ' && c.code != '\n') || (c.code >= 0x7F && c.code < 0xA0) || (c.code & 0xFFFE) == 0xFFFE;
    append_utf8(clean, control ? ' ' : c.code);
  }
  return std::string(trim(clean));
}

}  // namespace chuhe::fen2bmp
