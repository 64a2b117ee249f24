#pragma once

#include <mutex>

#include "common/collection/database/game_database.h"
#include "common/review/annotate.h"

namespace chuhe::xqftools {

/// Its error says how to make one, if the path names something else.
Result<collection::GameDatabase> open_reference(const std::string& path);

/// Marks where a game leaves the games of a database, on any number of threads.
class TheoryMarker {
 public:
  TheoryMarker(collection::GameDatabase reference, const review::AnnotationStyle& style)
      : reference_(std::move(reference)), style_(style) {}

  /// The first new move gets the glyph of a novelty and a comment with the moves that were played instead. The most
  /// played one becomes a variation. A copy of the game itself does not count, and an earlier mark is replaced.
  /// Gives a remark for the user. It fails only for a fault of the database.
  Result<std::string> mark(AnyRecord& record, Notation notation);

 private:
  template <Game G>
  Result<std::string> mark_game(Record<G>& record, collection::GameNumber own_number, Notation notation);
  template <Game G>
  void add_earlier_game(Record<G>& record, NodeId parent, const Position<G>& pos,
                        const collection::PlayedMove<G>& played);

  std::mutex mutex_;
  collection::GameDatabase reference_;
  const review::AnnotationStyle style_;
};

}  // namespace chuhe::xqftools
