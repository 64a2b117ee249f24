#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/draw/paper.h"
#include "common/draw/theme.h"
#include "common/notation/move_text.h"

// What handouts and puzzle sheets have in common.
namespace chuhe::xqftools::print {

/// The limits of one PDF.
inline constexpr std::size_t kMostGames = 10'000;
inline constexpr std::size_t kMostMoves = 1'000'000;
inline constexpr int kMostPages = 5000;

/// How a PDF is set.
struct Options {
  /// Of the moves. It also gives the language of the headings. By default, both follow the records.
  std::optional<Notation> notation;
  std::string title;  ///< by default, the name of the library or of the only game
  draw::Paper paper;
  int columns = 0;                   ///< 0 for as many as suit the paper
  int diagram_every = 0;             ///< moves of the main line; 0 for diagrams only where the record asks for them
  bool from_black = false;           ///< the view of a handout's diagrams
  std::optional<draw::Theme> theme;  ///< by default, black and white
  std::string font;                  ///< a family to try before the usual ones
};

/// A PDF file.
struct Document {
  std::string bytes;
  std::vector<std::string> warnings;
};

}  // namespace chuhe::xqftools::print
