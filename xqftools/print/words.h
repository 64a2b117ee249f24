#pragma once

#include <span>

#include "common/language/language.h"
#include "common/record/record.h"
#include "xqftools/print/document.h"

// The headings and labels of a document, whose language follows its moves.
namespace chuhe::xqftools::print {

/// One language's texts. Each `{}` takes a number, a name or a move.
struct Words {
  const char* tag;  ///< for the choice of fonts
  std::string_view fonts;
  std::string_view game, round, annotator, after;
  std::string_view variation, numbered_variation;
  std::string_view to_move[3];  ///< Red, Black, White
  std::string_view wins[3];
  std::string_view drawn;
  std::string_view puzzles, solutions;
  std::string_view mate_in, win_material, win, draw;  ///< tasks
};

/// What a document's moves and labels are written in.
struct Idiom {
  Notation notation;
  Language language;

  const Words& words() const;
  bool is_chinese() const {
    return language == Language::SimplifiedChinese || language == Language::TraditionalChinese;
  }
};

/// The notation gives the language. Without one, Xiangqi is in Chinese, in the script of the records' text, and chess
/// is in English unless that text is Chinese.
Idiom idiom_of(std::span<const AnyRecord> records, std::optional<Notation> notation);

/// One of the `Words` with its `{}` filled.
template <class T>
std::string filled(std::string_view words, const T& value) {
  return fmt::format(fmt::runtime(words), value);
}

/// The index of a side in `Words::to_move` and `Words::wins`.
template <Game G>
constexpr int side_index(Color side) {
  return side == Color::Black ? 1 : std::same_as<G, Chess> ? 2 : 0;
}

}  // namespace chuhe::xqftools::print
