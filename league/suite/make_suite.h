#pragma once

#include "common/cli/record_batch.h"

// Makes test positions from games. The move that was played is each position's answer.
namespace chuhe::league {

/// How a game ended for one side.
enum class SideResult : std::uint8_t { Win, Draw, Loss, Unknown };
inline constexpr std::string_view kSideResultNames[] = {"win", "draw", "loss", "unknown"};

/// The positions that were chosen from one game, ready to be written.
struct ChosenPositions {
  /// A position, and the move that was played in it.
  struct Entry {
    int ply = 0;  ///< of the move, from 1
    std::string fen;
    std::string move;  ///< in the notation that `SuiteFormat` asks for
  };

  std::string file;
  std::size_t game = 0;  ///< its number in the file
  ByColor<std::string_view> players{};
  ByColor<bool> is_chosen{};
  Outcome result = Outcome::Ongoing;
  std::vector<Entry> entries;
};

/// A kind of suite file.
struct SuiteFormat {
  std::string (*write)(const ChosenPositions& chosen);
  bool uses_san_in_chess;  ///< or else coordinates, as Xiangqi always does
};

std::string epd_lines(const ChosenPositions& chosen);

/// Which positions of which games go into a suite, and where it is written.
struct MakeSuiteJob {
  std::vector<std::string> paths;
  std::string output = "-";
  std::array<bool, 4> results{true, true, true, true};  ///< by `SideResult`: whether such a side's moves are taken
  std::vector<std::string> players;                     ///< starts of names, as `name_key` gives them; empty for all
  int skip_head = 0;
  int skip_tail = 0;
  SuiteFormat format{epd_lines, true};
};

/// Writes the suite, and returns the exit status.
Result<int> make_suite(const MakeSuiteJob& job, const cli::BatchOptions& options);

}  // namespace chuhe::league
