#include "common/record/ecco/ecco.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/coordinates.h"
#include "common/rules/xiangqi/symmetry.h"
#include "common/text/name_key.h"

namespace chuhe {
namespace {

constexpr EccoOpening kOpenings[] = {
#include "common/record/ecco/names.inc"
};

constexpr std::string_view kLines =
#include "common/record/ecco/lines.inc"
    ;

/// A move in the tree of known opening lines.
struct OpeningMove {
  Xiangqi::Move move;
  const EccoOpening* opening = nullptr;  // if the code changes here
};

MoveTree<OpeningMove> build_tree() {
  MoveTree<OpeningMove> tree;
  std::vector<NodeId> line = {kRoot};
  for (const std::string_view item : split_words(kLines)) {
    const std::size_t colon = item.find(':');
    const std::size_t equals = item.find('=');
    const EccoOpening* opening = std::ranges::lower_bound(kOpenings, item.substr(equals + 1), {}, &EccoOpening::code);
    line.resize(*parse_integer(item.substr(0, colon), 0, std::int64_t(line.size())) + 1);
    for (std::size_t at = colon + 1; at < equals; at += 4)
      line.push_back(tree.add(line.back(),
                              {*parse_coordinates<Xiangqi>(item.substr(at, 4)), at + 4 == equals ? opening : nullptr}));
  }
  return tree;
}

/// The names use few characters, and a table of just those cannot go wrong as a general converter can.
std::string in_script(std::string_view name, Script script) {
  constexpr std::u32string_view kSimplified = U"两兑单压双后头宫对开弃横盘红缓补车转边过进连钩顺风飞马骑鸯鸳龟";
  constexpr std::u32string_view kTraditional = U"兩兌單壓雙後頭宮對開棄橫盤紅緩補車轉邊過進連鉤順風飛馬騎鴦鴛龜";
  if (script == Script::Simplified) return std::string(name);
  std::string text;
  while (!name.empty()) {
    const Character character = first_character(name);
    const std::size_t index = kSimplified.find(character.code);
    append_utf8(text, index == std::u32string_view::npos ? character.code : kTraditional[index]);
    name.remove_prefix(character.length);
  }
  return text;
}

/// Openings that players know by one name, though ECCO gives that name only to the first of them.
struct OpeningFamily {
  std::string_view name;
  std::string_view first;
  std::string_view last;
};

constexpr OpeningFamily kOpeningFamilies[] = {
    {"飞相局", "A10", "A39"},       {"起马局", "A40", "A49"},     {"仕角炮局", "A50", "A59"},
    {"过宫炮局", "A60", "A69"},     {"中炮局", "B00", "D99"},     {"中炮对反宫马", "B30", "B59"},
    {"中炮对屏风马", "C00", "C99"}, {"仙人指路局", "E00", "E49"}, {"对兵局", "E40", "E49"}};

/// The key of a name, with ECCO's words in place of others that players use.
std::string opening_name_key(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kOtherNames[] = {
      {"当头炮", "中炮"},   {"顺手炮", "顺炮"},   {"列手炮", "列炮"},      {"夹炮屏风", "反宫马"},
      {"飞象局", "飞相局"}, {"士角炮", "仕角炮"}, {"进兵局", "仙人指路局"}};
  std::string key = name_key(name);
  for (const auto& [other, usual] : kOtherNames)
    if (const std::size_t at = key.find(name_key(other)); at != std::string::npos)
      key.replace(at, name_key(other).size(), name_key(usual));
  return key;
}

}  // namespace

std::span<const EccoOpening> ecco_openings() { return kOpenings; }

bool is_ecco_code(std::string_view text) {
  return text.size() == 3 && text[0] >= 'A' && text[0] <= 'E' && is_digit(text[1]) && is_digit(text[2]);
}

const EccoOpening* find_opening(std::string_view code) {
  const EccoOpening* opening = std::ranges::lower_bound(kOpenings, code, {}, &EccoOpening::code);
  return opening != std::end(kOpenings) && opening->code == code ? opening : nullptr;
}

std::string full_name(const EccoOpening& opening) {
  return fmt::format("{}{}{}", opening.name, opening.variation.empty() ? "" : " ", opening.variation);
}

std::vector<std::string_view> codes_of_openings_named(std::string_view part) {
  const std::string wanted = opening_name_key(part);
  const OpeningFamily* family = std::ranges::find_if(kOpeningFamilies, [&](const OpeningFamily& known) {
    return name_key(known.name) == wanted || name_key(known.name) == wanted + name_key("局");
  });
  const std::string against = name_key("对");
  const std::size_t sides = wanted.find(against);
  std::vector<std::string_view> codes;
  for (const EccoOpening& opening : kOpenings) {
    const std::string name = opening_name_key(full_name(opening));
    const std::size_t own_sides = name.find(against);
    const bool fits_by_side = sides != std::string::npos && sides > 0 && own_sides != std::string::npos &&
                              name.find(wanted.substr(0, sides)) < own_sides &&
                              name.find(wanted.substr(sides + against.size()), own_sides) != std::string::npos;
    const bool is_in_family =
        family != std::end(kOpeningFamilies) && opening.code >= family->first && opening.code <= family->last;
    if (!wanted.empty() && (is_in_family || fits_by_side || name.find(wanted) != std::string::npos))
      codes.push_back(opening.code);
  }
  return codes;
}

const EccoOpening& classify_opening(std::span<const Xiangqi::Move> moves) {
  static const MoveTree<OpeningMove> tree = build_tree();
  const bool mirror = !moves.empty() && moves.front().from().file() < 4;
  const EccoOpening* opening = &kOpenings[0];
  NodeId node = kRoot;
  for (const Xiangqi::Move played : moves) {
    const Xiangqi::Move move = mirror ? mirrored(played) : played;
    node = tree.first_child(node);
    while (node != kNoNode && tree.move(node).move != move) node = tree.next_sibling(node);
    if (node == kNoNode) break;
    if (tree.move(node).opening) opening = tree.move(node).opening;
  }
  return *opening;
}

std::optional<EccoOpening> classify_opening(const Record<Xiangqi>& record) {
  if (!record.has_usual_start() || record.tree.move_count() == 0) return std::nullopt;
  return classify_opening(record.tree.main_line());
}

void add_opening_tags(Record<Xiangqi>& record, Script script) {
  const std::optional<EccoOpening> opening = classify_opening(record);
  if (!opening) return;
  record.tags.set("ECCO", opening->code);
  record.tags.set("Opening", in_script(opening->name, script));
  record.tags.set("Variation", in_script(opening->variation, script));
}

}  // namespace chuhe
