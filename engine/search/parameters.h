#pragma once

#ifdef CHUHE_TUNABLE
#include <vector>
#endif

// The search's tunable constants, each with the range in which it makes sense. In a tunable build they are variables,
// which the engine offers as options.
namespace chuhe::engine::parameters {

/// A tunable constant. Its name lacks the identifier's leading `k`.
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

// Margins are in internal units, and mostly per ply of depth.

// The root
CHUHE_PARAMETER(kAspirationWindow, 14, 5, 50);
CHUHE_PARAMETER(kMtdfFirstStep, 4, 1, 30);

// Whole-node pruning: reverse futility (RFP), razoring, null move (NMP), ProbCut; internal iterative reduction (IIR)
CHUHE_PARAMETER(kRfpDepth, 9, 4, 14);
CHUHE_PARAMETER(kRfpBase, 5, 0, 60);
CHUHE_PARAMETER(kRfpMargin, 63, 30, 160);
CHUHE_PARAMETER(kRfpGrowth, 6, 0, 16);  // per squared ply, from depth 4
CHUHE_PARAMETER(kRfpImprovingMargin, 61, 0, 140);
CHUHE_PARAMETER(kRfpWorseningMargin, 40, 0, 60);
CHUHE_PARAMETER(kRazorDepth, 4, 1, 7);
CHUHE_PARAMETER(kRazorMargin, 430, 120, 600);
CHUHE_PARAMETER(kNmpMargin, 9, 0, 100);
CHUHE_PARAMETER(kNmpReduction, 52, 24, 72);  // in twelfths of a ply, like the next
CHUHE_PARAMETER(kNmpReductionPerPly, 4, 2, 6);
CHUHE_PARAMETER(kNmpEvalDivisor, 181, 80, 400);
CHUHE_PARAMETER(kNmpVerificationDepth, 14, 8, 20);
CHUHE_PARAMETER(kProbCutDepth, 5, 4, 8);
CHUHE_PARAMETER(kProbCutMargin, 213, 100, 350);
CHUHE_PARAMETER(kIirDepth, 3, 2, 8);

// Move pruning: late moves (LMP), futility, history, SEE, and delta pruning in the quiescence search
CHUHE_PARAMETER(kLmpBase, 6, 1, 10);
CHUHE_PARAMETER(kLmpFactor, 18, 6, 32);  // in sixteenths, per squared ply
CHUHE_PARAMETER(kFutilityDepth, 8, 3, 12);
CHUHE_PARAMETER(kFutilityBase, 139, 30, 300);
CHUHE_PARAMETER(kFutilityMargin, 81, 40, 200);
CHUHE_PARAMETER(kHistoryPruningDepth, 4, 2, 8);
CHUHE_PARAMETER(kHistoryPruningMargin, 1992, 800, 6000);
CHUHE_PARAMETER(kQuietSeeMargin, 27, 8, 70);  // per squared ply
CHUHE_PARAMETER(kCaptureSeeMargin, 245, 50, 280);
CHUHE_PARAMETER(kCaptureFutilityDepth, 5, 0, 9);
CHUHE_PARAMETER(kCaptureFutilityMargin, 129, 50, 300);
CHUHE_PARAMETER(kDeltaMargin, 215, 60, 400);
CHUHE_PARAMETER(kEvenTradeMargin, 130, 40, 300);

// The policy network: the least depth that uses it, and how far below zero a move's odds may be
CHUHE_PARAMETER(kPolicyDepth, 2, 1, 6);
CHUHE_PARAMETER(kQuietOddsBase, 3200, -8000, 16000);
CHUHE_PARAMETER(kQuietOddsMargin, 9200, 2000, 14000);
CHUHE_PARAMETER(kQuietOddsGrowth, 500, 0, 1500);  // per squared ply
CHUHE_PARAMETER(kCaptureOddsBase, 9000, -4000, 20000);
CHUHE_PARAMETER(kCaptureOddsMargin, 11000, 2000, 16000);

// Extensions
CHUHE_PARAMETER(kSingularDepth, 6, 4, 10);
CHUHE_PARAMETER(kSingularMargin, 21, 8, 48);  // in sixteenths
CHUHE_PARAMETER(kDoubleExtensionMargin, 21, 4, 60);
CHUHE_PARAMETER(kTripleExtensionMargin, 106, 40, 300);
CHUHE_PARAMETER(kDoubleExtensionsPerLine, 8, 2, 14);
CHUHE_PARAMETER(kCheckExtensionDepth, 10, 1, 16);

// Late move reductions (LMR), in 1024ths of a ply
CHUHE_PARAMETER(kReductionBase, 771, 0, 1500);
CHUHE_PARAMETER(kReductionFactor, 385, 250, 650);  // times ln(depth) ln(move number)
CHUHE_PARAMETER(kReductionOffPv, 1034, 0, 2048);
CHUHE_PARAMETER(kReductionAtCutNode, 1704, 0, 3072);
CHUHE_PARAMETER(kReductionWithoutTtMove, 200, 0, 1024);  // at an all-node
CHUHE_PARAMETER(kReductionNotImproving, 892, 0, 2048);
CHUHE_PARAMETER(kReductionForTtCapture, 579, 0, 2048);
CHUHE_PARAMETER(kReductionAfterCutoffs, 680, 0, 2048);
CHUHE_PARAMETER(kReductionForLowTtScore, 400, 0, 1536);
CHUHE_PARAMETER(kLessReductionForHighTtScore, 600, 0, 1536);
CHUHE_PARAMETER(kLessReductionForDeepTtEntry, 900, 0, 2048);
CHUHE_PARAMETER(kLessReductionAtPvNode, 900, 0, 2048);
CHUHE_PARAMETER(kLessReductionForCheck, 872, 0, 2048);
CHUHE_PARAMETER(kLessReductionForRefutation, 800, 0, 2048);
CHUHE_PARAMETER(kLessReductionForCapture, 1047, 0, 2048);
CHUHE_PARAMETER(kLessReductionForCorrection, 3, 0, 24);  // per unit of correction
CHUHE_PARAMETER(kLessReductionWithPolicy, 500, 0, 1536);
CHUHE_PARAMETER(kLessReductionForOdds, 500, 0, 1024);  // per logit
CHUHE_PARAMETER(kLmrHistoryDivisor, 7, 3, 20);

// After LMR: the depth of the re-search and of the moves after a new best one, and hindsight
CHUHE_PARAMETER(kDeeperSearchMargin, 54, 15, 120);
CHUHE_PARAMETER(kAlphaReductionDepth, 13, 2, 20);
CHUHE_PARAMETER(kHindsightReduction, 3, 1, 6);  // in plies
CHUHE_PARAMETER(kHindsightMargin, 76, 20, 300);

// Move histories and move order
CHUHE_PARAMETER(kHistoryBonusPerPly, 275, 60, 400);
CHUHE_PARAMETER(kHistoryBonusLimit, 1450, 600, 3000);
CHUHE_PARAMETER(kQuietMalus, 18, 4, 32);  // in sixteenths of the bonus, like the next
CHUHE_PARAMETER(kTtCutoffMalus, 8, 0, 24);
CHUHE_PARAMETER(kResearchBonus, 864, 0, 2000);
CHUHE_PARAMETER(kResearchMalus, 205, 0, 1500);
CHUHE_PARAMETER(kEscapeBonus, 5, 0, 30);  // per unit of the piece's value
CHUHE_PARAMETER(kCheckBonus, 8000, 0, 20000);
CHUHE_PARAMETER(kEvalGainBonus, 4, 0, 12);  // per unit of evaluation
CHUHE_PARAMETER(kTempo, 24, 0, 80);

// The static evaluation
CHUHE_PARAMETER(kCorrectionWeight, 9, 0, 30);     // of correction history, in 512ths
CHUHE_PARAMETER(kCorrectionRate, 10, 4, 24);      // in 64ths of the error, per ply
CHUHE_PARAMETER(kLazyAttacksBelow, 95, 20, 300);  // beyond these from the window, the attack inputs are left out
CHUHE_PARAMETER(kLazyAttacksAbove, 60, 20, 300);
CHUHE_PARAMETER(kLazyAttacksPerPly, 40, 0, 120);
CHUHE_PARAMETER(kLazyEvalMargin, 100, 0, 300);  // widens a plug-in's window, to leave room for the correction

// Chess has a smaller network, whose errors are larger and more regular.
CHUHE_PARAMETER(kChessCorrectionWeight, 18, 0, 30);
CHUHE_PARAMETER(kChessLessReductionForCorrection, 2, 0, 24);

// Time management: three counts of moves, then percentages
CHUHE_PARAMETER(kMovesAhead, 24, 14, 50);
CHUHE_PARAMETER(kSuddenDeathMovesAhead, 34, 20, 70);
CHUHE_PARAMETER(kTimeTroubleMovesAhead, 100, 50, 200);
CHUHE_PARAMETER(kIncrementUse, 75, 40, 100);
CHUHE_PARAMETER(kHardLimitOfSoft, 520, 200, 800);
CHUHE_PARAMETER(kUnstableTime, 135, 100, 220);
CHUHE_PARAMETER(kTimeSavedPerStableIteration, 8, 2, 10);
CHUHE_PARAMETER(kNodeTimeBase, 170, 110, 200);
CHUHE_PARAMETER(kNodeTimeFactor, 105, 80, 200);
CHUHE_PARAMETER(kScoreDropForDoubleTime, 120, 40, 400);  // a score

// The mate solver's nodes, in percent of the search's.
CHUHE_PARAMETER(kSolverShare, 2, 0, 10);
CHUHE_PARAMETER(kSolverShareWhenLopsided, 25, 0, 100);
CHUHE_PARAMETER(kSolverShareWhenDecided, 200, 0, 400);
CHUHE_PARAMETER(kLopsidedScore, 500, 200, 1500);  // a score

#undef CHUHE_PARAMETER

}  // namespace chuhe::engine::parameters
