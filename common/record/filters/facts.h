#pragma once

#include <array>

#include "common/record/filter.h"

// The part of a filter that needs no board. It looks at one short text at a time, so a database that has listed the
// different values tests each only once.
namespace chuhe {

/// Databases store these numbers.
enum class Fact : std::uint8_t { FirstPlayer, Black, Event, Title, Date, Result, Opening, HasComments };
inline constexpr std::array kFacts = {Fact::FirstPlayer, Fact::Black,  Fact::Event,   Fact::Title,
                                      Fact::Date,        Fact::Result, Fact::Opening, Fact::HasComments};

/// For a name, the `name_key` of each of its values, a line each. The date is as written, the result as in PGN, and the
/// opening is its ECCO code. Empty if the record has no such thing.
std::string fact_of(const AnyRecord& record, Fact fact);

/// A text by which values of the fact sort: dates by their first day. Empty if the value is unknown.
std::string sort_key_of(Fact fact, std::string_view value);

FilterVerdict examine_date(std::string_view text, std::span<const DateRange> ranges);

class FactFilter {
 public:
  /// A bit for each thing that holds. A game's marks are those of its facts, joined with `|`.
  using Marks = std::uint64_t;

  /// The filter must outlive this.
  explicit FactFilter(const RecordFilter& filter);

  /// Whether the fact can change the verdict.
  bool needs(Fact fact) const;
  Marks marks(Fact fact, std::string_view value) const;

  FilterVerdict verdict(Marks marks) const;
  /// Whether the side is one of `RecordFilter::players`.
  static bool is_player(Marks marks, Color side) { return (marks & kPlayer << int(side)) != 0; }

 private:
  // These have a bit for each side.
  static constexpr Marks kPlayer = 1 << 0, kNamedForSide = 1 << 2, kWinner = 1 << 4, kLoser = 1 << 6, kWon = 1 << 8,
                         kLost = 1 << 10;
  static constexpr Marks kEvent = 1 << 12, kResult = 1 << 13, kOpening = 1 << 14, kHasComments = 1 << 15;
  static constexpr int kDateShift = 16;  // three bits, for a `FilterVerdict`
  static constexpr int kKeywordShift = 24;

  using Keys = std::vector<std::string>;

  Marks keyword_marks(std::string_view value) const;

  const RecordFilter& filter_;
  Keys players_, winners_, losers_, events_, keywords_;
  ByColor<Keys> sides_;
  Marks required_ = 0;
};

}  // namespace chuhe
