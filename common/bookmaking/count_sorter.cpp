#include "common/bookmaking/count_sorter.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace chuhe::book {
namespace {

constexpr std::size_t kLongestRun = 1 << 19;
constexpr std::size_t kMinReadLength = 64;
constexpr std::size_t kMaxReadLength = 1 << 13;

std::vector<MoveOccurrence> sorted(std::vector<MoveOccurrence> run) {
  std::sort(run.begin(), run.end(), [](const MoveOccurrence& a, const MoveOccurrence& b) { return a.before(b); });
  return run;
}

/// Adds up occurrences that come in order.
class CountAccumulator {
 public:
  explicit CountAccumulator(const CountSink& sink) : sink_(sink) {}

  void add(const MoveOccurrence& occurrence) {
    if (!occurrence.same_move(last_) || occurrence.ply != last_.ply) flush();
    last_ = occurrence;
    std::optional<MoveCount>& count = counts_[occurrence.is_mirrored];
    if (!count)
      count = {occurrence.key,
               occurrence.obk_key,
               occurrence.move,
               occurrence.ply,
               Color(occurrence.mover),
               occurrence.symmetric != 0,
               orientation_of(occurrence.is_mirrored != 0)};
    const auto result = MoverResult(occurrence.result);
    count->games[result] += occurrence.game == kRetracted ? -1 : 1;
    count->example[result] = std::max<std::int64_t>(count->example[result], occurrence.game);
  }
  void flush() {
    for (std::optional<MoveCount>& count : counts_) {
      if (count) sink_(*count);
      count.reset();
    }
  }

 private:
  const CountSink& sink_;
  MoveOccurrence last_;
  std::array<std::optional<MoveCount>, 2> counts_;  // canonical, and mirrored
};

}  // namespace

CountSorter::CountSorter(const SorterOptions& options)
    : options_(options),
      run_length_(std::clamp(options_.memory / 16 / sizeof(MoveOccurrence), kMinReadLength, kLongestRun)) {}

Result<> CountSorter::add(std::span<const MoveOccurrence> occurrences, std::uint32_t game) {
  for (const MoveOccurrence& occurrence : occurrences) {
    if (filling_.empty()) filling_.reserve(run_length_);
    filling_.emplace_back(occurrence).game = game;
    if (filling_.size() < run_length_) continue;
    if (Result<> ended = end_run(); !ended) return ended;
  }
  return {};
}

Result<> CountSorter::end_run() {
  Result<> kept = keep_sorted_run();
  sorting_ =
      std::async(options_.background ? std::launch::async : std::launch::deferred, sorted, std::exchange(filling_, {}));
  return kept;
}

Result<> CountSorter::keep_sorted_run() {
  if (!sorting_.valid()) return {};
  std::vector<MoveOccurrence> run = sorting_.get();
  if (run.empty()) return {};
  if (!options_.spill || (held_ + run.size()) * sizeof(MoveOccurrence) <= options_.memory / 2) {
    held_ += run.size();
    runs_.push_back({std::move(run)});
    return {};
  }
  runs_.push_back({.first_on_disk = spilled_, .left_on_disk = run.size()});
  spilled_ += run.size();
  return options_.spill->append(std::as_bytes(std::span(run)));
}

/// Loads the next part of a run. At its end, nothing is loaded.
Result<> CountSorter::refill(SortedRun& run) const {
  const std::size_t share =
      std::clamp(options_.memory / 8 / sizeof(MoveOccurrence) / runs_.size(), kMinReadLength, kMaxReadLength);
  run.next = 0;
  run.loaded.resize(std::min<std::uint64_t>(share, run.left_on_disk));
  if (run.loaded.empty()) return {};
  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(run.loaded));
  if (Result<> read = options_.spill->read(run.first_on_disk * sizeof(MoveOccurrence), bytes); !read) return read;
  run.first_on_disk += run.loaded.size();
  run.left_on_disk -= run.loaded.size();
  return {};
}

Result<> CountSorter::finish(const CountSink& sink) {
  if (Result<> kept = end_run().and_then([&] { return keep_sorted_run(); }); !kept) return kept;
  /// The next occurrence of a run.
  struct Head {
    MoveOccurrence occurrence;
    SortedRun* run;
  };
  const auto later = [](const Head& a, const Head& b) { return b.occurrence.before(a.occurrence); };
  std::vector<Head> heap;
  const auto advance = [&](SortedRun& run) -> Result<> {
    if (run.next == run.loaded.size())
      if (Result<> filled = refill(run); !filled || run.loaded.empty()) return filled;
    heap.push_back({run.loaded[run.next++], &run});
    std::push_heap(heap.begin(), heap.end(), later);
    return {};
  };
  for (SortedRun& run : runs_)
    if (Result<> advanced = advance(run); !advanced) return advanced;

  CountAccumulator accumulator(sink);
  while (!heap.empty()) {
    std::pop_heap(heap.begin(), heap.end(), later);
    const Head head = heap.back();
    heap.pop_back();
    accumulator.add(head.occurrence);
    if (Result<> advanced = advance(*head.run); !advanced) return advanced;
  }
  accumulator.flush();
  runs_.clear();
  return {};
}

}  // namespace chuhe::book
