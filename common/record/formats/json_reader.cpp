#include <algorithm>

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/stream_parser.hpp>
#include <boost/json/value.hpp>

#include "common/core/translation.h"
#include "common/notation/characters.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/record/formats/json.h"
#include "common/record/formats/stored_game.h"
#include "common/record/pgn/syntax.h"
#include "common/record/reader.h"
#include "common/record/replay.h"

namespace chuhe {
namespace {

namespace json = boost::json;

/// Boost's reasons that the catalogues have. Rarer ones stay in its words.
[[maybe_unused]] constexpr std::string_view kJsonReasons[] = {msg("syntax error"),
                                                              msg("too deep"),
                                                              msg("exponent overflow"),
                                                              msg("expected hex digit"),
                                                              msg("illegal leading surrogate"),
                                                              msg("illegal trailing surrogate")};

/// Reads the members of objects, and remembers the first that is of the wrong type. One that is absent is empty.
class JsonMembers {
 public:
  std::string_view text(const json::value* value, std::string_view name) {
    return has(value, name, json::kind::string) ? std::string_view(value->get_string()) : std::string_view();
  }
  std::string_view text(const json::object& object, std::string_view name) {
    return text(object.if_contains(name), name);
  }
  std::span<const json::value> list(const json::object& object, std::string_view name) {
    const json::value* value = object.if_contains(name);
    if (!has(value, name, json::kind::array)) return {};
    return {value->get_array().data(), value->get_array().size()};
  }
  /// A whole number from 0 to `limit`, which is left out.
  std::optional<std::int64_t> index(const json::value* value, std::string_view name, std::int64_t limit) {
    if (!value || value->is_null()) return std::nullopt;
    json::error_code error;
    const auto number = value->to_number<std::int64_t>(error);
    if (!error && number >= 0 && number < limit) return number;
    refuse(name);
    return std::nullopt;
  }
  bool has(const json::value* value, std::string_view name, json::kind kind) {
    if (value && !value->is_null() && value->kind() != kind) refuse(name);
    return value && value->kind() == kind;
  }

  const std::optional<Error>& fault() const { return fault_; }

 private:
  void refuse(std::string_view name) {
    if (!fault_) fault_ = Error{tr("the JSON member {} has a wrong value", in_quotes(name))};
  }

  std::optional<Error> fault_;
};

/// Tells `Replay` how to test and describe moves that are written as coordinates.
template <Game G>
struct JsonMoveReading {
  static Candidates<G> match(const Diagram<G>& pos, std::string_view word) {
    Candidates<G> moves;
    if (const auto move = parse_coordinates<G>(word); move && pos.is_legal(*move)) moves.push_back(*move);
    return moves;
  }
  static std::string explain(const Diagram<G>& pos, std::string_view word) {
    if (const auto move = parse_coordinates<G>(word))
      return tr("{} is illegal: {}", in_quotes(word), explain_illegal(pos, *move));
    return tr("{} is not a move", in_quotes(word));
  }
  static std::string text(std::string_view word) { return std::string(word); }
  FilePlace place(std::string_view /*word*/) const { return game_place; }

