#include "common/record/date.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "common/core/strings.h"
#include "common/notation/characters.h"

namespace chuhe {
namespace {

/// What a number counts, where a word such as 年 or a month's name says so.
enum class DateUnit : std::uint8_t { Any, Year, Month, Day, Decade };

/// A number of a date. Zero is an unknown month or day.
struct DatePart {
  int value = 0;
  std::size_t digits = 0;
  DateUnit unit = DateUnit::Any;
  char32_t separator = 0;  ///< the last sign before it, other than a space
};

using DateParts = std::vector<DatePart>;

constexpr int kUnreadablePart = 99;
/// Taiwan counts years from 1912.
constexpr int kRepublicEpoch = 1911;

constexpr bool is_date_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_date_letter(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 0xC0 && c < 0x2000); }
constexpr bool is_year(int value) { return value >= 1000 && value <= 2999; }

/// Narrow and in lower case, with digits for Chinese numerals.
std::u32string plain_date(std::string_view text) {
  constexpr std::u32string_view kNumerals = U"〇一二三四五六七八九";
  std::u32string plain;
  for (; !text.empty(); text.remove_prefix(first_character(text).length)) {
    const char32_t c = to_narrow(first_character(text).code);
    const char32_t next = first_character(text.substr(first_character(text).length)).code;
    const bool units_follow = kNumerals.find(next, 1) != kNumerals.npos;
    if (const std::size_t digit = kNumerals.find(c); digit != kNumerals.npos) {
      plain += char32_t('0' + digit);
    } else if (c == U'零' || c == U'○') {
      plain += '0';
    } else if (c == U'元' && next == U'月') {
      plain += '1';
    } else if (c == U'十' || c == U'廿' || c == U'卅') {
      if (plain.empty() || !is_date_digit(plain.back())) plain += c == U'十' ? '1' : c == U'廿' ? '2' : '3';
      if (!units_follow) plain += '0';
    } else {
      plain += c < 0x80 ? char32_t(to_lower(char(c))) : c;
    }
  }
  return plain;
}

/// Splits a date into its numbers, without any time of day.
class DateScanner {
 public:
  explicit DateScanner(std::string_view text) : text_(plain_date(text)), rest_(text_) {}

  DateParts scan() && {
    while (!rest_.empty()) {
      if (const std::size_t length = number_length(); length > 0)
        take_number(length);
      else if (is_date_letter(rest_[0]))
        take_word();
      else
        take_sign();
    }
    return std::move(parts_);
  }

 private:
  /// Scanned books have l and O for 1 and 0. People put ?, x or * for what they do not know.
  std::size_t number_length() const {
    const std::size_t length = std::min(rest_.find_first_not_of(U"0123456789lo?x*"), rest_.size());
    if (length == rest_.size() || !is_date_letter(rest_[length])) return length;
    return std::min(rest_.find_first_not_of(U"0123456789"), length);
  }

