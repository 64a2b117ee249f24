#include <algorithm>
#include <map>
#include <utility>

#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/notation/scanning.h"
#include "common/record/ecco/ecco.h"
#include "common/record/formats/dhtmlxq/dhtmlxq.h"
#include "common/record/formats/dhtmlxq/escapes.h"
#include "common/record/formats/stored_game.h"
#include "common/text/line_ends.h"

namespace chuhe {
namespace {

constexpr std::string_view kUsualPieces = "8979695949392919097717866646260600102030405060708012720323436383";
constexpr std::size_t kMoveDigits = 4;
constexpr std::size_t kLongMoveSize = 12;
constexpr std::size_t kMostFields = 1'000'000;

/// `[DhtmlXQ_name]`, a wrapper such as `[DhtmlXQHTML]`, or the end of either.
struct Marker {
  std::size_t start = 0;
  std::size_t end = 0;
  bool closes = false;
  std::string_view field;  // empty for a wrapper
};

/// `[0_2_1]` or `[/0_2_1]` at the start of the text, as a page's script marks each line of moves.
std::optional<Marker> leading_line_marker(std::string_view text, std::size_t at) {
  const bool closes = text.substr(at).starts_with("[/");
  const std::size_t start = at + (closes ? 2 : 1);
  const std::size_t end = text.find_first_not_of("0123456789_", start);
  if (end == std::string_view::npos || text[end] != ']') return std::nullopt;
  const std::string_view name = text.substr(start, end - start);
  if (std::ranges::count(name, '_') != 2 || !is_digit(name[0])) return std::nullopt;
  // A comment may have such a text too, but not with moves after it or before it.
  const std::string_view neighbour =
      closes ? text.substr(at - std::min<std::size_t>(at, 1), 1) : text.substr(end + 1, 1);
  if (neighbour.empty() || !is_digit(neighbour[0])) return std::nullopt;
  return Marker{at, end + 1, closes, name};
}

std::optional<Marker> find_marker(std::string_view text, std::size_t from) {
  constexpr std::string_view kStem = "DhtmlXQ";
  constexpr std::size_t kLongestName = 64;
  for (std::size_t at = text.find('[', from); at != std::string_view::npos; at = text.find('[', at + 1)) {
    if (const auto marker = leading_line_marker(text, at)) return marker;
    const bool closes = text.substr(at).starts_with("[/");
    const std::size_t stem = at + (closes ? 2 : 1);
    if (!equal_ignoring_case(text.substr(stem, kStem.size()), kStem)) continue;
    const std::string_view rest = text.substr(stem + kStem.size(), kLongestName);
    const std::size_t length = rest.find(']');
    if (length == std::string_view::npos || rest.starts_with("_]")) continue;
    return Marker{at, stem + kStem.size() + length + 1, closes,
                  rest.starts_with('_') ? rest.substr(1, length - 1) : ""};
  }
  return std::nullopt;
}

/// One `[DhtmlXQ_name]value` of a game.
struct Field {
  std::string name;  // in lower case
  std::string_view value;
  FilePlace place;
};

/// The numbers in a name such as `move_0_12_3`, after its prefix. None if it has another form.
std::vector<int> numbers_after(std::string_view name, std::string_view prefix) {
  std::vector<int> numbers;
  if (!name.starts_with(prefix)) return numbers;
  for (const std::string_view part : split(name.substr(prefix.size()), '_')) {
    const auto number = parse_integer(part, 0, kMaxTreeMoves);
    if (!number) return {};
    numbers.push_back(int(*number));
  }
  return numbers;
}

/// Builds a game from the fields of one block.
class BlockReader {
 public:
  BlockReader(const std::vector<Field>& fields, std::vector<Fault> faults) : game_(fields.front().place) {
    game_.faults = std::move(faults);
    for (const Field& field : fields) {
      if (trim(field.value).empty()) continue;
      if (const auto [first, is_new] = by_name_.emplace(field.name, &field); is_new)
        fields_.push_back(&field);
      else if (first->second->value != field.value && !trim(unescape_dhtmlxq(field.value)).empty())
        game_.warn(field.place, tr("the field {} is repeated, and its later value is dropped: {}",
                                   in_quotes(field.name), in_quotes(field.value)));
    }
  }

