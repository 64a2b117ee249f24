#pragma once

#include <vector>

#include "common/rating/statistics.h"
#include "common/store/database.h"
#include "engine/train/data/selfplay.h"
#include "engine/train/nnue/hyperparameters.h"

namespace chuhe::train {

/// The settings of a generation. They are stored when it starts, so that a resumed run uses the same ones.
struct GenerationSettings {
  std::int64_t seed = 1;
  std::uint32_t masters_hash = 0;  ///< of the games that start positions are taken from
  std::int64_t games = 50'000;
  std::int64_t nodes = kSelfPlayNodes;
  std::int64_t window = 4;  ///< how many generations of games are trained on
  TrainingOptions training;
  std::int64_t match_games = 2000;
  std::int64_t match_nodes = 5000;
  bool on_gpu = false;  ///< whether a GPU plays the games
};

/// One round of self-play, training and gating: a row of the database.
struct Generation {
  std::int64_t number = 0;
  std::int64_t parent = 0;  ///< the generation whose network it starts from; 0 is the first network
  GenerationSettings settings;
  std::int64_t positions = 0;  ///< training positions; 0 until training is done
  double loss_before = 0;      ///< on the held-out positions
  double loss_after = 0;
  rating::Results results;       ///< of the gating match against the parent
  std::optional<bool> promoted;  ///< none until it is finished
};

/// The database of a training loop. docs/training.md has its tables.
class GenerationStore {
 public:
  static Result<GenerationStore> open(const std::string& path, store::Access access);

  /// Stores the game in a new database. Fails if the database is for another game.
  Result<> set_game(std::string_view game);
  /// All generations, numbered from 1. Only the last can be unfinished.
  Result<std::vector<Generation>> load();
  Result<> save(const Generation& generation);

 private:
  explicit GenerationStore(store::Database database) : database_(std::move(database)) {}

  store::Database database_;
};

}  // namespace chuhe::train
