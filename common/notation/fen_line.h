#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// A line of text that states a position: a bare FEN, EPD, or a protocol's `position` command.
namespace chuhe {

/// Whether the text starts with what was meant as the board of a FEN, sound or not.
bool starts_with_board(std::string_view text);

/// Splits text into the FEN that it starts with, of up to six fields, and the rest. The FEN is not checked.
std::pair<std::string_view, std::string_view> split_off_fen(std::string_view text);

/// The parts of such a line. They point into it.
struct FenLine {
  std::string_view before;  ///< text in front of the FEN, other than `position` and `fen`
  std::string_view fen;     ///< empty for `startpos`
  std::string_view after;   ///< moves, EPD's operations or a title; without the word `moves`
  bool says_moves = false;  ///< whether the word `moves` stood before `after`
};

/// Finds the position in a line. One that starts the line may be faulty; one after other text has a sound board.
std::optional<FenLine> find_fen_line(std::string_view line);

/// Whether the text starts with an operation of EPD, such as `bm e4;`.
bool starts_with_epd_operation(std::string_view text);
/// Operations end at semicolons outside quotes. Any blank outside quotes, such as a no-break space, becomes a space.
std::vector<std::string> split_epd_operations(std::string_view text);

}  // namespace chuhe