  RecordEntry read() && {
    if (const Field* fen = find("fen")) {
      const auto setup = parse_setup<Xiangqi>(to_narrow(unescape_dhtmlxq(fen->value)));
      if (!setup) return rejected_entry(fen->place, setup.error().message);
      game_.record.start = *setup;
    } else {
      read_pieces(find("binit") ? without_markup(find("binit")->value) : "");
    }
    read_tags();
    lines_[0].trunk = lines_[0].far_trunk = &lines_[0];
    if (const Field* moves = find("movelist") ? find("movelist") : find("move_0_1_0")) read_move_list(*moves);
    read_variations();
    if (game_.tree.move_count() == 0 && parse_integer(trim(text_of("length")), 1, kMaxTreeMoves))
      game_.error(find("length")->place, tr("the game has {} plies, but the text has none of them; save the whole page",
                                            trim(text_of("length"))));
    for (const Field* field : fields_) read_comment(*field);
    return std::move(game_).finish();
  }

 private:
  /// The main line or a variation. Its plies before `first_ply` are those of the line that it branches from.
  struct Line {
    int first_ply = 1;
    int depth = 0;
    const Line* trunk = nullptr;      // which has the ply before the first
    const Line* far_trunk = nullptr;  // a skew-binary jump, so that any depth takes few steps
    std::vector<NodeId> nodes;
  };

  const Field* find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }
  std::string text_of(std::string_view name) const { return find(name) ? unescape_dhtmlxq(find(name)->value) : ""; }

  xiangqi::Square point(std::string_view digits) const {
    const auto digit = [](char c) { return is_digit(c) ? c - '0' : 9; };
    const xiangqi::Square square = point_in_row(digit(digits[0]), digit(digits[1]));
    return upside_down_ ? turned(square) : square;
  }

  void read_pieces(std::string digits) {
    constexpr std::size_t kRedKingAt = 8;
    digits += kUsualPieces.substr(std::min(digits.size(), kUsualPieces.size()));
    const xiangqi::Square red_king = point(digits.substr(kRedKingAt));
    upside_down_ = red_king != kOffBoard && xiangqi::in_palace(Color::Black, red_king);
    PiecePoints slots;
    for (std::size_t slot = 0; slot < slots.size(); ++slot) slots[slot] = point(digits.substr(2 * slot, 2));
    game_.set_pieces(slots);
  }

  void read_tags() {
    Tags& tags = game_.record.tags;
    for (const auto& [field, tag] : kDhtmlXqTags) tags.set(tag, text_of(field));
    if (!tags.find("Red")) tags.set("Red", text_of("redname"));
    if (!tags.find("Black")) tags.set("Black", text_of("blackname"));
    const std::string opening(trim(text_of("open")));
    const bool coded = is_ecco_code(opening.substr(0, 3));
    tags.set("ECCO", coded ? opening.substr(0, 3) : "");
    tags.set("Opening", opening.substr(coded ? 3 : 0));
    const std::string result = to_lower(trim(text_of("result")));
    game_.record.result = result == "w"   ? Outcome::RedWins
                          : result == "l" ? Outcome::BlackWins
                          : result == "d" ? Outcome::Draw
                                          : parse_outcome(result).value_or(Outcome::Ongoing);
    if (game_.record.result == Outcome::Ongoing && !parse_outcome(result)) tags.set("ResultText", text_of("result"));
  }

  NodeId add_move(NodeId parent, std::string_view digits, FilePlace place) {
    return game_.add_move(parent, {point(digits), point(digits.substr(2))}, place);
  }

  void read_line(std::string_view digits, NodeId parent, Line& line, FilePlace place) {
    for (; digits.size() >= kMoveDigits; digits.remove_prefix(kMoveDigits)) {
      parent = add_move(parent, digits, place);
      if (parent == kNoNode) return;
      line.nodes.push_back(parent);
    }
    if (!digits.empty()) game_.error(place, tr("the moves are truncated: they end with {}", in_quotes(digits)));
  }

  /// In the long form each move has its notation and then the number of the move that it replaces, or its own.
  void read_move_list(const Field& field) {
    const std::string text = without_markup(field.value);
    std::vector<NodeId>& nodes = lines_[0].nodes;
    const bool long_form = text.size() >= kLongMoveSize && to_upper(text[6]) >= 'X' && to_upper(text[6]) <= 'Z';
    if (!long_form) {
      read_line(text, kRoot, lines_[0], field.place);
      return;
    }
    for (std::size_t at = 0; at < text.size(); at += kLongMoveSize) {
      const std::string_view token = std::string_view(text).substr(at, kLongMoveSize);
      const auto replaced = token.size() == kLongMoveSize
                                ? parse_integer(token.substr(8), 0, std::int64_t(nodes.size())).value_or(-1)
                                : -1;
      if (replaced < 0) {
        game_.error(field.place, tr("the moves are truncated or damaged at {}", in_quotes(token)));
        return;
      }
      const NodeId parent = std::size_t(replaced) < nodes.size() ? game_.tree.parent(nodes[replaced])
                            : nodes.empty()                      ? kRoot
                                                                 : nodes.back();
      const NodeId node = add_move(parent, token, field.place);
      if (node == kNoNode) return;
      nodes.push_back(node);
    }
  }

