#include "bookmaker/sorter.h"

#include <algorithm>

namespace chuhe::bookmaker {
namespace {

constexpr std::size_t kLongestRun = 1 << 19;
constexpr std::size_t kLeastRead = 64;
constexpr std::size_t kMostRead = 1 << 13;

std::vector<Sighting> sorted(std::vector<Sighting> run) {
  std::sort(run.begin(), run.end(), [](const Sighting& a, const Sighting& b) { return a.before(b); });
  return run;
}

/// Adds up sightings that come in order.
class Adder {
 public:
  explicit Adder(const CountSink& sink) : sink_(sink) {}

  void add(const Sighting& seen) {
    if (!seen.same_move(last_) || seen.ply != last_.ply) flush();
    last_ = seen;
    std::optional<Count>& count = counts_[seen.turned];
    if (!count)
      count = {seen.key,
               seen.obk_key,
               seen.move,
               seen.ply,
               Color(seen.mover),
               seen.symmetric != 0,
               orientation_of(seen.turned != 0)};
    const auto fate = Fate(seen.fate);
    count->games[fate] += seen.game == kTakenBack ? -1 : 1;
    count->example[fate] = std::max<std::int64_t>(count->example[fate], seen.game);
  }
  void flush() {
    for (std::optional<Count>& count : counts_) {
      if (count) sink_(*count);
      count.reset();
    }
  }

 private:
  const CountSink& sink_;
  Sighting last_;
  std::array<std::optional<Count>, 2> counts_;  // as filed, and turned
};

}  // namespace

Sorter::Sorter(SorterOptions options)
    : options_(std::move(options)),
      run_length_(std::clamp(options_.memory / 16 / sizeof(Sighting), kLeastRead, kLongestRun)) {}

Result<> Sorter::add(std::span<const Sighting> sightings, std::uint32_t game) {
  for (const Sighting& seen : sightings) {
    if (filling_.empty()) filling_.reserve(run_length_);
    filling_.emplace_back(seen).game = game;
    if (filling_.size() < run_length_) continue;
    if (Result<> ended = end_run(); !ended) return ended;
  }
  return {};
}

Result<> Sorter::end_run() {
  Result<> kept = keep_sorted_run();
  sorting_ =
      std::async(options_.background ? std::launch::async : std::launch::deferred, sorted, std::exchange(filling_, {}));
  return kept;
}

Result<> Sorter::keep_sorted_run() {
  if (!sorting_.valid()) return {};
  std::vector<Sighting> run = sorting_.get();
  if (run.empty()) return {};
  if ((held_ + run.size()) * sizeof(Sighting) <= options_.memory / 2) {
    held_ += run.size();
    runs_.push_back({std::move(run)});
    return {};
  }
  if (!file_) {
    Result<TemporaryFile> file = TemporaryFile::create(options_.folder);
    if (!file) return fail(file.error());
    file_.emplace(std::move(*file)).drop_name();
  }
  runs_.push_back({.first_on_disk = spilled_, .left_on_disk = run.size()});
  spilled_ += run.size();
  return file_->append(std::as_bytes(std::span(run)));
}

/// Leaves the run empty at its end.
Result<> Sorter::refill(Run& run) const {
  const std::size_t share = std::clamp(options_.memory / 8 / sizeof(Sighting) / runs_.size(), kLeastRead, kMostRead);
  run.next = 0;
  run.loaded.resize(std::min<std::uint64_t>(share, run.left_on_disk));
  if (run.loaded.empty()) return {};
  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(run.loaded));
  const Result<std::size_t> count = file_->read(run.first_on_disk * sizeof(Sighting), bytes);
  if (!count) return fail(count.error());
  if (*count != bytes.size()) return fail("{}: the temporary file was cut short", file_->path());
  run.first_on_disk += run.loaded.size();
  run.left_on_disk -= run.loaded.size();
  return {};
}

Result<> Sorter::finish(const CountSink& sink) {
  if (Result<> kept = end_run().and_then([&] { return keep_sorted_run(); }); !kept) return kept;
  struct Head {
    Sighting seen;
    Run* run;
  };
  const auto later = [](const Head& a, const Head& b) { return b.seen.before(a.seen); };
  std::vector<Head> heap;
  const auto advance = [&](Run& run) -> Result<> {
    if (run.next == run.loaded.size())
      if (Result<> filled = refill(run); !filled || run.loaded.empty()) return filled;
    heap.push_back({run.loaded[run.next++], &run});
    std::push_heap(heap.begin(), heap.end(), later);
    return {};
  };
  for (Run& run : runs_)
    if (Result<> advanced = advance(run); !advanced) return advanced;

  Adder adder(sink);
  while (!heap.empty()) {
    std::pop_heap(heap.begin(), heap.end(), later);
    const Head head = heap.back();
    heap.pop_back();
    adder.add(head.seen);
    if (Result<> advanced = advance(*head.run); !advanced) return advanced;
  }
  adder.flush();
  runs_.clear();
  return {};
}

}  // namespace chuhe::bookmaker