  void take_number(std::size_t length) {
    const std::u32string_view digits = rest_.substr(0, length);
    rest_.remove_prefix(length);
    const bool colon_date = separator_ == ':' && parts_.size() < 3;
    if (length <= 2 && rest_.starts_with(':') && !parts_.empty() && !colon_date) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(U"0123456789:-"), rest_.size()));
      return;
    }
    const auto value_of = [&](std::size_t start, std::size_t count) {
      int value = 0;
      for (const char32_t c : digits.substr(start, count)) {
        if (c == '?' || c == 'x' || c == '*') return 0;
        value = 10 * value + (c == 'l' ? 1 : c == 'o' ? 0 : int(c - '0'));
      }
      return value;
    };
    const auto add_fields = [&](std::initializer_list<std::size_t> widths) {
      std::size_t start = 0;
      for (const std::size_t width : widths) add(value_of(std::exchange(start, start + width), width), width);
    };
    const bool year_first = value_of(0, 4) >= 1800 && value_of(0, 4) < 2100;
    if (length <= 4) {
      // Nothing is known of a year such as 19??, while 00 is one.
      add(value_of(0, length), digits.find_first_of(U"?x*") == digits.npos ? length : 0);
    } else if (length == 6) {
      year_first ? add_fields({4, 2}) : add_fields({2, 2, 2});
    } else if (length == 8 || length == 12 || length == 14) {
      year_first&& value_of(4, 2) <= 12 ? add_fields({4, 2, 2}) : add_fields({2, 2, 4});
    } else {  // a digit too many or too few
      add(year_first ? value_of(0, 4) : 0, 4);
      add(kUnreadablePart, 2);
    }
  }

  void take_word() {
    constexpr std::u32string_view kMonths[] = {U"january",   U"february", U"march",    U"april",
                                               U"may",       U"june",     U"july",     U"august",
                                               U"september", U"october",  U"november", U"december"};
    const std::u32string_view word = rest_.substr(0, std::ranges::find_if_not(rest_, is_date_letter) - rest_.begin());
    rest_.remove_prefix(word.size());
    if (word == U"tháng" || word == U"thang") next_unit_ = DateUnit::Month;
    if (word == U"s" && !parts_.empty() && parts_.back().unit == DateUnit::Any) parts_.back().unit = DateUnit::Decade;
    for (std::size_t month = 0; month < std::size(kMonths); ++month)
      if (word.size() >= 3 && kMonths[month].starts_with(word)) {
        next_unit_ = DateUnit::Month;
        add(int(month) + 1, 0);
      }
  }

  void take_sign() {
    const char32_t sign = rest_[0];
    const bool republic = rest_.starts_with(U"民國") || rest_.starts_with(U"民国");
    const DateUnit unit = rest_.starts_with(U"年代")                        ? DateUnit::Decade
                          : sign == U'年'                                   ? DateUnit::Year
                          : sign == U'月'                                   ? DateUnit::Month
                          : sign == U'日' || sign == U'号' || sign == U'號' ? DateUnit::Day
                                                                            : DateUnit::Any;
    // Of 20世纪80年代 the second number tells enough.
    if (sign == U'世' && parts_.size() == 1) parts_.clear();
    rest_.remove_prefix(1);
    epoch_ = republic ? kRepublicEpoch : epoch_;
    if (unit == DateUnit::Month && (parts_.empty() || parts_.back().unit == DateUnit::Year)) add(0, 0);
    if (unit != DateUnit::Any && !parts_.empty() && parts_.back().unit == DateUnit::Any &&
        (unit != DateUnit::Year || parts_.size() == 1 || parts_.back().digits == 4))
      parts_.back().unit = unit;
    if (sign != ' ') separator_ = sign;
  }

  void add(int value, std::size_t digits) {
    if (const int epoch = std::exchange(epoch_, 0); epoch != 0 && digits < 4) {
      value += epoch;
      digits = 4;
    }
    parts_.push_back({value, digits, std::exchange(next_unit_, DateUnit::Any), std::exchange(separator_, 0)});
  }

  std::u32string text_;
  std::u32string_view rest_;
  DateParts parts_;
  char32_t separator_ = 0;
  DateUnit next_unit_ = DateUnit::Any;
  int epoch_ = 0;
};

std::optional<int> year_of(const DatePart& part) {
  if (part.unit == DateUnit::Month || part.unit == DateUnit::Day) return std::nullopt;
  if (part.digits == 4 && is_year(part.value)) return part.value;
  if (part.digits != 2) return std::nullopt;
  using namespace std::chrono;
  static const int this_year = int(year_month_day(floor<days>(system_clock::now())).year());
  return this_year - (this_year - part.value) % 100;
}

DateRange days_of(int year, int month, int day) {
  if (month == 0) return {year * 10000 + 101, year * 10000 + 1231};
  const int base = year * 10000 + month * 100;
  return {base + (day != 0 ? day : 1), base + (day != 0 ? day : 31)};
}

/// The possible meanings of a date.
struct DateReadings {
  std::vector<DateRange> ranges;
  bool exact = true;  ///< no part was unknown or unreadable
};

DateReadings read_year_first(int year, std::span<const DatePart> parts) {
  if (parts[0].unit == DateUnit::Decade && year % 10 == 0) return {{{year * 10000 + 101, (year + 9) * 10000 + 1231}}};
  const auto value = [&](std::size_t i, int highest) {
    return i < parts.size() && parts[i].value <= highest ? parts[i].value : 0;
  };
  const bool day_first = parts.size() > 1 && parts[1].unit == DateUnit::Day;
  const int month = day_first ? 0 : value(1, 12);
  const int day = value(2, 31);
  return {{days_of(year, month, day)}, parts.size() == 1 || (month != 0 && (parts.size() == 2 || day != 0))};
}

