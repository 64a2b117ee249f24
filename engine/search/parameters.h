#pragma once

#ifdef CHUHE_TUNABLE
#include <vector>
#endif

// The search's tunable constants, each with the range in which it makes sense. In a tunable build they are variables,
// which the engine offers as options.
namespace chuhe::engine::parameters {

struct Parameter {
  const char* name;
  int value;
  int least;
  int most;

  consteval Parameter(const char* identifier, int chosen, int low, int high)
      : name(identifier + 1), value(chosen), least(low), most(high) {
    if (chosen < low || chosen > high) throw "a parameter lies outside its range";
  }
  constexpr operator int() const { return value; }
};

#ifdef CHUHE_TUNABLE
inline std::vector<Parameter*>& all() {
  static std::vector<Parameter*> listed;
  return listed;
}
#define CHUHE_PARAMETER(name, ...)                     \
  inline constinit Parameter name{#name, __VA_ARGS__}; \
  inline const Parameter* const name##Listed = all().emplace_back(&name)
#else
#define CHUHE_PARAMETER(name, ...) inline constexpr Parameter name(#name, __VA_ARGS__)
#endif

// Margins are in centipawns, and mostly per ply of depth.
CHUHE_PARAMETER(kAspirationWindow, 14, 5, 50);
CHUHE_PARAMETER(kFirstTestStep, 4, 1, 30);  // of MTD(f)
CHUHE_PARAMETER(kReverseFutilityDepth, 9, 4, 14);
CHUHE_PARAMETER(kReverseFutilityMargin, 63, 30, 160);
CHUHE_PARAMETER(kImprovingRelief, 61, 0, 140);
CHUHE_PARAMETER(kRazorDepth, 4, 1, 7);
CHUHE_PARAMETER(kRazorMargin, 324, 120, 600);
CHUHE_PARAMETER(kNullMoveMargin, 9, 0, 100);
CHUHE_PARAMETER(kNullMoveReduction, 4, 2, 6);
CHUHE_PARAMETER(kNullMoveDepthDivisor, 3, 2, 6);
CHUHE_PARAMETER(kNullMoveScoreDivisor, 181, 80, 400);
CHUHE_PARAMETER(kNullMoveVerificationDepth, 14, 8, 20);
CHUHE_PARAMETER(kProbCutDepth, 5, 4, 8);
CHUHE_PARAMETER(kProbCutMargin, 213, 100, 350);
CHUHE_PARAMETER(kInternalReductionDepth, 3, 2, 8);

CHUHE_PARAMETER(kLateMoveBase, 7, 1, 10);
CHUHE_PARAMETER(kLateMoveFactor, 18, 6, 32);  // in sixteenths, per squared ply
CHUHE_PARAMETER(kFutilityDepth, 8, 3, 12);
CHUHE_PARAMETER(kFutilityBase, 139, 30, 300);
CHUHE_PARAMETER(kFutilityMargin, 81, 40, 200);
CHUHE_PARAMETER(kHistoryPruningDepth, 4, 2, 8);
CHUHE_PARAMETER(kHistoryPruningMargin, 1992, 800, 6000);
CHUHE_PARAMETER(kQuietExchangeMargin, 27, 8, 70);  // per squared ply
CHUHE_PARAMETER(kCaptureExchangeMargin, 227, 50, 280);
CHUHE_PARAMETER(kCaptureFutilityDepth, 5, 0, 9);
CHUHE_PARAMETER(kCaptureFutilityMargin, 129, 50, 300);
CHUHE_PARAMETER(kDeltaMargin, 193, 60, 400);
CHUHE_PARAMETER(kPluginWindowSlack, 100, 0, 300);  // leaves room for the correction of its score

CHUHE_PARAMETER(kSingularDepth, 6, 4, 10);
CHUHE_PARAMETER(kSingularMargin, 19, 8, 48);  // in sixteenths
CHUHE_PARAMETER(kDoubleExtensionMargin, 25, 4, 60);
CHUHE_PARAMETER(kTripleExtensionMargin, 106, 40, 300);
CHUHE_PARAMETER(kDoubleExtensionsPerLine, 8, 2, 14);
CHUHE_PARAMETER(kCheckExtensionDepth, 10, 1, 16);
CHUHE_PARAMETER(kDeeperSearchMargin, 54, 15, 120);

// Reductions are in 1024ths of a ply.
CHUHE_PARAMETER(kReductionBase, 771, 0, 1500);
CHUHE_PARAMETER(kReductionFactor, 385, 250, 650);  // times ln(depth) ln(move number)
CHUHE_PARAMETER(kReductionOffPv, 1034, 0, 2048);
CHUHE_PARAMETER(kReductionAtCutNode, 1704, 0, 3072);
CHUHE_PARAMETER(kReductionNotImproving, 892, 0, 2048);
CHUHE_PARAMETER(kReductionForTableCapture, 579, 0, 2048);
CHUHE_PARAMETER(kReductionAfterCutoffs, 485, 0, 2048);
CHUHE_PARAMETER(kReliefForCheck, 872, 0, 2048);
CHUHE_PARAMETER(kReliefForRefutation, 948, 0, 2048);
CHUHE_PARAMETER(kReliefForCapture, 1047, 0, 2048);
CHUHE_PARAMETER(kReliefForCorrection, 5, 0, 24);  // per centipawn
CHUHE_PARAMETER(kReliefHistoryDivisor, 7, 3, 20);
CHUHE_PARAMETER(kHindsightReduction, 3, 1, 6);
CHUHE_PARAMETER(kHindsightMargin, 76, 20, 300);

CHUHE_PARAMETER(kHistoryBonusPerPly, 214, 60, 400);
CHUHE_PARAMETER(kHistoryBonusLimit, 1391, 600, 3000);
CHUHE_PARAMETER(kFailureMalus, 18, 4, 32);  // in sixteenths of the bonus, like the next
CHUHE_PARAMETER(kTableMalus, 8, 0, 24);
CHUHE_PARAMETER(kResearchBonus, 864, 0, 2000);
CHUHE_PARAMETER(kResearchMalus, 205, 0, 1500);
CHUHE_PARAMETER(kEscapeBonus, 5, 0, 30);  // per centipawn of the piece
CHUHE_PARAMETER(kGainBonus, 4, 0, 12);    // per centipawn
CHUHE_PARAMETER(kTempo, 30, 0, 80);
CHUHE_PARAMETER(kCorrectionWeight, 6, 0, 30);  // in 512ths

// Chess has a smaller network, whose errors are larger and more regular.
CHUHE_PARAMETER(kChessCorrectionWeight, 18, 0, 30);
CHUHE_PARAMETER(kChessReliefForCorrection, 2, 0, 24);

// The clock, in percent.
CHUHE_PARAMETER(kMovesAhead, 24, 14, 50);
CHUHE_PARAMETER(kSuddenDeathMovesAhead, 34, 20, 70);
CHUHE_PARAMETER(kTimeTroubleMovesAhead, 100, 50, 200);
CHUHE_PARAMETER(kIncrementUse, 75, 40, 100);
CHUHE_PARAMETER(kHardLimitOfSoft, 450, 200, 800);
CHUHE_PARAMETER(kUnstableTime, 135, 100, 220);
CHUHE_PARAMETER(kTimeSavedPerStableIteration, 7, 2, 10);
CHUHE_PARAMETER(kEffortBase, 150, 110, 200);
CHUHE_PARAMETER(kEffortFactor, 125, 80, 200);
CHUHE_PARAMETER(kScoreDropForDoubleTime, 120, 40, 400);  // in centipawns

// The mate solver's nodes, in percent of the search's.
CHUHE_PARAMETER(kSolverShare, 2, 0, 10);
CHUHE_PARAMETER(kSolverShareWhenLopsided, 25, 0, 100);
CHUHE_PARAMETER(kSolverShareWhenDecided, 200, 0, 400);
CHUHE_PARAMETER(kLopsidedScore, 500, 200, 1500);  // in centipawns

#undef CHUHE_PARAMETER

}  // namespace chuhe::engine::parameters
