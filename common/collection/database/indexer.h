#pragma once

#include <memory>
#include <set>

#include "common/collection/database/copies.h"
#include "common/record/merge.h"

namespace chuhe::collection {

/// What became of a game that was added.
struct IndexedGame {
  GameNumber number = 0;
  bool is_new = true;
  // The rest is about a copy.
  bool is_mirrored = false;
  bool has_other_length = false;
  bool changed = false;  ///< whether it added anything to the stored game
  MergeReport merge;
  Outcome stored_result = Outcome::Ongoing;
};

/// A game with the work done that needs no database, which any thread may do.
struct IndexableGame {
  explicit IndexableGame(AnyRecord game);

  AnyRecord record;
  GameLine line;
  std::string packed;
};

/// Adds games to a database, and merges copies. All that it does is one transaction: nothing is kept before `commit`.
class Indexer {
 public:
  /// Makes the database if there is none. It waits some seconds for another writer, and then fails.
  static Result<std::unique_ptr<Indexer>> open(const std::string& path);
  Indexer(store::Database database, GameNumber size);

  Result<IndexedGame> add(const AnyRecord& record, std::string_view file) { return add(IndexableGame(record), file); }
  Result<IndexedGame> add(const IndexableGame& game, std::string_view file);
  GameNumber size() const { return size_; }

  /// Brings the index up to date, and calls `progress(done, total)` before each part of that.
  Result<> commit(const std::function<void(std::size_t, std::size_t)>& progress = {}, unsigned threads = 1);

 private:
  IndexedGame merge(StoredCopy stored, const AnyRecord& record);
  void add_line(const GameLine& line, GameNumber number);

  store::Database database_;
  CopyFinder copies_;
  store::Statement insert_game_;
  store::Statement update_game_;
  store::Statement insert_line_;
  GameNumber size_;
  std::set<GameNumber> changed_segments_;
};

}  // namespace chuhe::collection
