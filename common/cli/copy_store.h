#pragma once

#include <unordered_map>

#include "common/record/entry.h"
#include "common/system/temporary_file.h"

namespace chuhe::cli {

/// Holds games until all copies of each have been seen. Beyond a few megabytes they wait in a temporary file, so memory
/// grows only by a few dozen bytes a game.
class CopyStore {
 public:
  /// A game, and the index of the file that it came from.
  struct Copy {
    std::size_t file = 0;
    RecordEntry entry;  ///< without its faults
  };
  using Id = std::size_t;
  static constexpr Id kNone = 0;

  /// The form in which `add` takes a game. This is the slow part, and needs no store.
  static std::string pack(std::size_t file, const RecordEntry& entry);

  /// Gives the game's id if it is the first with its key, and `kNone` for a later copy.
  Result<Id> add(std::uint64_t key, std::string_view packed);

  /// Once all are added, any number of threads may call these two.
  Result<Copy> get(Id id) const;
  Id next_copy(Id id) const { return slots_[id].next; }

 private:
  /// Where a stored game lies, and its next copy.
  struct Slot {
    std::uint64_t end = 0;  ///< of its bytes, which start where those of the slot before end
    Id next = kNone;
  };

  Result<> spill();

  std::vector<Slot> slots_ = {{}};
  std::unordered_map<std::uint64_t, Id> last_copies_;
  std::optional<TemporaryFile> file_;
  std::uint64_t spilled_ = 0;
  std::string buffer_;  // the bytes after those
};

}  // namespace chuhe::cli
