#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/record/ecco/ecco.h"
#include "common/record/formats/dhtmlxq/dhtmlxq.h"
#include "common/record/formats/dhtmlxq/escapes.h"
#include "common/record/formats/stored_game.h"
#include "common/record/losses.h"

namespace chuhe {
namespace {

void add_field(std::string& text, std::string_view name, std::string_view value) {
  text += fmt::format("[DhtmlXQ_{0}]{1}[/DhtmlXQ_{0}]\n", name, value);
}

void add_text_field(std::string& text, std::string_view name, std::string_view value) {
  if (!value.empty()) add_field(text, name, escape_dhtmlxq(value));
}

std::string to_digits(xiangqi::Square square) {
  return square == kOffBoard ? "99" : std::string{char('0' + square.file()), char('9' - square.rank())};
}

void add_tag_fields(std::string& text, const Record<Xiangqi>& record, std::vector<FormatLoss>& losses) {
  std::vector<std::string_view> held = {"Opening"};
  for (const auto& [field, tag] : kDhtmlXqTags) {
    add_text_field(text, field, record.tags[tag]);
    held.push_back(tag);
  }
  const std::string_view code = is_ecco_code(record.tags["ECCO"]) ? record.tags["ECCO"] : "";
  if (!code.empty()) held.emplace_back("ECCO");
  add_text_field(text, "open", trim(fmt::format("{} {}", code, record.tags["Opening"])));
  constexpr std::string_view kResults[] = {"", "红胜", "黑胜", "和棋"};
  add_text_field(text, "result", kResults[int(record.result)]);
  report_lost_tags(record.tags, held, "DhtmlXQ", losses);
}

void add_start(std::string& text, const Record<Xiangqi>& record, std::vector<FormatLoss>& losses) {
  const Result<PiecePoints> slots = to_piece_points(record.start);
  std::string digits;
  bool looks_upside_down = false;
  for (const xiangqi::Square square : slots.value_or(PiecePoints())) {
    digits += to_digits(square);
    looks_upside_down |= square != kOffBoard && xiangqi::in_palace(Color::Black, square) &&
                         record.start.board[square] == Xiangqi::Piece(Color::Red, Xiangqi::PieceType::King);
  }
  if (slots) add_field(text, "binit", digits);
  // Fewer viewers know `fen`, so it is written only where the pieces and the first move do not say all.
  if (!slots || looks_upside_down || (record.tree.move_count() == 0 && record.start.side_to_move == Color::Black))
    add_field(text, "fen", to_fen(record.start));
  else
    report_lost_counters(record.start, "DhtmlXQ", losses);
}

void add_lines(std::string& text, const MoveTree<Xiangqi::Move>& tree) {
  /// The main line, or a variation that leaves the line numbered `trunk`.
  struct Line {
    NodeId first;
    std::size_t trunk;
    int first_ply;
  };
  std::vector<Line> lines = {{tree.first_child(kRoot), 0, 1}};
  std::string comments;
  add_text_field(comments, "comment0", tree.annotation(kRoot).comment);
  for (std::size_t number = 0; number < lines.size(); ++number) {
    const Line line = lines[number];
    std::string moves;
    int ply = line.first_ply;
    for (NodeId node = line.first; node != kNoNode; node = tree.first_child(node), ++ply) {
      moves += to_digits(tree.move(node).from()) + to_digits(tree.move(node).to());
      if (tree.is_annotated(node))
        add_text_field(comments, number == 0 ? fmt::format("comment{}", ply) : fmt::format("comment{}_{}", number, ply),
                       to_one_comment(tree.annotation(node)));
      if (node != tree.first_child(tree.parent(node))) continue;
      for (NodeId other = tree.next_sibling(node); other != kNoNode; other = tree.next_sibling(other))
        lines.push_back({other, number, ply});
    }
    add_field(text, number == 0 ? "movelist" : fmt::format("move_{}_{}_{}", line.trunk, line.first_ply, number), moves);
  }
  text += comments;
}

}  // namespace

std::string write_dhtmlxq(const Record<Xiangqi>& record, std::vector<FormatLoss>& losses) {
  std::string text = "[DhtmlXQ]\n";
  add_tag_fields(text, record, losses);
  add_start(text, record, losses);
  add_lines(text, record.tree);
  report_joined_annotations(record.tree, "DhtmlXQ", losses);
  return text + "[/DhtmlXQ]\n";
}

}  // namespace chuhe
