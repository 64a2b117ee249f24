#include "treeview/query/describe.h"

#include <algorithm>
#include <cstdlib>

#include "common/core/strings.h"
#include "common/notation/characters.h"

namespace chuhe::treeview {
namespace {

using Origin = StoredNode::Origin;
using trace::Role;
using trace::Rule;

std::string title_of(const TreeNode& node) {
  if (!node.move.empty()) return node.name;
  if (node.origin != Origin::Traced) return node.origin == Origin::Search ? "search" : "root";
  switch (node.role) {
    case Role::Root:
      return fmt::format("iteration {}{}", node.iteration(),
                         node.number > 1 ? fmt::format(", line {}", node.number) : "");
    case Role::Solver: return "mate solver";
    case Role::Singular: return "singular test";
    case Role::Razor: return "razor test";
    default: return std::string(to_string(node.role));
  }
}

std::string notes_of(const TreeNode& node) {
  std::string notes;
  const auto note = [&](std::string_view text) { notes.append(notes.empty() ? "" : ", ").append(text); };
  if (node.is(Role::Research)) note("re-search");
  if (node.is(Role::ProbCut) || node.is(Role::ProbCutCheck)) note("probcut test");
  if (node.is(Role::Root) && node.beta - node.alpha == 1) note("null window");
  if (node.extension != 0) note(fmt::format("{} {:+}", to_string(node.extended_by), node.extension));
  if (node.reduction != 0)
    note(fmt::format("{} {}", node.reduction > 0 ? "reduced" : "deepened", std::abs(node.reduction)));
  if (node.shortened != 0)
    note(fmt::format("{} {}", node.shortened > 0 ? "shortened" : "lengthened", std::abs(node.shortened)));
  if (node.origin == Origin::Skipped)
    note(fmt::format("pruned: {}", to_string(node.ending)));
  else if (node.ending == Rule::Cutoff)
    note("cut by " + node.best_name);
  else if (node.ending != Rule::None)
    note(fmt::format("ended: {}", to_string(node.ending)));
  else if (!node.best.empty())
    note("best " + node.best_name);
  if (node.transposition != 0) note(fmt::format("same position as #{}", node.transposition));
  return notes;
}

std::string describe_pruned_move(const TreeNode& node, const TreeNode& parent) {
  const std::string_view side = parent.position.mover();
  const std::string evaluation = parent.evaluation ? score_text(*parent.evaluation) : "unknown";
  switch (node.ending) {
    case Rule::Futility:
      return fmt::format(
          "Futility pruning skipped it: {}'s static eval was {}, and the futility value, {}, was not above alpha.",
          side, evaluation, score_text(node.measure));
    case Rule::Delta:
      return fmt::format(
          "Delta pruning skipped it: {}'s static eval was {}. Adding the captured piece and the margin gave {}, "
          "which was not above alpha.",
          side, evaluation, score_text(node.measure));
    case Rule::History: return fmt::format("History pruning skipped it: its history score was only {}.", node.measure);
    case Rule::Exchange:
      return fmt::format("SEE pruning skipped it: the exchange on its square would lose {}{}.",
                         node.measure < 0 ? "more than " : "material",
                         node.measure < 0 ? std::to_string(-node.measure) : "");
    case Rule::LateMove:
      return fmt::format("Late move pruning (LMP) skipped it: it was only number {} in the move order.", node.number);
    case Rule::QuietEvasion:
      return "Quiescence search skipped it: once one evasion avoids mate, quiet evasions are not tried.";
    default: return fmt::format("The rule {} skipped it.", to_string(node.ending));
  }
}

std::string describe_searched_moves(const TreeNode& node) {
  const std::string_view side = node.position.mover();
  const std::string score = score_text(node.score);
  if (!node.best.empty())
    return fmt::format("{}'s best move was {}, with {}.", side, move_text(node.best_name, node.best), score);
  if (node.depth == 0 && !node.position.in_check())
    return fmt::format("In quiescence search, no capture {} for {}, who was left with {}.",
                       node.score > node.alpha ? "beat the static eval" : "rose above alpha", side, score);
  return fmt::format("No move that {} tried rose above alpha ({}); the best bound was {}.", side,
                     score_text(node.alpha), score);
}

std::string describe_rule(const TreeNode& node) {
  const std::string_view side = node.position.mover();
  const std::string score = score_text(node.score);
  const std::string beta = score_text(node.beta);
  const std::string measure = score_text(node.measure);
  const std::string best = move_text(node.best_name, node.best);
  switch (node.ending) {
    case Rule::None: return describe_searched_moves(node);
    case Rule::Cutoff:
      return fmt::format("{}'s {} scored {} and caused a beta cutoff (beta was {}).", side, best, score, beta);
    case Rule::TtCutoff:
      return fmt::format("TT cutoff: the entry gave {} for {}, from a search of depth {}.", score, side, node.measure);
    case Rule::StandPat:
      return fmt::format("In quiescence search, {} stood pat: {} reached beta ({}).", side, score, beta);
    case Rule::ReverseFutility:
      return fmt::format(
          "Reverse futility pruning ended this node without a move: {}'s eval minus the margin was {}, which "
          "reached beta ({}).",
          side, measure, beta);
    case Rule::Razoring:
      return fmt::format(
          "Razoring ended this node: {}'s eval plus the margin was {}, below alpha ({}), and quiescence search "
          "gave {}.",
          side, measure, score_text(node.alpha), score);
    case Rule::NullMove:
      return fmt::format(
          "Null-move pruning ended this node: even after a null move, {} scored {} and reached beta ({}).", side, score,
          beta);
    case Rule::ProbCut:
      return fmt::format(
          "ProbCut ended this node: in a shallow search {}'s {} scored {} and reached the ProbCut beta ({}).", side,
          best, score, measure);
    case Rule::MultiCut:
      return fmt::format("Multi-cut ended this node: even without the TT move, {} scored {} and reached beta ({}).",
                         side, score, beta);
    case Rule::NoMoves: return fmt::format("{} is {}.", side, node.position.in_check() ? "checkmated" : "stalemated");
    case Rule::Repetition:
      if (std::abs(node.score) < trace::kLeastWin) return "The position repeats, which is a draw.";
      return fmt::format("The position repeats, and {} loses by perpetual check or chase.",
                         node.score < 0 ? side : node.position.opponent());
    case Rule::DrawByCount: return "The game ends here, by the move limit or for lack of material.";
    case Rule::MateDistance: return "Mate-distance pruning ended this node: a quicker mate was known already.";
    case Rule::Tablebase:
      if (std::abs(node.score) < trace::kLeastWin) return "The tablebases say that this is a draw.";
      return fmt::format("The tablebases say that {} wins.", node.score > 0 ? side : node.position.opponent());
    case Rule::PlyLimit: return "The line is as long as the engine allows.";
    case Rule::Stopped: return "The search was stopped here, so there is no result.";
    default: return fmt::format("The rule {} ended this node.", to_string(node.ending));
  }
}

std::string describe_tt_entry(const TreeNode& node) {
  const auto& [best, lower, upper] = node.entry;
  std::string held;
  if (lower.depth >= 0) held += fmt::format(", at least {} at depth {}", lower.score, lower.depth);
  if (upper.depth >= 0) held += fmt::format(", at most {} at depth {}", upper.score, upper.depth);
  if (!best.empty()) held += ", the best move " + move_text(node.best_name, best);
  if (held.empty()) return "The TT has no entry for this position: it was not searched, or was overwritten.";
  return fmt::format("The TT entry, for {}: {}.", node.position.mover(), held.substr(2));
}

}  // namespace

NodeSummary summarize(const TreeNode& node) {
  NodeSummary summary{.title = title_of(node), .notes = notes_of(node)};
  if (node.origin == Origin::Probed && !node.move.empty()) {
    summary.label = node.entry.label();
    summary.kind = node.entry.kind();
  }
  if (node.is(Role::Solver) && !node.best.empty()) summary.label = "＝" + score_text(node.score);
  if (node.origin != Origin::Traced || node.role == Role::Solver) return summary;

  const int sign = node.move.empty() ? 1 : -1;
  const int score = sign * node.score;
  const int low = sign > 0 ? node.alpha : -node.beta;
  const int high = sign > 0 ? node.beta : -node.alpha;
  summary.window = fmt::format("({},{})", score_text(low), score_text(high));
  if (node.evaluation) summary.evaluation = score_text(sign * *node.evaluation);
  if (node.role != Role::Root) summary.label = fmt::format("{}：", node.depth);
  if (node.ending == Rule::Stopped) return summary;
  summary.kind = score >= high ? ScoreKind::Beta : score <= low ? ScoreKind::Alpha : ScoreKind::Pv;
  summary.label += (summary.kind == ScoreKind::Beta    ? "≥"
                    : summary.kind == ScoreKind::Alpha ? "≤"
                                                       : "＝") +
                   score_text(score);
  return summary;
}

std::string describe_ending(const TreeNode& node, const TreeNode* parent) {
  switch (node.origin) {
    case Origin::Search: return "Each row below is a pass over the root moves, or a turn of the mate solver.";
    case Origin::Skipped: return describe_pruned_move(node, *parent);
    case Origin::Probed: return describe_tt_entry(node);
    case Origin::Traced: break;
  }
  if (node.role != Role::Solver) return describe_rule(node);
  return node.best.empty() ? "The mate solver proved no mate in this turn."
                           : fmt::format("The mate solver proved a mate by {}.", move_text(node.best_name, node.best));
}

std::string describe_search(const Tree& tree) {
  const SearchFacts& facts = tree.facts();
  const TreeNode& top = tree.top();
  return fmt::format("{}, go {}: {} {}; it played {}", facts.engine, facts.limit, with_commas(facts.nodes),
                     facts.method == Method::Trace ? "nodes traced" : "positions probed",
                     top.best.empty() ? "no move" : move_text(top.best_name, top.best));
}

std::string score_text(int score) {
  const int size = std::abs(score);
  const std::string_view sign = score < 0 ? "-" : "";
  if (size < trace::kLeastWin) return std::to_string(score);
  if (size >= trace::kInfinite) return fmt::format("{}∞", sign);
  const bool is_mate = size > trace::kRuleWin;
  const int plies = (is_mate ? trace::kMate : trace::kRuleWin) - size;
  // The edge of a window around a mate is no distance.
  constexpr int kFarthestWin = 256;
  return plies > kFarthestWin ? std::to_string(score) : fmt::format("{}{}{}", sign, is_mate ? 'M' : 'R', plies);
}

std::string move_text(std::string_view name, std::string_view move) {
  return name == move ? std::string(move) : fmt::format("{} ({})", name, move);
}

std::string line_text(std::span<const TreeNode> path) {
  std::string text;
  for (const TreeNode& node : path)
    if (!node.move.empty()) text.append(text.empty() ? "" : " ").append(node.name);
  return text;
}

std::string location_text(std::span<const TreeNode> path) {
  const std::string line = line_text(path);
  const bool in_pass = path.size() > 1 && path[1].is(Role::Root);
  return (in_pass ? fmt::format("in iteration {}, ", path[1].iteration()) : "") +
         (line.empty() ? "at the root" : "after " + line);
}

std::string with_commas(std::int64_t count) {
  std::string text = std::to_string(count);
  for (auto at = std::ssize(text) - 3; at > int(count < 0); at -= 3) text.insert(at, ",");
  return text;
}

}  // namespace chuhe::treeview
