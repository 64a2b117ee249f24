#include "common/record/pgn/writer.h"

#include <utility>
#include <vector>

#include "common/notation/fen.h"
#include "common/record/pgn/movetext_writer.h"
#include "common/record/pgn/syntax.h"

namespace chuhe {
namespace {

class TagSection {
 public:
  [[gnu::flatten]] void add(std::string_view wanted_name, std::string_view value) {
    std::string name(wanted_name);
    while (opens_next_game(name, named_)) name += '2';
    text_.append("[").append(name).append(" \"");
    for (const char c : value) {
      if (c == '"' || c == '\\') text_ += '\\';
      text_ += c == '\n' || c == '\r' ? ' ' : c;
    }
    text_ += "\"]\n";
    named_.push_back({std::move(name), {}});
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::vector<Tag> named_;
};

template <Game G>
std::string tag_lines(const Record<G>& record, Notation notation) {
  constexpr bool kXiangqi = std::same_as<G, Xiangqi>;
  // SAN is for programs that grew from chess.
  const bool as_chess = !kXiangqi || notation == Notation::San || notation == Notation::FairySan;
  TagSection lines;
  if (!as_chess) lines.add("Game", "Chinese Chess");
  const bool renames = kXiangqi && as_chess && record.tags.find("Red") && !record.tags.find("White");
  bool has_result = false;
  for (const Tag& tag : record.tags) {
    lines.add(renames && tag.name.starts_with("Red") ? "White" + tag.name.substr(3) : tag.name, tag.value);
    if (!kXiangqi && tag.name == "Black" && !std::exchange(has_result, true))
      lines.add("Result", to_string(record.result));
  }
  if (!has_result) lines.add("Result", to_string(record.result));
  if (as_chess && (kXiangqi || !record.tags.find("White"))) lines.add("Variant", kXiangqi ? "xiangqi" : "standard");
  if (record.start != Position<G>::start().setup()) {
    if (as_chess) lines.add("SetUp", "1");
    lines.add("FEN", to_fen(record.start));
  }
  if (kXiangqi && !format_tag(notation).empty()) lines.add("Format", format_tag(notation));
  return lines.text();
}

}  // namespace

std::string_view format_tag(Notation notation) {
  constexpr std::string_view kValues[] = {"ICCS", "", "", "WXF", "SAN-XBoard", "SAN-Fairy", "Vietnamese"};
  return kValues[int(notation)];
}

template <Game G>
std::string write_pgn(const Record<G>& record, Notation notation) {
  const MovetextStyle style{notation, escape_comment};
  return tag_lines(record, notation) + '\n' + Movetext<G>(record, style).whole_game() + "\n\n";
}

template std::string write_pgn(const Record<Xiangqi>&, Notation);
template std::string write_pgn(const Record<Chess>&, Notation);

}  // namespace chuhe