  const Line& owner_of(int number, int ply) const {
    const Line* line = &lines_.at(number);
    while (std::max(ply, 1) < line->first_ply) line = ply < line->far_trunk->first_ply ? line->far_trunk : line->trunk;
    return *line;
  }

  NodeId node_at(int number, int ply) const {
    if (!lines_.contains(number)) return kNoNode;
    if (ply == 0) return kRoot;
    const Line& line = owner_of(number, ply);
    const std::size_t index = ply - line.first_ply;
    return index < line.nodes.size() ? line.nodes[index] : kNoNode;
  }

  /// `move_A_p_L` is line L, which leaves line A at ply p. It waits if line A comes later in the file.
  void read_variations() {
    std::multimap<int, const Field*> waiting;
    for (const Field* field : fields_) {
      std::vector<const Field*> ready = {field};
      for (std::size_t i = 0; i < ready.size(); ++i) {
        const std::vector<int> numbers = numbers_after(ready[i]->name, "move_");
        if (numbers.size() != 3 || ready[i]->name == "move_0_1_0") continue;
        if (!lines_.contains(numbers[0])) {
          waiting.emplace(numbers[0], ready[i]);
        } else if (attach(*ready[i], numbers[0], numbers[1], numbers[2])) {
          const auto [first, last] = waiting.equal_range(numbers[2]);
          for (auto branch = first; branch != last; ++branch) ready.push_back(branch->second);
          waiting.erase(first, last);
        }
      }
    }
    for (const auto& [trunk, field] : waiting) reject_unattached(*field);
  }

  bool attach(const Field& field, int trunk_number, int first_ply, int number) {
    const NodeId parent = first_ply > 0 ? node_at(trunk_number, first_ply - 1) : kNoNode;
    if (parent == kNoNode) {
      reject_unattached(field);
      return false;
    }
    const Line& trunk = owner_of(trunk_number, first_ply - 1);
    const Line& far = *trunk.far_trunk;
    const bool doubles = trunk.depth - far.depth == far.depth - far.far_trunk->depth;
    Line line{first_ply, trunk.depth + 1, &trunk, doubles ? far.far_trunk : &trunk};
    read_line(without_markup(field.value), parent, line, field.place);
    return lines_.emplace(number, std::move(line)).second;
  }

  /// `commentP` follows ply P of the main line, and `commentL_P` that of line L.
  void read_comment(const Field& field) {
    const std::vector<int> numbers = numbers_after(field.name, "comment");
    if (numbers.empty() || numbers.size() > 2) return;
    if (const NodeId node = node_at(numbers.size() == 2 ? numbers[0] : 0, numbers.back()); node != kNoNode)
      add_comment(game_.tree, node, unescape_dhtmlxq(field.value));
    else
      reject_unattached(field);
  }

  void reject_unattached(const Field& field) {
    game_.error(field.place, tr("the field {} belongs to a move that the game lacks, and is dropped: {}",
                                in_quotes(field.name), in_quotes(field.value)));
  }

  StoredGame game_;
  std::vector<const Field*> fields_;  // the first of each name that has a value
  std::map<std::string_view, const Field*> by_name_;
  std::map<int, Line> lines_;
  bool upside_down_ = false;
};

bool is_game(const std::vector<Field>& fields) {
  return std::ranges::any_of(fields, [](const Field& field) {
    return field.name == "binit" || field.name == "movelist" || field.name == "fen" || field.name == "move_0_1_0";
  });
}

bool is_moves_field(const Field& field) { return field.name == "movelist" || field.name.starts_with("move_"); }

/// The digits of the main line.
std::string main_line_of(const std::vector<Field>& fields) {
  for (const Field& field : fields)
    if (field.name == "movelist" || field.name == "move_0_1_0")
      if (std::string digits = without_markup(field.value); !digits.empty()) return digits;
  return {};
}

/// The fields between two wrappers.
struct Block {
  std::vector<Field> fields;
  std::vector<Fault> faults;
  bool wrapped = false;

  /// A saved page has its moves in a script, outside the block that has its players and its start.
  bool is_script() const {
    return !wrapped && std::ranges::all_of(fields, [](const Field& field) {
      return is_moves_field(field) || field.name.starts_with("comment");
    });
  }
  bool completes(const Block& game) const {
    const std::string moves = main_line_of(game.fields);
    return is_script() && !game.is_script() &&
           (moves.empty() || main_line_of(fields).empty() || moves == main_line_of(fields));
  }
};

/// Holds each block until it is known whether the next belongs to the same game.
class BlockJoiner {
 public:
  explicit BlockJoiner(const RecordSink& sink) : sink_(sink) {}

