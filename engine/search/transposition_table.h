#pragma once

#include <bit>
#include <optional>

#include "common/rules/types.h"
#include "engine/search/hash_memory.h"
#include "engine/search/memory_access.h"
#include "engine/search/score.h"

namespace chuhe::engine {

/// A TT entry: what a search found out about a position. A decisive score counts from that position, not from the root.
struct TtEntry {
  std::uint16_t move = 0;
  std::int16_t score = kNoScore;
  std::int16_t static_eval = kNoScore;  ///< before correction
  std::uint8_t depth = 0;
  Bound bound : 2 = Bound::None;
  bool tt_pv : 1 = false;
  std::uint8_t age : 5 = 0;  ///< set by the table; 0 marks an empty slot

  /// The score as seen from the root, for a node at this ply. The inverse of `score_to_tt`.
  Score score_at(int ply) const {
    if (bound == Bound::None) return kNoScore;
    return is_win(score) ? score - ply : is_loss(score) ? score + ply : score;
  }
  static std::int16_t score_to_tt(Score score, int ply) {
    return std::int16_t(is_win(score) ? score + ply : is_loss(score) ? score - ply : score);
  }
};

/// The transposition table (TT), shared by all threads without locks. An entry is one atomic word. Its check, the part
/// of the key that is kept, is mixed with that word, so a check and an entry from two writes do not pass for a hit.
class TranspositionTable {
 public:
  static constexpr std::size_t kDefaultMegabytes = 16;

  TranspositionTable();

  /// Empties it. If the memory cannot be had, it stays as it was.
  Result<> resize(std::size_t megabytes);
  /// Empties it, and takes all its pages from the system now, rather than on the clock.
  void prefault();
  void clear();
  std::size_t megabytes() const { return buckets_.size() * sizeof(Bucket) >> 20; }
  /// Makes the present entries older. Only after this call may several threads write.
  void new_search(std::size_t threads) {
    age_ = age_ % kAges + 1;
    if (threads > 1) buckets_.assume_all_written();
  }
  /// The share of the slots that this search has written, in thousandths.
  int hashfull() const;

  [[gnu::always_inline]] void prefetch(Key key) const { __builtin_prefetch(&bucket(key)); }
  [[gnu::always_inline]] void preload(Key key) const { engine::preload(&bucket(key)); }

  /// Sets `entry` on a hit. The search uses this form, since GCC passes an optional through memory.
  bool probe(Key key, TtEntry& entry) const {
    const Bucket& home = bucket(key);
    const std::uint64_t checks = home.checks.load();
    for (int slot = 0; slot < kSlots; ++slot)
      if (const std::uint64_t word = home.entries[slot].load(); holds(checks, slot, key, word)) {
        entry = std::bit_cast<TtEntry>(word);
        return true;
      }
    return false;
  }
  std::optional<TtEntry> probe(Key key) const {
    TtEntry entry;
    return probe(key, entry) ? std::optional(entry) : std::nullopt;
  }

  void store(Key key, TtEntry entry) {
    Bucket& home = bucket(key);
    const std::uint64_t checks = home.checks.load();
    if (checks == 0) buckets_.note_write(home);
    int victim = 0;
    int lowest_priority = 1 << 30;
    for (int slot = 0; slot < kSlots; ++slot) {
      const std::uint64_t word = home.entries[slot].load();
      const auto old = std::bit_cast<TtEntry>(word);
      if (holds(checks, slot, key, word)) {
        entry = merged(old, entry);
        victim = slot;
        break;
      }
      // The shallowest and oldest entry is replaced.
      const int priority = word == 0 ? -1000 : old.depth - 4 * ((kAges + age_ - old.age) % kAges);
      if (priority < lowest_priority) {
        lowest_priority = priority;
        victim = slot;
      }
    }
    entry.age = age_;
    const auto word = std::bit_cast<std::uint64_t>(entry);
    const int shift = victim * kCheckBits;
    home.entries[victim].store(word);
    home.checks.store((checks & ~(kCheckMask << shift)) | check(key, word) << shift);
  }

 private:
  static constexpr int kSlots = 3;
  static constexpr int kAges = 31;
  static constexpr int kCheckBits = 21;
  static constexpr std::uint64_t kCheckMask = (1 << kCheckBits) - 1;

  /// The entries that a key may be in. `checks` has kCheckBits for each.
  struct alignas(32) Bucket {
    Relaxed<std::uint64_t> checks;
    Relaxed<std::uint64_t> entries[kSlots];
  };

  /// The key's high bits choose the bucket, and its low bits make the check.
  Bucket& bucket(Key key) const {
    const std::size_t count = buckets_.size();
    // The same product, where 128 bits would cost a call.
    if constexpr (sizeof count == 4) return buckets_[((key >> 32) * count + ((key & 0xFFFFFFFF) * count >> 32)) >> 32];
    return buckets_[static_cast<unsigned __int128>(key) * count >> 64];
  }
  static std::uint64_t check(Key key, std::uint64_t word) {
    return (key ^ word * 0x9E3779B97F4A7C15 >> 43) & kCheckMask;
  }
  static bool holds(std::uint64_t checks, int slot, Key key, std::uint64_t word) {
    return (checks >> slot * kCheckBits & kCheckMask) == check(key, word) && word != 0;
  }

  /// The replacement rule for one position. The old score stays if it is from this search and much deeper, unless the
  /// fresh one is exact. The old move stays if there is no fresh one.
  TtEntry merged(TtEntry old, TtEntry fresh) const {
    const bool outdated =
        fresh.bound == Bound::Exact || old.age != age_ || fresh.depth + 3 + 2 * fresh.tt_pv >= old.depth;
    TtEntry kept = outdated && fresh.bound != Bound::None ? fresh : old;
    kept.move = fresh.move != 0 ? fresh.move : old.move;
    return kept;
  }

  HashMemory<Bucket> buckets_;
  int age_ = 1;
};

/// The key under which a position is stored. A score depends on the nearness of the move limit, so positions that
/// differ much in it are kept apart, and close to the limit all are.
constexpr Key tt_key_for(Key position, int counted_plies, int limit) {
  const int left = limit - counted_plies;
  if ((counted_plies < 24 && left > 64) || left > 1000) return position;
  return position ^ mix_bits(Key(left < 16 ? left : 16 + left / 8) + 1000);
}

/// Whether the move limit may come before a stored mate, which may have been found with more plies left.
constexpr bool mate_exceeds_move_limit(const TtEntry& entry, int plies_left) {
  return is_mate(entry.score) && plies_to_end(entry.score) >= plies_left;
}

}  // namespace chuhe::engine
