#include "common/record/filter.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/diagram.h"
#include "common/notation/fen.h"
#include "common/record/ecco/ecco.h"
#include "common/record/merge.h"
#include "common/text/name_key.h"

namespace chuhe {
namespace {

template <class Items, class Test>
bool empty_or_any(const Items& items, Test test) {
  return items.empty() || std::ranges::any_of(items, test);
}

/// Merged copies can have several spellings of a name.
bool has_name(const Tags& tags, std::string_view player, std::string_view part) {
  return std::ranges::any_of(tags, [&](const Tag& tag) {
    return is_value_of(tag.name, player) && name_key(tag.value).find(name_key(part)) != std::string::npos;
  });
}

FilterVerdict examine_date(std::string_view text, std::span<const DateRange> ranges) {
  const std::vector<DateRange> readings = parse_date(text);
  if (readings.empty()) return is_blank_date(text) ? FilterVerdict::NoDate : FilterVerdict::UnreadableDate;
  bool always = true;
  bool ever = false;
  for (const DateRange& reading : readings) {
    always &= std::ranges::any_of(ranges, [&](const DateRange& range) { return range.contains(reading); });
    ever |= std::ranges::any_of(ranges, [&](const DateRange& range) { return range.overlaps(reading); });
  }
  return always ? FilterVerdict::Accepted : ever ? FilterVerdict::UncertainDate : FilterVerdict::Rejected;
}

template <Game G>
bool reaches(const Record<G>& record, const AnySetup& any) {
  const auto* wanted = std::get_if<Setup<G>>(&any);
  auto pos = to_diagram(record.start);
  if (!wanted || !pos) return false;
  auto mirror_image = wanted->board;
  if constexpr (std::same_as<G, Xiangqi>)
    for (const auto square : G::Square::all()) mirror_image[square.mirrored()] = wanted->board[square];
  for (NodeId node = record.tree.first_child(kRoot);; node = record.tree.first_child(node)) {
    if (pos->side_to_move() == wanted->side_to_move)
      if (const auto board = pos->setup().board; board == wanted->board || board == mirror_image) return true;
    if (node == kNoNode) return false;
    play(*pos, record.tree.move(node));
  }
}

template <Game G>
bool has_opening(const Record<G>& record, const EccoRange& range) {
  std::string_view code = record.tags["ECCO"];
  if constexpr (std::same_as<G, Xiangqi>)
    if (const auto opening = classify_opening(record)) code = opening->code;
  return is_ecco_code(code) && code >= range.first && code <= range.last;
}

template <Game G>
FilterVerdict examine_record(const Record<G>& record, const RecordFilter& filter) {
  const auto plays_first = [&](std::string_view name) {
    return has_name(record.tags, G::color_name(Color::White), name);
  };
  const auto plays_black = [&](std::string_view name) { return has_name(record.tags, "Black", name); };
  const FilterVerdict by_date =
      filter.dates.empty() ? FilterVerdict::Accepted : examine_date(record.tags["Date"], filter.dates);
  const bool passes =
      by_date != FilterVerdict::Rejected &&
      empty_or_any(filter.results, [&](Outcome result) { return result == record.result; }) &&
      empty_or_any(filter.players, [&](std::string_view name) { return plays_first(name) || plays_black(name); }) &&
      empty_or_any(filter.first_players, plays_first) && empty_or_any(filter.black_players, plays_black) &&
      empty_or_any(filter.openings, [&](const EccoRange& range) { return has_opening(record, range); }) &&
      empty_or_any(filter.positions, [&](const AnySetup& setup) { return reaches(record, setup); });
  return passes ? by_date : FilterVerdict::Rejected;
}

template <Game G>
std::uint64_t fingerprint_of(const Record<G>& record) {
  std::uint64_t hash = record.start.side_to_move == Color::Black ? kBlackToMoveKey : 0;
  for (const auto square : G::Square::all()) hash ^= kPieceKeys<G>[record.start.board[square]][square];
  for (const auto move : record.tree.main_line()) hash = mix_bits(hash + move.bits());
  return hash;
}

}  // namespace

Result<std::vector<EccoRange>> parse_ecco_ranges(std::string_view text) {
  std::vector<EccoRange> ranges;
  const auto completed = [](std::string_view prefix, char filler) {
    std::string code(trim(prefix));
    code.resize(std::max<std::size_t>(code.size(), 3), filler);
    code[0] = to_upper(code[0]);
    return code;
  };
  for (const std::string_view item : split(text, ',')) {
    const std::vector<std::string_view> ends = split(item, '-');
    const EccoRange range{completed(ends.front(), '0'), completed(ends.back(), '9')};
    if (ends.size() > 2 || !is_ecco_code(range.first) || !is_ecco_code(range.last) || range.first > range.last)
      return fail("{} is not an ECCO code or range such as C45, C4 or B20-C49", in_quotes(item));
    ranges.push_back(range);
  }
  return ranges;
}

Result<AnySetup> parse_any_setup(std::string_view fen) {
  const std::string narrow = to_narrow(fen);
  const auto to_any = [](const auto& setup) { return AnySetup(setup); };
  return std::ranges::count(narrow, '/') == Chess::Square::kRanks - 1 ? parse_setup<Chess>(narrow).map(to_any)
                                                                      : parse_setup<Xiangqi>(narrow).map(to_any);
}

FilterVerdict RecordFilter::examine(const AnyRecord& record) const {
  return std::visit([&](const auto& game) { return examine_record(game, *this); }, record);
}

std::uint64_t fingerprint(const AnyRecord& record) {
  return std::visit([](const auto& game) { return fingerprint_of(game); }, record);
}

}  // namespace chuhe
