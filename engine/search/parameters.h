#pragma once

// The search's tunable constants, each with the range in which it makes sense.
namespace chuhe::engine::parameters {

struct Parameter {
  int value;
  int least;
  int most;

  consteval Parameter(int chosen, int low, int high) : value(chosen), least(low), most(high) {
    if (chosen < low || chosen > high) throw "a parameter lies outside its range";
  }
  constexpr operator int() const { return value; }
};

// Margins are in centipawns, and mostly per ply of depth.
inline constexpr Parameter kAspirationWindow{16, 5, 50};
inline constexpr Parameter kReverseFutilityDepth{9, 4, 14};
inline constexpr Parameter kReverseFutilityMargin{65, 30, 160};
inline constexpr Parameter kRazorDepth{4, 1, 7};
inline constexpr Parameter kRazorMargin{280, 120, 600};
inline constexpr Parameter kNullMoveReduction{4, 2, 6};
inline constexpr Parameter kNullMoveDepthDivisor{3, 2, 6};
inline constexpr Parameter kNullMoveScoreDivisor{180, 80, 400};
inline constexpr Parameter kNullMoveVerificationDepth{14, 8, 20};
inline constexpr Parameter kProbCutDepth{5, 4, 8};
inline constexpr Parameter kProbCutMargin{200, 100, 350};
inline constexpr Parameter kInternalReductionDepth{4, 2, 8};

inline constexpr Parameter kLateMoveBase{4, 1, 10};
inline constexpr Parameter kFutilityDepth{8, 3, 12};
inline constexpr Parameter kFutilityBase{110, 30, 300};
inline constexpr Parameter kFutilityMargin{85, 40, 200};
inline constexpr Parameter kHistoryPruningDepth{4, 2, 8};
inline constexpr Parameter kHistoryPruningMargin{2500, 800, 6000};
inline constexpr Parameter kQuietExchangeMargin{25, 8, 70};  // per squared ply
inline constexpr Parameter kCaptureExchangeMargin{130, 50, 280};
inline constexpr Parameter kDeltaMargin{160, 60, 400};

inline constexpr Parameter kSingularDepth{6, 4, 10};
inline constexpr Parameter kSingularMargin{20, 8, 48};  // in sixteenths
inline constexpr Parameter kDoubleExtensionMargin{20, 4, 60};
inline constexpr Parameter kDoubleExtensionsPerLine{8, 2, 14};
inline constexpr Parameter kCheckExtensionDepth{8, 1, 16};
inline constexpr Parameter kDeeperSearchMargin{50, 15, 120};

// Reductions are in 1024ths of a ply.
inline constexpr Parameter kReductionBase{800, 0, 1500};
inline constexpr Parameter kReductionFactor{410, 250, 650};  // times ln(depth) ln(move number)
inline constexpr Parameter kReductionOffPv{900, 0, 2048};
inline constexpr Parameter kReductionAtCutNode{1500, 0, 3072};
inline constexpr Parameter kReductionNotImproving{700, 0, 2048};
inline constexpr Parameter kReductionForTableCapture{800, 0, 2048};
inline constexpr Parameter kReductionAfterCutoffs{700, 0, 2048};
inline constexpr Parameter kReliefForCheck{1000, 0, 2048};
inline constexpr Parameter kReliefForRefutation{800, 0, 2048};
inline constexpr Parameter kReliefForCapture{1000, 0, 2048};
inline constexpr Parameter kReliefHistoryDivisor{8, 3, 20};

inline constexpr Parameter kHistoryBonusPerPly{160, 60, 400};
inline constexpr Parameter kHistoryBonusLimit{1500, 600, 3000};
inline constexpr Parameter kCorrectionWeight{22, 6, 60};  // in 1024ths

// The clock, in percent.
inline constexpr Parameter kMovesAhead{24, 14, 50};
inline constexpr Parameter kIncrementUse{75, 40, 100};
inline constexpr Parameter kHardLimitOfSoft{450, 200, 800};
inline constexpr Parameter kUnstableTime{135, 100, 220};
inline constexpr Parameter kTimeSavedPerStableIteration{7, 2, 10};
inline constexpr Parameter kEffortBase{150, 110, 200};
inline constexpr Parameter kEffortFactor{125, 80, 200};
inline constexpr Parameter kScoreDropForDoubleTime{120, 40, 400};  // in centipawns

// The mate solver's nodes, in percent of the search's.
inline constexpr Parameter kSolverShare{2, 0, 10};
inline constexpr Parameter kSolverShareWhenLopsided{25, 0, 100};
inline constexpr Parameter kSolverShareWhenDecided{200, 0, 400};
inline constexpr Parameter kLopsidedScore{500, 200, 1500};  // in centipawns

}  // namespace chuhe::engine::parameters
