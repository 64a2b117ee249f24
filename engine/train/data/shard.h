#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/core/files.h"
#include "common/rules/games.h"

// A shard is a file of self-play games that only ever grows, a whole game at a time. docs/training.md gives the format.
namespace chuhe::train {

/// A move of self-play, with the search's score.
template <Game G>
struct ScoredMove {
  typename G::Move move;
  std::int16_t score;  ///< of the position before the move, for the side to move

  bool operator==(const ScoredMove&) const = default;
};

/// A self-play game, as a shard stores it.
template <Game G>
struct ScoredGame {
  Position<G> start;
  Outcome outcome = Outcome::Ongoing;  ///< stays so in a line that has scores but no result
  std::vector<ScoredMove<G>> moves;
};

inline constexpr std::string_view kShardExtension = ".shard";

/// What reading a shard found, apart from the games themselves.
struct ShardSummary {
  std::uint64_t settings_hash = 0;  ///< of the settings that made it
  std::size_t games = 0;
  std::size_t whole_bytes = 0;  ///< up to the end of the last whole game
  std::vector<Error> damage;    ///< not a truncated last game, which is normal after a kill
};

/// Visits each undamaged game. Its moves are legal. Fails if the file is not a shard of this game.
template <Game G>
Result<ShardSummary> read_shard(const std::string& path, const std::function<void(const ScoredGame<G>&)>& visit);

/// Appends games to a shard, and holds a lock on it.
template <Game G>
class ShardWriter {
 public:
  /// Creates the shard, or resumes after its last whole game. Refuses one that another process is writing, that was
  /// made with other settings, or that is damaged.
  static Result<ShardWriter> open(const std::string& path, std::uint64_t settings_hash);

  std::size_t games() const { return games_; }
  Result<> append(const ScoredGame<G>& game);

 private:
  ShardWriter(std::string path, FileHandle file) : path_(std::move(path)), file_(std::move(file)) {}
  Result<> write(std::string_view bytes);

  std::string path_;
  FileHandle file_;
  std::size_t games_ = 0;
};

}  // namespace chuhe::train
