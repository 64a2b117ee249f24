#pragma once

#include "engine/frontend/core/options.h"
#include "engine/search/limits.h"

namespace chuhe::engine {

/// The options that choose the evaluation, the endgame tables and the search techniques.
template <Game G>
class SearchOptions {
 public:
  SearchOptions();
  SearchOptions(const SearchOptions&) = delete;
  SearchOptions& operator=(const SearchOptions&) = delete;

  void declare(Options& options);
  /// Fills in what these options decide.
  void apply(Settings<G>& settings) const;
  /// Counts the changes of evaluation plug-in or endgame tables.
  int files_loaded() const { return files_loaded_; }
  /// Returns and clears the messages for the user, such as which tables were found.
  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

 private:
  void declare_evaluation(Options& options);
  void declare_techniques(Options& options);
  void declare_tables(Options& options);
  void load_plugin(std::string_view path);

  EvaluationSettings evaluation_;
  Driver driver_ = Driver::Pvs;
  Extensions extensions_;
  int files_loaded_ = 0;
  std::shared_ptr<const syzygy::Tablebases> tablebases_;
  bool use_network_ = true;
  bool full_knowledge_ = true;
  std::vector<std::string> notices_;
};

}  // namespace chuhe::engine
