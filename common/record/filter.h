#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/record/date.h"
#include "common/record/filters/board.h"
#include "common/record/record.h"

// Choosing among records.
namespace chuhe {

/// The ECCO codes from `first` to `last`, both included.
struct EccoRange {
  std::string first;
  std::string last;
};

/// Reads a list with commas. An item is a code (`C45`), a prefix (`C`, `C4`), a range of those (`B20-C49`), or a part
/// of an opening's name (屏风马).
Result<std::vector<EccoRange>> parse_ecco_ranges(std::string_view text);

/// The numbers of games from `first` to `last`, both included.
struct NumberRange {
  std::size_t first = 1;
  std::size_t last = SIZE_MAX;
};

/// Reads a list with commas, such as `3,10-20,100-`.
Result<std::vector<NumberRange>> parse_number_ranges(std::string_view text);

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

/// Counts the games that only their date kept out.
class UndatedGames {
 public:
  void add(FilterVerdict verdict, std::string_view date);

  /// How many there are with one verdict, and the date of the first.
  struct Group {
    std::size_t count = 0;
    std::string example;
  };
  const std::map<FilterVerdict, Group>& groups() const { return groups_; }

 private:
  std::map<FilterVerdict, Group> groups_;
};

inline constexpr int kNoPly = -1;

/// Whether a record passes a filter, and if so, how.
struct FilterMatch {
  FilterVerdict verdict = FilterVerdict::Accepted;
  ByColor<bool> is_player{};  ///< which sides are among `RecordFilter::players`
  int ply = kNoPly;           ///< by which every condition on the board and the comments has been met
};

inline constexpr std::size_t kMostKeywords = 32;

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
  std::vector<std::string> winners;
  std::vector<std::string> losers;
  std::vector<std::string> events;
  /// Unlike the other lists, each of these must be found: in a player's name, the event or the title.
  std::vector<std::string> keywords;
  /// Parts of a comment, in any variation. They are compared as names are.
  std::vector<std::string> comments;
  /// The game's number in its file or database.
  std::vector<NumberRange> numbers;
  /// Some position of the main line must have it.
  std::vector<MaterialPattern> materials;
  std::vector<AnyPlacement> placements;

  /// Whether no condition is set.
  bool empty() const;
  bool accepts_number(std::size_t number) const;

  FilterMatch match(const AnyRecord& record, std::size_t number = 1) const;
  FilterVerdict examine(const AnyRecord& record) const { return match(record).verdict; }
  bool accepts(const AnyRecord& record) const { return examine(record) == FilterVerdict::Accepted; }
};

/// A hash of the start position and the main line, which is what makes two records the same game.
std::uint64_t fingerprint(const AnyRecord& record);

}  // namespace chuhe