  FilePlace game_place;
};

/// A name that PGN can hold, and that does not stand for another part of the record there.
std::string usable_tag_name(std::string_view wanted) {
  constexpr std::size_t kLongestName = 200;
  constexpr std::string_view kReserved[] = {"Result", "FEN", "SetUp", "Game", "Variant", "Format"};
  std::string name = to_narrow(prefix_that_fits(wanted, kLongestName, Encoding::Utf8));
  for (char& c : name)
    if (std::uint8_t(c) < 0x80 && to_lower(c) == to_upper(c) && !is_digit(c) && c != '-' && c != '.') c = '_';
  if (!starts_with_tag(fmt::format("[{} \"\"]", name))) return "Tag";
  const auto is_name = [&](std::string_view reserved) { return equal_ignoring_case(reserved, name); };
  return std::ranges::any_of(kReserved, is_name) ? name + "Text" : name;
}

Result<Tags> read_json_tags(const json::object& game, JsonMembers& members) {
  Tags tags;
  const json::value* object = game.if_contains("tags");
  if (!members.has(object, "tags", json::kind::object)) return tags;
  std::size_t count = 0;
  for (const auto& member : object->get_object()) {
    const std::string name = usable_tag_name(member.key());
    for (const std::string_view value : split(members.text(&member.value(), member.key()), '\n')) {
      if (++count > kMostTags) return fail("the game has more than the limit of {} tags", kMostTags);
      tags.add({name, std::string(value)});
    }
  }
  return tags;
}

/// The moves as they are written. Without `nodes`, the main line is all that there is.
Result<MoveTree<std::string_view>> read_json_moves(const json::object& game, JsonMembers& members) {
  constexpr int kGlyphs = 256;
  const bool has_nodes = game.contains("nodes");
  const std::span<const json::value> nodes = members.list(game, has_nodes ? "nodes" : "moves");
  if (nodes.size() > kMaxTreeMoves) return fail("the game has more than the limit of {} moves", kMaxTreeMoves);
  MoveTree<std::string_view> tree;
  add_comment(tree, kRoot, members.text(game, "comment"));
  for (const json::value& value : nodes) {
    const auto count = NodeId(tree.move_count());
    if (!has_nodes || !members.has(&value, "nodes", json::kind::object)) {
      tree.add(count, members.text(&value, "moves"));
      continue;
    }
    const json::object& object = value.get_object();
    const auto parent = NodeId(members.index(object.if_contains("parent"), "parent", count).value_or(-1) + 1);
    const NodeId node = tree.add(parent, members.text(object, "move"));
    add_comment(tree, node, members.text(object, "comment"));
    if (const std::string_view preface = members.text(object, "preface"); !preface.empty())
      append_comment(tree.annotate(node).preface, preface);
    for (const json::value& glyph : members.list(object, "glyphs"))
      tree.annotate(node).glyphs.push_back(std::uint8_t(members.index(&glyph, "glyphs", kGlyphs).value_or(0)));
  }
  return tree;
}

template <Game G>
Result<RecordEntry> read_json_game(const json::object& game, FilePlace place) {
  JsonMembers members;
  const std::string_view fen = members.text(game, "fen");
  const std::string_view result = members.text(game, "result");
  Result<Tags> tags = read_json_tags(game, members);
  if (!tags) return fail(tags.error());
  const Result<MoveTree<std::string_view>> moves = read_json_moves(game, members);
  if (!moves) return fail(moves.error());
  if (members.fault()) return fail(*members.fault());
  const std::optional<Outcome> outcome = result.empty() ? Outcome::Ongoing : parse_outcome(result);
  if (!outcome) return fail("{} is not a result", in_quotes(result));

  Record<G> record{.tags = std::move(*tags), .result = *outcome};
  const Result<Setup<G>> start = fen.empty() ? record.start : parse_setup<G>(fen);
  const Result<Diagram<G>> pos = start.and_then([](const Setup<G>& setup) { return to_diagram(setup); });
  if (!pos) return fail("the FEN cannot be used: {}", pos.error().message);
  record.start = *start;
  std::vector<Fault> faults;
  check_start(record, place, faults);
  cut_long_tags(record.tags, place, faults);
  const JsonMoveReading<G> reading{place};
  record.tree = Replay<G, std::string_view, JsonMoveReading<G>>(*moves, reading, faults).from(*pos);
  return RecordEntry{.record = std::move(record), .faults = std::move(faults), .place = place};
}

Result<RecordEntry> read_json_entry(const json::object& game, FilePlace place) {
  JsonMembers members;
  const auto version = members.index(game.if_contains("version"), "version", INT64_MAX);
  if (version > kJsonRecordVersion)
    return fail("the record has version {}, and this program reads up to {}; use a newer one", *version,
                kJsonRecordVersion);
  const std::string_view name = members.text(game, "game");
  if (members.fault()) return fail(*members.fault());
  if (!version || name.empty()) return fail("this JSON is no game record: it needs \"version\" and \"game\"");
  return parse_game_kind(name).and_then(
      [&](GameKind kind) { return with_game(kind, [&]<Game G>() { return read_json_game<G>(game, place); }); });
}

/// Takes the objects of a file one at a time, so that the file may have any length.
class JsonGames {
 public:
  explicit JsonGames(ByteSource& source) : source_(source) {
    const std::string_view head = source_.peek(kChunk);
    source_.skip(head.size() - without_byte_order_mark(head).size());
  }

