#pragma once

#include "league/suite/make_suite.h"
#include "league/suite/suite.h"

// ElephantEye's UCCITEST and MAKETEST.
namespace chuhe::league {

/// Reads UCCITEST.INI, and prints a note for each key that is ignored. The job writes UCCITEST's table.
Result<SuiteJob> read_uccitest_ini(const std::string& path);
/// Reads MAKETEST.INI, and prints a note for each key that is ignored. The job writes `kEleeyeSuiteFormat`.
Result<MakeSuiteJob> read_maketest_ini(const std::string& path);

/// ElephantEye's test file: a comment for each game, then a move and a FEN on each line.
extern const SuiteFormat kEleeyeSuiteFormat;

}  // namespace chuhe::league
