#pragma once

#include "common/record/record.h"

// Copies of a game, and how they become one record.
namespace chuhe {

/// A hash that copies share. Games are copies if they have the same start and main line. Entries without moves must
/// also have the same tags and comment.
std::uint64_t copy_key(const AnyRecord& record);

/// The most values that merging keeps of one tag.
inline constexpr int kMostTagValues = 99;

/// Whether `name` is `base`, or holds another value of it, as `Red2` does for `Red`.
bool is_value_of(std::string_view name, std::string_view base);

/// PGN has `?` for a value that is not known, and `-` for a round that does not apply.
bool is_unknown_value(std::string_view name, std::string_view value);

template <class Move>
bool has_comments(const MoveTree<Move>& tree) {
  for (NodeId node = kRoot; node <= NodeId(tree.move_count()); ++node)
    if (tree.is_annotated(node) && !(tree.annotation(node).comment.empty() && tree.annotation(node).preface.empty()))
      return true;
  return false;
}

/// What a merge could not simply add, for the messages.
struct MergeReport {
  bool results_conflict = false;  ///< the copy's result became a tag such as `Result2`
  bool tags_differ = false;       ///< some values became tags such as `Event2`
  bool dropped_tags = false;      ///< past `kMostTagValues`, or the limit of tags
  bool dropped_moves = false;     ///< past `kMaxTreeMoves`
};

/// Adds to `kept` whatever only `copy` has: variations, comments, glyphs, tags and the result. Where both have a value,
/// that of `kept` stays, and the other gets a numbered tag. Merging the same copy again changes nothing.
/// Both must have the same start, and the main line of one must begin with that of the other.
MergeReport merge_copy(AnyRecord& kept, const AnyRecord& copy);

}  // namespace chuhe
