#pragma once

#include <vector>

#include "common/rating/statistics.h"
#include "common/store/database.h"

namespace chuhe::train {

/// What a generation is begun with, and keeps until it is finished.
struct Recipe {
  std::int64_t seed = 1;
  std::uint32_t masters = 0;  ///< a hash of the games that it starts from
  std::int64_t games = 50'000;
  std::int64_t nodes = 2000;
  std::int64_t window = 4;  ///< the generations whose games are trained on
  std::int64_t epochs = 3;
  std::int64_t batch = 4096;
  double rate = 0.0005;
  double decay = 0.05;
  double result_share = 0.15;
  std::int64_t match_games = 2000;
  std::int64_t match_nodes = 5000;
};

struct Generation {
  std::int64_t number = 0;
  std::int64_t parent = 0;  ///< whose network played and was trained; 0 is the first network
  Recipe recipe;
  std::int64_t positions = 0;  ///< that were trained on; 0 until then
  double loss_before = 0;      ///< held out
  double loss_after = 0;
  rating::Results results;       ///< against the parent
  std::optional<bool> promoted;  ///< none until it is finished
};

/// The record of a training loop. docs/training.md has its tables.
class GenerationStore {
 public:
  static Result<GenerationStore> open(const std::string& path, store::Access access);

  /// States the game in a new database, and refuses another.
  Result<> claim(std::string_view game);
  /// Numbered from 1, and only the last can be unfinished.
  Result<std::vector<Generation>> load();
  Result<> save(const Generation& generation);

 private:
  explicit GenerationStore(store::Database database) : database_(std::move(database)) {}

  store::Database database_;
};

}  // namespace chuhe::train
