#include "common/record/pgn_writer.h"

#include <utility>

#include "common/notation/fen.h"
#include "common/record/pgn_movetext.h"
#include "common/record/pgn_syntax.h"

namespace chuhe {
namespace {

void add_tag(std::string& text, std::string_view name, std::string_view value) {
  text.append("[").append(name).append(" \"");
  for (const char c : value) {
    if (c == '"' || c == '\\') text += '\\';
    text += c == '\n' || c == '\r' ? ' ' : c;
  }
  text += "\"]\n";
}

template <Game G>
void add_tags(std::string& text, const Record<G>& record, Notation notation) {
  constexpr bool kXiangqi = std::same_as<G, Xiangqi>;
  // SAN is for programs that grew from chess.
  const bool as_chess = !kXiangqi || notation == Notation::San || notation == Notation::FairySan;
  if (!as_chess) add_tag(text, "Game", "Chinese Chess");
  const bool renames = kXiangqi && as_chess && record.tags.find("Red") && !record.tags.find("White");
  bool has_result = false;
  for (const Tag& tag : record.tags) {
    add_tag(text, renames && tag.name.starts_with("Red") ? "White" + tag.name.substr(3) : tag.name, tag.value);
    if (!kXiangqi && tag.name == "Black" && !std::exchange(has_result, true))
      add_tag(text, "Result", to_string(record.result));
  }
  if (!has_result) add_tag(text, "Result", to_string(record.result));
  if (as_chess && (kXiangqi || !record.tags.find("White"))) add_tag(text, "Variant", kXiangqi ? "xiangqi" : "standard");
  if (record.start != Position<G>::start().setup()) {
    if (as_chess) add_tag(text, "SetUp", "1");
    add_tag(text, "FEN", to_fen(record.start));
  }
  if (kXiangqi && !format_tag(notation).empty()) add_tag(text, "Format", format_tag(notation));
}

}  // namespace

std::string_view format_tag(Notation notation) {
  constexpr std::string_view kValues[] = {"ICCS", "", "", "WXF", "SAN-XBoard", "SAN-Fairy"};
  return kValues[int(notation)];
}

template <Game G>
std::string write_pgn(const Record<G>& record, Notation notation) {
  std::string text;
  add_tags(text, record, notation);
  text += '\n';
  const MovetextStyle style{notation, escape_comment};
  return text + Movetext<G>(record, style).whole_game() + "\n\n";
}

template std::string write_pgn(const Record<Xiangqi>&, Notation);
template std::string write_pgn(const Record<Chess>&, Notation);

}  // namespace chuhe
