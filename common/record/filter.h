#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/record/record.h"

// Choosing among records.
namespace chuhe {

/// The days that a date may stand for, as YYYYMMDD: `2006` is 20060101 to 20061231.
struct DateRange {
  int first = 0;
  int last = 99991231;

  bool operator==(const DateRange&) const = default;
};

/// Reads a date as records have it: `2006.08.03`, `2000.11.??`, `2006年8月`, `20060803` or a year. Of `03/08/2006`,
/// which could be March or August, only the year is taken.
std::optional<DateRange> parse_date(std::string_view text);
/// `DATE`, `DATE..DATE`, `DATE..` or `..DATE`, with the year first.
Result<DateRange> parse_date_range(std::string_view text);

struct EccoRange {
  std::string first;
  std::string last;
};

/// `C45`, a prefix such as `C` or `C4`, or two of those as in `B20-C49`; several with commas between.
Result<std::vector<EccoRange>> parse_ecco_ranges(std::string_view text);

using AnySetup = std::variant<Setup<Xiangqi>, Setup<Chess>>;
/// Tells the game by the number of ranks.
Result<AnySetup> parse_any_setup(std::string_view fen);

/// A record passes if it meets every condition that is set. Within a list, one item is enough.
struct RecordFilter {
  /// Parts of names, in any letter case and character width.
  std::vector<std::string> players;
  std::vector<std::string> first_players;  ///< Red or White
  std::vector<std::string> black_players;
  std::vector<Outcome> results;
  /// The record's date must lie wholly within one.
  std::vector<DateRange> dates;
  /// By the moves; by the ECCO tag where they give no code.
  std::vector<EccoRange> openings;
  /// The main line must pass through one: the same pieces, and the same side to move.
  std::vector<AnySetup> positions;

  bool accepts(const AnyRecord& record) const;
};

/// A hash of the start position and the main line, which is what makes two records the same game.
std::uint64_t fingerprint(const AnyRecord& record);

}  // namespace chuhe
