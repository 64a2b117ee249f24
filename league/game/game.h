#pragma once

#include "league/event/schedule.h"

// What is known of a game that was played.
namespace chuhe::league {

/// Why a game ended. The first values equal those of the rules' `Reason`. The last four are the loser's faults,
/// except that a chess game is drawn on time if the other side cannot mate.
enum class Termination : std::uint8_t {
  None,
  Checkmate,
  Stalemate,
  Repetition,
  PerpetualCheck,
  PerpetualChase,
  MoveLimit,
  InsufficientMaterial,
  Resignation,
  Agreement,
  AdjudicatedWin,
  AdjudicatedDraw,
  AdjudicatedLength,
  Crash,
  Stall,
  IllegalMove,
  TimeLoss,
};
inline constexpr std::size_t kTerminations = std::size_t(Termination::TimeLoss) + 1;
inline constexpr Termination kFaults[] = {Termination::Crash, Termination::Stall, Termination::IllegalMove,
                                          Termination::TimeLoss};
constexpr bool is_fault(Termination termination) { return termination >= Termination::Crash; }

/// Such as `illegal-move`.
std::string_view to_string(Termination termination);
/// The same word, or its translation.
std::string_view termination_name(Termination termination);
std::optional<Termination> parse_termination(std::string_view name);

/// The result of a game, and its cause.
struct Ending {
  Outcome outcome = Outcome::Ongoing;
  Termination termination = Termination::None;
  std::string reason;   ///< a sentence, in English
  std::string message;  ///< the reason in the user's language; it is not stored

  /// Only for a game that was not drawn.
  Color loser() const { return outcome == Outcome::WhiteWins ? Color::Black : Color::White; }
  /// 0 for a loss, 1 for a draw, 2 for a win.
  int half_points(Color color) const { return outcome == Outcome::Draw ? 1 : loser() == color ? 0 : 2; }
};

/// A move, with what the engine reported and the time that it took.
struct PlayedMove {
  std::string move;                    ///< in coordinates
  std::optional<client::Score> score;  ///< for the mover, in its own units
  std::optional<int> depth;
  std::optional<std::int64_t> nodes;
  std::optional<std::chrono::microseconds> elapsed;  ///< none for a move of the opening
  std::optional<milliseconds> clock;                 ///< the mover's, after its increment
  std::vector<std::string> lines;  ///< what `SearchLines` kept, if the driver was asked to; they are not stored
};

/// A game that has ended or is in progress.
struct PlayedGame {
  Pairing pairing;
  Ending ending;
  std::string started;  ///< in UTC, as 2026-01-31T12:00:00Z
  int plies = 0;
  ByColor<double> scales{1, 1};  ///< turn each side's centipawns into ours
  std::vector<PlayedMove> moves;
};

/// As `PlayedGame::started` has it.
std::string utc_now();

/// `+0.35`, `-M4` for a mate in four moves, `+R7` for a win by rule in seven.
std::string to_string(const client::Score& score);
/// In our centipawns; a mate is far beyond them.
double scaled(const client::Score& score, double scale);

}  // namespace chuhe::league
