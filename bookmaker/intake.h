#pragma once

#include <unordered_map>

#include "bookmaker/sorter.h"
#include "bookmaker/statistics.h"
#include "common/cli/record_batch.h"

namespace chuhe::bookmaker {

struct IntakeOptions {
  GameKind game = GameKind::Xiangqi;
  Scope scope;
  bool classic = false;  ///< a file's first game only, and a broken one as far as it goes
  bool keep_duplicates = false;
};

/// A set of game prints in 11 to 22 bytes each, about a third of what the standard one takes.
class PrintSet {
 public:
  /// False if it was there already.
  bool insert(std::uint64_t print);

 private:
  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1024);  // 0 is free
  std::size_t size_ = 0;
};

/// Reads games into a sorter, and keeps account of those that it leaves out.
class Intake {
 public:
  /// `statistics` may be null. Its games count as read before.
  Intake(const cli::Inputs& inputs, const cli::BatchOptions& batch, const IntakeOptions& options, Sorter& sorter,
         Statistics* statistics);

  Result<> run();

  std::size_t counted() const { return counted_; }
  std::size_t duplicates() const { return duplicates_ + batch_.tally().duplicate_games; }
  bool has_errors() const { return batch_.tally().errors > 0; }
  std::string summary() const;

 private:
  enum class Reason : std::uint8_t { BrokenMoves, ImpossibleStart, OtherGame };
  struct Rejects {
    std::size_t count = 0;
    std::string first;
  };

  template <Game G>
  cli::Step prepare(std::size_t file, const RecordEntry& entry);
  cli::Step reject(Reason reason, std::size_t file, const RecordEntry& entry, const std::string& message);
  void count(std::uint64_t print, Outcome result, std::span<const Sighting> sightings, const GameFacts* facts);
  /// Gives a counted game the result that it lacked.
  void complete(std::uint32_t number, Outcome result, std::span<const Sighting> sightings);

  const cli::Inputs& inputs_;
  IntakeOptions options_;
  cli::RecordBatch batch_;
  Sorter& sorter_;
  Statistics* statistics_;

  PrintSet prints_;
  std::unordered_map<std::uint64_t, std::uint32_t> without_result_;  // the numbers of such games, by print
  std::int64_t earlier_games_ = 0;
  std::size_t counted_ = 0;
  std::size_t duplicates_ = 0;
  std::size_t empty_ = 0;
  std::size_t later_games_ = 0;
  std::size_t unreadable_files_ = 0;
  Table<Reason, Rejects, 3> rejects_;
};

}  // namespace chuhe::bookmaker