  std::optional<RecordEntry> next() {
    if (!find_value()) return std::nullopt;
    const FilePlace place = FilePlace::line(line_);
    json::monotonic_resource memory;
    Result<RecordEntry> entry = parse_value(memory).and_then([&](const json::value& value) -> Result<RecordEntry> {
      if (!value.is_object()) return fail("this JSON is no game record: it needs \"version\" and \"game\"");
      return read_json_entry(value.get_object(), place);
    });
    return entry ? std::move(*entry) : rejected_entry(place, entry.error().message);
  }

  bool ends_inside_array() const { return in_array_; }

 private:
  static constexpr std::size_t kChunk = 1 << 16;

  void skip(std::size_t count) {
    const std::string_view passed = source_.peek(count).substr(0, count);
    line_ += std::ranges::count(passed, '\n');
    const std::size_t line_end = passed.rfind('\n');
    column_ = line_end == std::string_view::npos ? column_ + passed.size() : passed.size() - line_end - 1;
    source_.skip(passed.size());
  }

  /// Passes what may stand between games. False at the end of the file.
  bool find_value() {
    for (std::string_view ahead; !(ahead = source_.peek(1)).empty(); skip(1)) {
      if (ahead[0] == '[' || ahead[0] == ']')
        in_array_ = ahead[0] == '[';
      else if (ahead[0] != ',' && !is_space(ahead[0]))
        return true;
    }
    return false;
  }

  Result<json::value> parse_value(json::monotonic_resource& memory) {
    json::stream_parser parser;
    parser.reset(&memory);
    json::error_code error;
    std::size_t length = 0;
    while (!error && !parser.done() && length < kMaxRecordFile) {
      const std::string_view ahead = source_.peek(length + 1).substr(length, kChunk);
      if (ahead.empty()) break;
      length += parser.write_some(ahead.data(), ahead.size(), error);
    }
    if (!error && parser.done()) {
      skip(length);
      return parser.release();
    }
    skip_damaged_value();
    if (length >= kMaxRecordFile) return fail("the game is longer than the limit of {} bytes", kMaxRecordFile);
    if (error) return fail("the JSON is damaged: {}", translate(error.message()));
    return fail("the record is truncated: it ends before its moves do");
  }

  /// Goes on to the next line that starts an object no further right than this value.
  void skip_damaged_value() {
    const std::size_t indent = column_;
    bool blank = false;
    for (std::string_view ahead; !(ahead = source_.peek(1)).empty(); skip(1)) {
      if (blank && ahead[0] == '{' && column_ <= indent) return;
      blank = ahead[0] == '\n' || (blank && is_space(ahead[0]));
    }
    in_array_ = false;  // the game's own fault says it
  }

  ByteSource& source_;
  std::uint64_t line_ = 1;
  std::size_t column_ = 0;
  bool in_array_ = false;
};

}  // namespace

bool is_json(std::string_view head) {
  head = trim(without_byte_order_mark(head));
  if (head.starts_with('[')) head = trim(head.substr(1));
  if (!head.starts_with('{')) return false;
  head = trim(head.substr(1));
  const std::size_t name_end = head.find('"', 1);
  return head.starts_with('"') && name_end != std::string_view::npos &&
         trim(head.substr(name_end + 1)).starts_with(':');
}

bool has_json_record_members(std::string_view head) {
  const auto has = [&](std::string_view name) { return head.find(name) != std::string_view::npos; };
  return has("\"game\"") && (has("\"version\"") || has("\"fen\""));
}

Result<> read_json(ByteSource& source, const RecordSink& sink) {
  JsonGames games(source);
  while (std::optional<RecordEntry> entry = games.next())
    if (!sink(std::move(*entry))) return {};
  if (source.failure()) return fail(*source.failure());
  if (games.ends_inside_array()) return fail("the file is truncated: its array of games does not end");
  return {};
}

Result<AnyRecord> read_json_record(const json::object& game) {
  Result<RecordEntry> entry = read_json_entry(game, {});
  if (!entry) return fail(entry.error());
  for (const Fault& fault : entry->faults)
    if (fault.severity == Severity::Error) return fail(Error{fault.message});
  return std::move(*entry->record);
}

}  // namespace chuhe
