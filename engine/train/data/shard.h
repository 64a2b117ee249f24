#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/core/files.h"
#include "common/rules/games.h"

// A shard is a file of self-play games that only ever grows, a whole game at a time. docs/training.md gives the format.
namespace chuhe::train {

template <Game G>
struct ScoredMove {
  typename G::Move move;
  std::int16_t score;  ///< of the position before it, for the mover

  bool operator==(const ScoredMove&) const = default;
};

template <Game G>
struct ScoredGame {
  Position<G> start;
  Outcome outcome = Outcome::Ongoing;
  std::vector<ScoredMove<G>> moves;
};

inline constexpr std::string_view kShardExtension = ".shard";

struct ShardSummary {
  std::uint64_t recipe = 0;  ///< a hash of the settings that made it
  std::size_t games = 0;
  std::size_t whole_bytes = 0;  ///< up to the end of the last whole game
  std::vector<Error> damage;    ///< a last game that was cut short is no damage: that is how a kill leaves a shard
};

/// Visits each sound game. The moves are legal.
template <Game G>
Result<ShardSummary> read_shard(const std::string& path, const std::function<void(const ScoredGame<G>&)>& visit);

template <Game G>
class ShardWriter {
 public:
  /// Makes the shard, or goes on after its last whole game. Refuses one that another process is writing, that was made
  /// by another recipe, or that is damaged.
  static Result<ShardWriter> open(const std::string& path, std::uint64_t recipe);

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