  /// `add` and `flush` return whether the sink wants more games.
  bool add(Block block) {
    if (block.fields.empty()) return true;
    if (held_.fields.empty() || joined_ || !(block.completes(held_) || held_.completes(block))) {
      const bool goes_on = flush();
      held_ = std::move(block);
      return goes_on;
    }
    if (held_.is_script()) std::swap(held_, block);
    held_.fields.insert(held_.fields.end(), block.fields.begin(), block.fields.end());
    held_.faults.insert(held_.faults.end(), block.faults.begin(), block.faults.end());
    joined_ = true;
    return true;
  }
  bool flush() {
    Block block = std::exchange(held_, {});
    joined_ = false;
    found_ |= is_game(block.fields);
    return !is_game(block.fields) || sink_(BlockReader(block.fields, std::move(block.faults)).read());
  }
  bool found_game() const { return found_; }

 private:
  const RecordSink& sink_;
  Block held_;
  bool joined_ = false;
  bool found_ = false;
};

/// The digits of `DhtmlXQ_movelist = '7747...'`, in a script that gives them no field.
std::string_view find_assigned_moves(std::string_view text) {
  constexpr std::string_view kVariable = "DhtmlXQ_movelist";
  for (std::size_t at = text.find(kVariable); at != std::string_view::npos; at = text.find(kVariable, at + 1)) {
    std::string_view rest = text.substr(at + kVariable.size());
    if (take_while(rest, [](char32_t c) { return c == ' ' || c == '='; }).empty()) continue;
    if (!take_character(rest, '\'') && !take_character(rest, '"')) continue;
    if (const std::string_view digits = take_while(rest, is_digit_code); !digits.empty()) return digits;
  }
  return {};
}

}  // namespace

bool has_dhtmlxq_field(std::string_view text) {
  auto marker = find_marker(text, 0);
  while (marker && (marker->field.empty() || is_digit(marker->field[0]))) marker = find_marker(text, marker->end);
  return marker.has_value();
}

std::string text_outside_dhtmlxq(std::string_view text) {
  std::string outside;
  std::size_t from = 0;
  bool in_field = false;
  for (auto marker = find_marker(text, 0);; marker = find_marker(text, from)) {
    if (!in_field) outside.append(text.substr(from, (marker ? marker->start : text.size()) - from)).append("\n");
    if (!marker) return outside;
    in_field = !marker->closes && !marker->field.empty();
    from = marker->end;
  }
}

Result<> read_dhtmlxq(std::string_view text, const RecordSink& sink) {
  BlockJoiner games(sink);
  Block block;
  std::uint64_t line = 1;
  std::size_t counted = 0;
  for (auto marker = find_marker(text, 0);;) {
    if (!marker || marker->field.empty()) {
      if (!marker && block.wrapped && block.faults.empty())
        block.faults.push_back(
            {Severity::Error, FilePlace::line(line), tr("the record is truncated: it has no closing [/DhtmlXQ]")});
      const bool is_cut = !marker && block.wrapped && !block.fields.empty() && !is_game(block.fields);
      if (!games.add(std::move(block)) || (!marker && !games.flush())) return {};
      if (is_cut) return fail("the DhtmlXQ text is truncated: it ends before the last game's moves");
      if (!marker) break;
      block = {.wrapped = !marker->closes};
    }
    const auto next = find_marker(text, marker->end);
    const std::string_view value = text.substr(marker->end, (next ? next->start : text.size()) - marker->end);
    const std::string_view assigned = marker->closes && !block.wrapped ? find_assigned_moves(value) : "";
    if ((!marker->field.empty() && !marker->closes) || !assigned.empty()) {
      line += count_line_ends(text.substr(counted, marker->start - counted));
      counted = marker->start;
      if (block.fields.size() == kMostFields)
        return fail("the game at line {} has more than the limit of {} fields", block.fields[0].place.number,
                    kMostFields);
      // Any closing name ends a value: XiangQi Bridge closes `blacktime` with `time`.
      if (assigned.empty())
        block.fields.push_back(
            {(is_digit(marker->field[0]) ? "move_" : "") + to_lower(marker->field), value, FilePlace::line(line)});
      else
        block.fields.push_back({"movelist", assigned, FilePlace::line(line)});
      if (!next && assigned.empty())
        block.faults.push_back({Severity::Error, FilePlace::line(line),
                                tr("the record is truncated within the field {}", in_quotes(marker->field))});
    }
    marker = next;
  }
  if (!games.found_game()) return fail("the DhtmlXQ text has neither a position nor moves");
  return {};
}

}  // namespace chuhe
