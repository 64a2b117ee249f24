#include "common/web/tree_json.h"

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/record/pgn/move_words.h"
#include "common/record/walk.h"
#include "common/review/comment_parts.h"
#include "common/review/saved_review.h"

namespace chuhe::web {
namespace {

namespace json = boost::json;

/// Such as `!? ±`: a sign that judges the move goes right after it.
std::string signs_of(const std::vector<std::uint8_t>& glyphs) {
  std::string of_move;
  std::string others;
  for (const std::uint8_t glyph : glyphs) {
    const std::string_view sign = glyph_sign(glyph);
    if (sign.empty()) continue;
    if (glyph <= std::size(kMoveSigns) && of_move.empty())
      of_move = sign;
    else
      others.append(" ").append(sign);
  }
  return of_move + others;
}

template <Game G>
json::object note_of(const Annotation& annotation) {
  const review::CommentParts comment = review::split_comment(annotation.comment);
  json::object note;
  const auto add_text = [&](std::string_view name, std::string_view text) {
    if (!text.empty()) note[name] = text;
  };
  add_text("comment", comment.text);
  add_text("preface", review::split_comment(annotation.preface).text);
  add_text("signs", signs_of(annotation.glyphs));
  if (!annotation.glyphs.empty()) note["glyphs"] = json::array(annotation.glyphs.begin(), annotation.glyphs.end());
  json::array shapes;
  for (const std::string& shape : comment.shapes)
    if (review::is_shape<G>(shape)) shapes.emplace_back(shape);
  if (!shapes.empty()) note["shapes"] = std::move(shapes);
  return note;
}

template <Game G>
void add_verdict(json::object& note, const MoveTree<typename G::Move>& tree, NodeId node, const Diagram<G>& pos,
                 Notation notation) {
  constexpr std::string_view kGrades[] = {"", "inaccuracy", "mistake", "blunder"};
  const std::optional<review::Command> command = review::find_score_command(tree.annotation(node).comment);
  if (!command || !command->verdict) return;
  const review::Verdict& verdict = *command->verdict;
  const auto better = review::better_move<G>(tree, node, pos, verdict);
  note["verdict"] = {{"grade", kGrades[int(verdict.grade)]},
                     {"before", verdict.before},
                     {"after", verdict.after},
                     {"better", better ? write_move(pos, *better, notation) : verdict.better}};
}

}  // namespace

template <Game G>
std::string tree_json(const Record<G>& record, Notation notation) {
  const auto& tree = record.tree;
  std::string notes;
  const auto add_note = [&](NodeId node, const json::object& note) {
    if (!note.empty()) notes += fmt::format(R"({}"{}":{})", notes.empty() ? "" : ",", node, json::serialize(note));
  };
  add_note(kRoot, note_of<G>(tree.annotation(kRoot)));
  std::vector<std::string> written(tree.move_count() + 1);
  for_each_move(record, [&](NodeId node, const Diagram<G>& pos) {
    written[node] = write_move(pos, tree.move(node), notation);
    if (!tree.is_annotated(node)) return;
    json::object note = note_of<G>(tree.annotation(node));
    add_verdict<G>(note, tree, node, pos, notation);
    add_note(node, note);
  });

  // No notation has a character that JSON escapes.
  std::string parents;
  std::string moves;
  std::string texts;
  for (NodeId node = 1; node < std::ssize(written); ++node) {
    parents.append(",").append(std::to_string(tree.parent(node)));
    moves.append(",\"").append(tree.move(node).name()).append("\"");
    texts.append(",\"").append(written[node]).append("\"");
  }
  return fmt::format(R"({{"firstNumber":{},"firstSide":{},"parents":[-1{}],"moves":[""{}],"texts":[""{}],)"
                     R"("notes":{{{}}}}})",
                     record.start.fullmove_number, int(record.start.side_to_move), parents, moves, texts, notes);
}

template std::string tree_json(const Record<Xiangqi>&, Notation);
template std::string tree_json(const Record<Chess>&, Notation);

}  // namespace chuhe::web
