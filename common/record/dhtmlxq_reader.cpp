#include <algorithm>
#include <map>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/fen.h"
#include "common/record/dhtmlxq.h"
#include "common/record/dhtmlxq_text.h"
#include "common/record/ecco.h"
#include "common/record/stored_game.h"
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

std::optional<Marker> find_marker(std::string_view text, std::size_t from) {
  constexpr std::string_view kStem = "DhtmlXQ";
  constexpr std::size_t kLongestName = 64;
  for (std::size_t at = text.find('[', from); at != std::string_view::npos; at = text.find('[', at + 1)) {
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
        game_.warn(field.place, fmt::format("the field {} is repeated, and its later value is dropped: {}",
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
    for (const Field* field : fields_) read_comment(*field);
    return std::move(game_).finish();
  }

 private:
  /// Its earlier plies are those of the line that it branches from.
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
    Slots slots;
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
    if (!digits.empty())
      game_.error(place, fmt::format("the moves are truncated: they end with {}", in_quotes(digits)));
  }

  /// In the long form each move has its notation and then the number of the move that it replaces, or its own.
  void read_move_list(const Field& field) {
    const std::string text = without_markup(field.value);
    std::vector<NodeId>& nodes = lines_[0].nodes;
    const bool long_form = text.size() >= kLongMoveSize && to_upper(text[6]) >= 'X' && to_upper(text[6]) <= 'Z';
    if (!long_form) return read_line(text, kRoot, lines_[0], field.place);
    for (std::size_t at = 0; at < text.size(); at += kLongMoveSize) {
      const std::string_view token = std::string_view(text).substr(at, kLongMoveSize);
      const auto replaced = token.size() == kLongMoveSize
                                ? parse_integer(token.substr(8), 0, std::int64_t(nodes.size())).value_or(-1)
                                : -1;
      if (replaced < 0)
        return game_.error(field.place, fmt::format("the moves are truncated or damaged at {}", in_quotes(token)));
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
    for (const auto& [trunk, field] : waiting) reject_loose(*field);
  }

  bool attach(const Field& field, int trunk_number, int first_ply, int number) {
    const NodeId parent = first_ply > 0 ? node_at(trunk_number, first_ply - 1) : kNoNode;
    if (parent == kNoNode) {
      reject_loose(field);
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
      reject_loose(field);
  }

  void reject_loose(const Field& field) {
    game_.error(field.place, fmt::format("the field {} belongs to a move that the game lacks, and is dropped: {}",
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

}  // namespace

bool has_dhtmlxq_field(std::string_view text) {
  auto marker = find_marker(text, 0);
  while (marker && marker->field.empty()) marker = find_marker(text, marker->end);
  return marker.has_value();
}

Result<> read_dhtmlxq(std::string_view text, const RecordSink& sink) {
  std::vector<Field> fields;
  std::vector<Fault> faults;
  std::uint64_t line = 1;
  std::size_t counted = 0;
  bool found = false;
  bool wrapped = false;
  for (auto marker = find_marker(text, 0);;) {
    if (!marker || marker->field.empty()) {
      if (!marker && wrapped && faults.empty())
        faults.push_back(
            {Severity::Error, FilePlace::line(line), "the record is truncated: it has no closing [/DhtmlXQ]"});
      found |= is_game(fields);
      if (is_game(fields) && !sink(BlockReader(fields, std::move(faults)).read())) return {};
      if (!marker && wrapped && !fields.empty() && !is_game(fields))
        return fail("the DhtmlXQ text is truncated: it ends before the last game's moves");
      if (!marker) break;
      fields.clear();
      faults = {};
      wrapped = !marker->closes;
    }
    const auto next = find_marker(text, marker->end);
    if (!marker->field.empty() && !marker->closes) {
      line += count_line_ends(text.substr(counted, marker->start - counted));
      counted = marker->start;
      if (fields.size() == kMostFields)
        return fail("the game at line {} has more than the limit of {} fields", fields[0].place.number, kMostFields);
      // Any closing name ends a value: XiangQi Bridge closes `blacktime` with `time`.
      fields.push_back({to_lower(marker->field),
                        text.substr(marker->end, (next ? next->start : text.size()) - marker->end),
                        FilePlace::line(line)});
      if (!next)
        faults.push_back({Severity::Error, FilePlace::line(line),
                          fmt::format("the record is truncated within the field {}", in_quotes(marker->field))});
    }
    marker = next;
  }
  if (!found) return fail("the DhtmlXQ text has neither a position nor moves");
  return {};
}

}  // namespace chuhe
