#pragma once

#include "xqftools/print/pages.h"

namespace chuhe::xqftools::print {

/// A move with its number, such as `12. Nf3` or `12... Nf6`. Ply 0 is the start of move 1.
std::string numbered(int ply, std::string_view move);

/// The look of a game's text. The main line, at level 0, is bold, and its comments are paragraphs. A variation is
/// indented behind a rule for each level, and its comments run on with its moves.
class Flow {
 public:
  /// With `in_rows`, the main line is a table, as in books of Xiangqi. Otherwise it runs on, as in books of chess.
  Flow(Pages& pages, bool in_rows) : pages_(pages), in_rows_(in_rows) {}

  void add_move(int ply, std::string_view move);
  void add_comment(std::span<const std::string> paragraphs);
  void add_diagram(const draw::Scene& scene, bool from_black, std::string_view caption, bool floats);
  void add_result(std::string_view result);

  void open_variation(int level, std::string_view label);
  /// Goes back to the line that a variation left.
  void go_on(int level);
  /// For a variation within the paragraph of its parent.
  void open_bracket();
  void close_bracket();

  void finish() { end_paragraph(); }

 private:
  /// Both sides' moves in a row of the main line.
  struct Round {
    int number;
    std::string moves[2];
  };

  void add_to_row(int ply, std::string_view move);
  void end_row();
  void add_words(std::string_view words, Face face, bool unbroken);
  void end_paragraph();
  void add_strips(Strips strips);

  Pages& pages_;
  bool in_rows_;
  int level_ = 0;
  int joined_levels_ = 0;  // whose rules go on from the strip above
  std::vector<Round> row_;
  bool follows_row_ = false;
  Text paragraph_;
  bool needs_space_ = false;
  bool needs_number_ = true;
};

}  // namespace chuhe::xqftools::print
