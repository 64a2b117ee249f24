#include "common/record/filter.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/diagram.h"
#include "common/notation/fen.h"
#include "common/record/ecco.h"

namespace chuhe {
namespace {

/// The runs of digits. A run of question marks is an unknown number, as zero is.
std::vector<std::string> numbers_in(std::string_view text) {
  std::string digits = to_narrow(text);
  for (char& c : digits) c = is_digit(c) ? c : c == '?' ? '0' : ' ';
  const std::vector<std::string_view> words = split_words(digits);
  return {words.begin(), words.end()};
}

int number_at(const std::vector<std::string>& numbers, std::size_t index, int highest) {
  return index < numbers.size() ? int(parse_integer(numbers[index], 0, highest).value_or(0)) : 0;
}

DateRange days_of(int year, int month, int day) {
  if (month == 0) return {year * 10000 + 101, year * 10000 + 1231};
  const int base = year * 10000 + month * 100;
  return {base + (day != 0 ? day : 1), base + (day != 0 ? day : 31)};
}

/// A bound that a user gives has to be exact, unlike the date of a record.
Result<DateRange> parse_bound(std::string_view text) {
  if (trim(text).empty()) return DateRange();
  const std::vector<std::string> numbers = numbers_in(text);
  const auto range = parse_date(text);
  const bool year_first = range && numbers.size() <= 3 && numbers[0].size() >= 4;
  if (!year_first || (numbers.size() > 1 && number_at(numbers, 1, 12) == 0) ||
      (numbers.size() > 2 && number_at(numbers, 2, 31) == 0))
    return fail("{} is not a date such as 2006, 2006-08 or 2006-08-03", in_quotes(text));
  return *range;
}

template <class Items, class Test>
bool empty_or_any(const Items& items, Test test) {
  return items.empty() || std::ranges::any_of(items, test);
}

bool names(std::string_view value, std::string_view part) {
  return to_lower(to_narrow(value)).find(to_lower(to_narrow(part))) != std::string::npos;
}

template <Game G>
bool reaches(const Record<G>& record, const AnySetup& any) {
  const auto* wanted = std::get_if<Setup<G>>(&any);
  auto pos = to_diagram(record.start);
  if (!wanted || !pos) return false;
  for (NodeId node = record.tree.first_child(kRoot);; node = record.tree.first_child(node)) {
    if (pos->side_to_move() == wanted->side_to_move && pos->setup().board == wanted->board) return true;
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
bool passes(const Record<G>& record, const RecordFilter& filter) {
  const auto plays_first = [&](std::string_view name) { return names(record.tags[G::color_name(Color::White)], name); };
  const auto plays_black = [&](std::string_view name) { return names(record.tags["Black"], name); };
  const auto falls_in = [&](DateRange range) {
    const auto date = parse_date(record.tags["Date"]);
    return date && date->first >= range.first && date->last <= range.last;
  };
  return empty_or_any(filter.results, [&](Outcome result) { return result == record.result; }) &&
         empty_or_any(filter.players, [&](std::string_view name) { return plays_first(name) || plays_black(name); }) &&
         empty_or_any(filter.first_players, plays_first) && empty_or_any(filter.black_players, plays_black) &&
         empty_or_any(filter.dates, falls_in) &&
         empty_or_any(filter.openings, [&](const EccoRange& range) { return has_opening(record, range); }) &&
         empty_or_any(filter.positions, [&](const AnySetup& setup) { return reaches(record, setup); });
}

template <Game G>
std::uint64_t fingerprint_of(const Record<G>& record) {
  std::uint64_t hash = record.start.side_to_move == Color::Black ? kBlackToMoveKey : 0;
  for (const auto square : G::Square::all()) hash ^= kPieceKeys<G>[record.start.board[square]][square];
  for (const auto move : record.tree.main_line()) hash = mix_bits(hash + move.bits());
  return hash;
}

}  // namespace

std::optional<DateRange> parse_date(std::string_view text) {
  std::vector<std::string> numbers = numbers_in(text);
  if (!numbers.empty() && (numbers[0].size() == 6 || numbers[0].size() >= 8))
    numbers = {numbers[0].substr(0, 4), numbers[0].substr(4, 2), numbers[0].substr(6, 2)};
  const auto found = std::ranges::find(numbers, 4U, &std::string::size);
  const auto at = std::size_t(found - numbers.begin());
  const int year = number_at(numbers, at, 9999);
  if (year == 0) return std::nullopt;
  if (at == 0) return days_of(year, number_at(numbers, 1, 12), number_at(numbers, 2, 31));
  const int a = number_at(numbers, 0, 31);
  const int b = number_at(numbers, 1, 31);
  const bool plain = at == 2 && std::min(a, b) <= 12 && (a == b || std::max(a, b) > 12);
  return plain ? days_of(year, std::min(a, b), std::max(a, b)) : days_of(year, 0, 0);
}

Result<DateRange> parse_date_range(std::string_view text) {
  if (trim(text).empty()) return fail("the date is empty");
  const std::size_t dots = text.find("..");
  const Result<DateRange> from = parse_bound(text.substr(0, dots));
  const Result<DateRange> to = dots == std::string_view::npos ? from : parse_bound(text.substr(dots + 2));
  if (!from || !to) return fail(from ? to.error() : from.error());
  if (from->first > to->last) return fail("{} ends before it begins", in_quotes(text));
  return DateRange{from->first, to->last};
}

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

bool RecordFilter::accepts(const AnyRecord& record) const {
  return std::visit([&](const auto& game) { return passes(game, *this); }, record);
}

std::uint64_t fingerprint(const AnyRecord& record) {
  return std::visit([](const auto& game) { return fingerprint_of(game); }, record);
}

}  // namespace chuhe