DateReadings read_one_date(std::span<const DatePart> parts) {
  if (parts.empty()) return {};
  if (const auto year = year_of(parts[0]);
      year && (parts[0].digits == 4 || parts[0].unit == DateUnit::Year || parts[0].unit == DateUnit::Decade))
    return read_year_first(*year, parts);

  DateReadings readings;
  const auto try_order = [&](const DatePart& y, const DatePart& m, const DatePart& d) {
    const auto year = year_of(y);
    if (year && m.unit != DateUnit::Day && d.unit != DateUnit::Month && m.digits <= 2 && d.digits <= 2 &&
        m.value >= 1 && m.value <= 12 && d.value >= 1 && d.value <= 31)
      readings.ranges.push_back(days_of(*year, m.value, d.value));
  };
  if (parts.size() >= 3) {
    if (parts[2].digits != 4) try_order(parts[0], parts[1], parts[2]);
    try_order(parts[2], parts[0], parts[1]);
    try_order(parts[2], parts[1], parts[0]);
  }
  if (!readings.ranges.empty()) return readings;
  const auto full_year =
      std::ranges::find_if(parts, [](const auto& part) { return part.digits == 4 && year_of(part); });
  if (full_year == parts.end()) return {};
  const bool has_month = full_year == parts.begin() + 1 && parts[0].value >= 1 && parts[0].value <= 12;
  return {{days_of(full_year->value, has_month ? parts[0].value : 0, 0)}, has_month};
}

/// Also reads the span of an event, such as `1997/10/31-11/06`, whose end leaves out what it shares with its start.
DateReadings read_date(std::string_view text) {
  const DateParts parts = DateScanner(text).scan();
  std::size_t cut = 1;
  const auto starts_end = [&](const DatePart& part) {
    const bool second_year = part.digits == 4 && parts[0].digits == 4;
    const bool dash = part.separator == '-' && (second_year || (cut > 1 && parts[1].separator != '-'));
    return dash || part.separator == '~' || part.separator == U'至';
  };
  while (cut < parts.size() && !starts_end(parts[cut])) ++cut;
  cut = std::min(cut, parts.size());
  DateReadings readings = read_one_date(std::span(parts).first(cut));

  const std::size_t end_size = parts.size() - cut;
  if (end_size > 0 && readings.ranges.size() == 1) {
    DateParts end(parts.begin(), parts.begin() + std::ptrdiff_t(cut - std::min(cut, end_size)));
    if (parts[cut].digits == 4) end.clear();
    end.insert(end.end(), parts.begin() + std::ptrdiff_t(cut), parts.end());
    const DateReadings last = read_one_date(end);
    const bool sound = last.exact && last.ranges.size() == 1 && last.ranges[0].last >= readings.ranges[0].last;
    if (sound) readings.ranges[0].last = last.ranges[0].last;
    readings.exact &= sound;
  }
  std::ranges::sort(readings.ranges);
  readings.ranges.erase(std::unique(readings.ranges.begin(), readings.ranges.end()), readings.ranges.end());
  return readings;
}

Result<DateRange> parse_bound(std::string_view text) {
  if (trim(text).empty()) return DateRange();
  const DateReadings readings = read_date(text);
  if (readings.ranges.size() > 1)
    return fail("{} can be read in more than one way; write it as in 2006-08-03", in_quotes(text));
  if (readings.ranges.empty() || !readings.exact)
    return fail("{} is not a date such as 2006, 2006-08 or 2006-08-03", in_quotes(text));
  return readings.ranges[0];
}

}  // namespace

std::vector<DateRange> parse_date(std::string_view text) { return read_date(text).ranges; }

bool is_blank_date(std::string_view text) { return to_narrow(text).find_first_not_of(" ?0*.-/:") == std::string::npos; }

Result<DateRange> parse_date_range(std::string_view text) {
  if (trim(text).empty()) return fail("the date is empty");
  const std::size_t dots = text.find("..");
  const Result<DateRange> from = parse_bound(text.substr(0, dots));
  const Result<DateRange> to = dots == std::string_view::npos ? from : parse_bound(text.substr(dots + 2));
  if (!from || !to) return fail(from ? to.error() : from.error());
  if (from->first > to->last) return fail("{} ends before it begins", in_quotes(text));
  return DateRange{from->first, to->last};
}

}  // namespace chuhe
