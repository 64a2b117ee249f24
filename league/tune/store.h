#pragma once

#include "common/core/files.h"
#include "common/store/database.h"
#include "league/tune/spsa.h"

namespace chuhe::league {

/// The database of a tuning run. docs/tuning.md has its tables.
class TuningStore {
 public:
  /// Creates it, or opens it to continue. Fails if `recipe`, the text of the settings, differs from the stored one.
  static Result<TuningStore> open(const std::string& path, std::string_view recipe, std::vector<TunedOption> options,
                                  std::int64_t pairs);

  std::vector<TunedOption>& options() { return options_; }
  bool has_pair(std::int64_t pair) const { return played_[pair]; }
  std::int64_t pairs_played() const;
  bool engine_has_changed() const { return engine_has_changed_; }
  /// Stores a pair together with the options as they are now.
  Result<> add(std::int64_t pair, int lead);

 private:
  TuningStore(FileHandle lock, store::Database database) : lock_(std::move(lock)), database_(std::move(database)) {}

  FileHandle lock_;  // closed last, since closing any descriptor of a file drops SQLite's locks on it
  store::Database database_;
  std::vector<TunedOption> options_;
  std::vector<bool> played_;
  bool engine_has_changed_ = false;
};

}  // namespace chuhe::league
