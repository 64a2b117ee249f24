#pragma once

#include <unordered_map>

#include "common/bookmaking/count_sorter.h"
#include "common/bookmaking/countable_game.h"

namespace chuhe::book {

/// The result of each game seen, by the game's hash. It takes 12 to 24 bytes a game, far less than `unordered_map`.
class ResultsByHash {
 public:
  /// The game's stored result, and whether the game is new. A new one gets `result`. The next call ends the reference.
  std::pair<Outcome&, bool> try_emplace(std::uint64_t hash, Outcome result);

 private:
  static constexpr std::size_t kInitialSlots = 1024;

  std::vector<std::uint64_t> hashes_ = std::vector<std::uint64_t>(kInitialSlots);  // 0 is a free slot
  std::vector<Outcome> results_ = std::vector<Outcome>(kInitialSlots);
  std::size_t size_ = 0;
};

/// What `GameCounter::add` did with a game.
struct AddedGame {
  /// Whether the game was new, and if not, what its result did.
  enum class Status : std::uint8_t {
    Counted,
    Duplicate,
    SuppliedResult,     ///< a duplicate, which gave the counted copy the result that it lacked
    ConflictingResult,  ///< a duplicate whose result differs from the counted one
  };

  Status status = Status::Counted;
  std::uint32_t number = 0;           ///< from 1, of the game that was counted or got its result; otherwise 0
  Outcome result = Outcome::Ongoing;  ///< the one that counts
};

/// Counts the moves of games. Copies of a game count once, with the first result that any of them has.
class GameCounter {
 public:
  explicit GameCounter(const SorterOptions& options = {}, bool keep_duplicates = false)
      : sorter_(options), keep_duplicates_(keep_duplicates) {}

  /// Notes a game that an earlier run has counted, so that its copies are duplicates.
  void remember(std::uint32_t number, std::uint64_t hash, Outcome result);
  /// Fails if the spill file does, or if there are too many games to number.
  Result<AddedGame> add(const CountableGame& game);
  /// Gives `sink` the counts of the added games. Call it once.
  Result<> finish(const CountSink& sink) { return sorter_.finish(sink); }

 private:
  Result<AddedGame> add_duplicate(const CountableGame& copy, Outcome& counted_result);
  Result<> recount_with_result(const CountableGame& game, std::uint32_t number);

  CountSorter sorter_;
  bool keep_duplicates_;
  ResultsByHash results_;
  std::unordered_map<std::uint64_t, std::uint32_t> without_result_;  // the numbers of such games, by hash
  std::uint32_t last_number_ = 0;
};

}  // namespace chuhe::book
