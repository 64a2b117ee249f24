#pragma once

#include <future>
#include <span>
#include <vector>

#include "common/bookmaking/counts.h"
#include "common/core/result.h"

namespace chuhe::book {

/// Room outside memory for what a `CountSorter` cannot hold.
class SpillFile {
 public:
  virtual ~SpillFile() = default;

  virtual Result<> append(std::span<const std::byte> bytes) = 0;
  /// Fills all of `bytes`, or fails.
  virtual Result<> read(std::uint64_t offset, std::span<std::byte> bytes) = 0;
};

/// The resources of a `CountSorter`.
struct SorterOptions {
  std::size_t memory = std::size_t(1) << 30;  ///< bytes
  SpillFile* spill = nullptr;                 ///< without one, everything stays in memory, whatever `memory` says
  bool background = false;                    ///< sorts on a thread of its own
};

/// An external merge sort that adds occurrences up to counts. It sorts runs of a fixed length, spills them once half
/// the memory is used, and merges them at the end.
class CountSorter {
 public:
  explicit CountSorter(const SorterOptions& options);

  Result<> add(std::span<const MoveOccurrence> occurrences, std::uint32_t game);
  /// Gives `sink` the counts. Call it once.
  Result<> finish(const CountSink& sink);

 private:
  /// A sorted sequence, of which a part or all is in memory.
  struct SortedRun {
    std::vector<MoveOccurrence> loaded;
    std::size_t next = 0;
    std::uint64_t first_on_disk = 0;  // counted in occurrences
    std::uint64_t left_on_disk = 0;
  };

  Result<> end_run();
  Result<> keep_sorted_run();
  Result<> refill(SortedRun& run) const;

  SorterOptions options_;
  std::size_t run_length_;
  std::vector<MoveOccurrence> filling_;
  std::future<std::vector<MoveOccurrence>> sorting_;
  std::vector<SortedRun> runs_;
  std::size_t held_ = 0;
  std::uint64_t spilled_ = 0;
};

}  // namespace chuhe::book
