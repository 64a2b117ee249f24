#pragma once

#include <string_view>
#include <vector>

#include "common/core/result.h"

// Dates as people write them.
namespace chuhe {

/// The days that a date may stand for, as YYYYMMDD: `2006` is 20060101 to 20061231.
struct DateRange {
  int first = 0;
  int last = 99991231;

  bool contains(const DateRange& other) const { return other.first >= first && other.last <= last; }
  bool overlaps(const DateRange& other) const { return other.last >= first && other.first <= last; }
  auto operator<=>(const DateRange&) const = default;
};

/// Every way to read a record's date, in order. `2006.08.23`, `2000.11.??`, `86-4-29`, `10/29/99`, `23 Aug 2006` and
/// `二〇〇六年八月` have one, `03/08/2006` has two, and text without a year has none. A year of two digits is the
/// latest that is not in the future. A month or day that cannot be read is taken as unknown.
std::vector<DateRange> parse_date(std::string_view text);

/// Whether the text is empty, or only stands in for a date, as `????.??.??` and `0000-00-00` do.
bool is_blank_date(std::string_view text);

/// `DATE`, `DATE..DATE`, `DATE..` or `..DATE`. Each date must have one reading, and no part that cannot be read.
Result<DateRange> parse_date_range(std::string_view text);

}  // namespace chuhe
