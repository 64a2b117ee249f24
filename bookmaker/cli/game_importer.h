#pragma once

#include "bookmaker/formats/statistics_database.h"
#include "common/bookmaking/game_counter.h"
#include "common/cli/record_batch.h"

namespace chuhe::bookmaker {

/// Which games are counted, and which of their moves.
struct ImportOptions {
  GameKind game = GameKind::Xiangqi;
  book::CountingScope scope;
  bool classic = false;  ///< reads only a file's first game, and a broken game up to its error
  bool keep_duplicates = false;
};

/// Reads the games of files into a counter, and keeps account of those that it leaves out.
class GameImporter {
 public:
  /// `statistics` may be null. A game that it holds already is a duplicate.
  GameImporter(const cli::Inputs& inputs, const cli::BatchOptions& batch, const ImportOptions& options,
               book::GameCounter& counter, StatisticsDatabase* statistics);

  Result<> run();

  std::size_t counted() const { return counted_; }
  std::size_t duplicates() const { return duplicates_ + batch_.counts().duplicate_games; }
  bool has_errors() const { return batch_.counts().errors > 0; }
  std::string summary() const;

 private:
  /// Why a game is rejected.
  enum class Reason : std::uint8_t { BrokenMoves, ImpossibleStart, OtherGame };
  /// Where a game stands in the input.
  struct GameSource {
    std::size_t file = 0;
    std::size_t index = 0;  ///< among the file's games, from 1
    FilePlace place;
  };
  /// How many games were left out for one reason, and where the first stands.
  struct GamesLeftOut {
    std::size_t count = 0;
    std::string first;
  };

  template <Game G>
  cli::Step prepare(std::size_t file, const RecordEntry& entry);
  cli::Step reject(Reason reason, std::size_t file, const RecordEntry& entry, const std::string& message);
  void count(const book::CountableGame& game, const GameSummary* facts, const GameSource& source);
  void report_conflict(Outcome counted, Outcome other, const GameSource& source);
  void report(Severity severity, const GameSource& source, const std::string& message);
  void note(GamesLeftOut& games, const GameSource& source) const;

  const cli::Inputs& inputs_;
  ImportOptions options_;
  cli::RecordBatch batch_;
  book::GameCounter& counter_;
  StatisticsDatabase* statistics_;

  std::size_t counted_ = 0;
  std::size_t duplicates_ = 0;
  std::size_t empty_ = 0;
  std::size_t later_games_ = 0;
  std::size_t unreadable_files_ = 0;
  Table<Reason, GamesLeftOut, 3> rejects_;
  GamesLeftOut conflicts_;
};

}  // namespace chuhe::bookmaker
