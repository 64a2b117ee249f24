#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/record/date.h"
#include "common/record/record.h"

// Choosing among records.
namespace chuhe {

/// The ECCO codes from `first` to `last`, both included.
struct EccoRange {
  std::string first;
  std::string last;
};

/// Reads a list with commas. An item is a code (`C45`), a prefix (`C`, `C4`), or a range of those (`B20-C49`).
Result<std::vector<EccoRange>> parse_ecco_ranges(std::string_view text);

/// A placement of pieces in either game.
using AnySetup = std::variant<Setup<Xiangqi>, Setup<Chess>>;
/// Reads a FEN of either game. The number of ranks decides which.
Result<AnySetup> parse_any_setup(std::string_view fen);

/// Whether a record passes a filter. The last three mean that only its date keeps it out.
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
  /// The code comes from the moves. If they give none, the ECCO tag counts.
  std::vector<EccoRange> openings;
  /// The main line must pass through one: the same pieces, or in Xiangqi their mirror image, and the same side to move.
  std::vector<AnySetup> positions;

  FilterVerdict examine(const AnyRecord& record) const;
  bool accepts(const AnyRecord& record) const { return examine(record) == FilterVerdict::Accepted; }
};

/// A hash of the start position and the main line, which is what makes two records the same game.
std::uint64_t fingerprint(const AnyRecord& record);

}  // namespace chuhe
