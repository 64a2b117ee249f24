#pragma once

#include "league/event/settings.h"
#include "league/game/engine_log.h"

// Scores one engine on a file of test positions.
namespace chuhe::league {

/// What an engine did in one test position.
struct SuiteRow {
  std::int64_t number = 0;  ///< from 1
  std::string expected;
  std::string played;
  std::string_view verdict;  ///< Hit, Miss, or - if the position has no answer
  std::string score;
  int depth = 0;
  std::int64_t nodes = 0;
  std::string fen;
  std::string id;
};

/// The sums over a suite's rows.
struct SuiteTotals {
  std::int64_t positions = 0;
  std::int64_t with_answer = 0;
  std::int64_t hits = 0;
  std::int64_t nodes = 0;
  Duration time{};
};

/// The layout of a suite's results. Each function returns whole lines.
class SuiteTable {
 public:
  virtual ~SuiteTable() = default;

  virtual std::string head() const;
  virtual std::string row(const SuiteRow& row) const;
  virtual std::string foot(const SuiteTotals& totals) const;
};

/// Which engine is tested on which file, and how the results are written.
struct SuiteJob {
  std::string path;
  std::string output = "-";
  Player player;
  bool resets = true;  ///< start a new game for each position
  std::shared_ptr<const SuiteTable> table = std::make_shared<SuiteTable>();
};

/// Writes the results, and returns the exit status. `engine_log` may be null.
Result<int> run_suite(SuiteJob& job, GameKind game, EngineLog* engine_log);

}  // namespace chuhe::league
