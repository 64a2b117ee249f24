#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/record/date.h"
#include "common/record/record.h"

// Choosing among records.
namespace chuhe {

struct EccoRange {
  std::string first;
  std::string last;
};

/// `C45`, a prefix such as `C` or `C4`, or two of those as in `B20-C49`; several with commas between.
Result<std::vector<EccoRange>> parse_ecco_ranges(std::string_view text);

using AnySetup = std::variant<Setup<Xiangqi>, Setup<Chess>>;
/// Tells the game by the number of ranks.
Result<AnySetup> parse_any_setup(std::string_view fen);

/// What a filter makes of a record. The last three are for one that meets every other condition.
enum class FilterVerdict : std::uint8_t {
  Accepted,
  Rejected,
  NoDate,
  UnreadableDate,
  UncertainDate,  ///< it may lie within the range or outside it
};

/// A record passes if it meets every condition that is set. Within a list, one item is enough.
struct RecordFilter {
  /// Parts of names, compared by `name_key`.
  std::vector<std::string> players;
  std::vector<std::string> first_players;  ///< Red or White
  std::vector<std::string> black_players;
  std::vector<Outcome> results;
  /// The record's date must lie wholly within one, however it is read.
  std::vector<DateRange> dates;
  /// By the moves; by the ECCO tag where they give no code.
  std::vector<EccoRange> openings;
  /// The main line must pass through one: the same pieces, or in Xiangqi their mirror image, and the same side to move.
  std::vector<AnySetup> positions;

  FilterVerdict examine(const AnyRecord& record) const;
  bool accepts(const AnyRecord& record) const { return examine(record) == FilterVerdict::Accepted; }
};

/// A hash of the start position and the main line, which is what makes two records the same game.
std::uint64_t fingerprint(const AnyRecord& record);

}  // namespace chuhe
