#pragma once

#include <future>
#include <optional>
#include <vector>

#include "bookmaker/counts.h"
#include "common/system/temporary_file.h"

namespace chuhe::bookmaker {

struct SorterOptions {
  std::size_t memory = std::size_t(1) << 30;  ///< bytes
  std::string folder;                         ///< for what does not fit; empty for the usual one
  bool background = false;                    ///< sorts on a thread of its own
};

/// Adds up any number of sightings in bounded memory. They are sorted in runs of a fixed length, which go to disk once
/// half the memory is used, and the runs are merged.
class Sorter {
 public:
  explicit Sorter(SorterOptions options);

  Result<> add(std::span<const Sighting> sightings, std::uint32_t game);
  /// Hands over the counts, once.
  Result<> finish(const CountSink& sink);

  std::uint64_t bytes_spilled() const { return spilled_ * sizeof(Sighting); }

 private:
  struct Run {
    std::vector<Sighting> loaded;
    std::size_t next = 0;
    std::uint64_t first_on_disk = 0;  // counted in sightings
    std::uint64_t left_on_disk = 0;
  };

  Result<> end_run();
  Result<> keep_sorted_run();
  Result<> refill(Run& run) const;

  SorterOptions options_;
  std::size_t run_length_;
  std::vector<Sighting> filling_;
  std::future<std::vector<Sighting>> sorting_;
  std::vector<Run> runs_;
  std::size_t held_ = 0;
  std::uint64_t spilled_ = 0;
  std::optional<TemporaryFile> file_;
};

}  // namespace chuhe::bookmaker
