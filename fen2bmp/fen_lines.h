#pragma once

#include <string>
#include <string_view>

#include "common/record/filter.h"

// Lists of diagrams: text with a FEN, and perhaps a title, on each line. common/notation/fen_line.h finds the FEN.
namespace chuhe::fen2bmp {

/// `FEN [moves MOVE...] [; TITLE]`. Also EPD, whose `id` is the title, and a protocol's `position fen ...`.
struct DiagramLine {
  AnySetup setup;
  std::string moves;
  std::string title;
};

/// With `old_letters`, Q is an advisor, as it was for ElephantEye's FEN2BMP.
Result<DiagramLine> parse_fen_line(std::string_view line, bool old_letters = false);

/// Whether the line is blank, starts with `#` or `;`, or is a spreadsheet's heading.
bool is_remark(std::string_view line);
/// Whether the text was meant as a FEN, valid or not.
bool looks_like_fen(std::string_view text);
/// Whether a file that starts with `head` is a list of FENs, rather than a game record.
bool is_fen_list(std::string_view head);

}  // namespace chuhe::fen2bmp
