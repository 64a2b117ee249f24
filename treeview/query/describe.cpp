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
  if (node.origin != Origin::Traced) return node.origin == Origin::Search ? tr("search") : tr("root");
  switch (node.role) {
    case Role::Root:
      return node.number > 1 ? tr("iteration {}, line {}", node.iteration(), node.number)
                             : tr("iteration {}", node.iteration());
    case Role::Solver: return tr("mate solver");
    case Role::Singular: return tr("singular test");
    case Role::Razor: return tr("razor test");
    case Role::Verification: return tr("verification");
    default: return std::string(to_string(node.role));
  }
}

std::string notes_of(const TreeNode& node) {
  std::string notes;
  const auto note = [&](std::string text) { notes = notes.empty() ? std::move(text) : notes + ", " + text; };
  if (node.is(Role::Research)) note(tr("re-search"));
  if (node.is(Role::ProbCut) || node.is(Role::ProbCutCheck)) note(tr("probcut test"));
  if (node.is(Role::Root) && node.beta - node.alpha == 1) note(tr("null window"));
  if (node.extension != 0) note(fmt::format("{} {:+}", to_string(node.extended_by), node.extension));
  if (node.reduction != 0)
    note(node.reduction > 0 ? tr("reduced {}", node.reduction) : tr("deepened {}", -node.reduction));
  if (node.shortened != 0)
    note(node.shortened > 0 ? tr("shortened {}", node.shortened) : tr("lengthened {}", -node.shortened));
  if (node.origin == Origin::Skipped)
    note(tr("pruned: {}", to_string(node.ending)));
  else if (node.ending == Rule::Cutoff)
    note(tr("cut by {}", node.best_name));
  else if (node.ending != Rule::None)
    note(tr("ended: {}", to_string(node.ending)));
  else if (!node.best.empty())
    note(tr("best {}", node.best_name));
  if (node.transposition != 0) note(tr("same position as #{}", node.transposition));
  return notes;
}

std::string describe_pruned_move(const TreeNode& node, const TreeNode& parent) {
  const std::string_view side = parent.position.mover();
  const std::string evaluation = parent.evaluation ? score_text(*parent.evaluation) : "?";
  switch (node.ending) {
    case Rule::Futility:
      return tr(
          "Futility pruning skipped it: {}'s static eval was {}, and the futility value, {}, was not above alpha.",
          side, evaluation, score_text(node.measure));
    case Rule::Delta:
      return tr(
          "Delta pruning skipped it: {}'s static eval was {}. Adding the captured piece and the margin gave {}, "
          "which was not above alpha.",
          side, evaluation, score_text(node.measure));
    case Rule::History:
      return tr("History pruning skipped it: its score by history, and by the policy if there is one, was only {}.",
                node.measure);
    case Rule::Exchange:
      if (node.measure > 0) return tr("SEE pruning skipped it: the exchange on its square would win too little.");
      return node.measure < 0 ? tr("SEE pruning skipped it: the exchange on its square would lose more than {}.",
                                   -std::int64_t(node.measure))
                              : tr("SEE pruning skipped it: the exchange on its square would lose material.");
    case Rule::LateMove:
      return tr("Late move pruning (LMP) skipped it: it was only number {} in the move order.", node.number);
    case Rule::QuietEvasion:
      return tr("Quiescence search skipped it: once one evasion avoids mate, quiet evasions are not tried.");
    default: return tr("The rule {} skipped it.", to_string(node.ending));
  }
}

std::string describe_searched_moves(const TreeNode& node) {
  const std::string_view side = node.position.mover();
  const std::string score = score_text(node.score);
  if (!node.best.empty())
    return tr("{}'s best move was {}, with {}.", side, move_text(node.best_name, node.best), score);
  if (node.depth == 0 && !node.position.in_check())
    return node.score > node.alpha
               ? tr("In quiescence search, no capture beat the static eval for {}, who was left with {}.", side, score)
               : tr("In quiescence search, no capture rose above alpha for {}, who was left with {}.", side, score);
  return tr("No move that {} tried rose above alpha ({}); the best bound was {}.", side, score_text(node.alpha), score);
}

std::string describe_rule(const TreeNode& node) {
  const std::string_view side = node.position.mover();
  const std::string score = score_text(node.score);
  const std::string beta = score_text(node.beta);
  const std::string measure = score_text(node.measure);
  const auto best = [&] { return move_text(node.best_name, node.best); };
  switch (node.ending) {
    case Rule::None: return describe_searched_moves(node);
    case Rule::Cutoff:
      return tr("{}'s {} scored {} and caused a beta cutoff (beta was {}).", side, best(), score, beta);
    case Rule::TtCutoff:
      return tr("TT cutoff: the entry gave {} for {}, from a search of depth {}.", score, side, node.measure);
    case Rule::StandPat: return tr("In quiescence search, {} stood pat: {} reached beta ({}).", side, score, beta);
    case Rule::ReverseFutility:
      return tr(
          "Reverse futility pruning ended this node without a move: {}'s eval minus the margin was {}, which "
          "reached beta ({}).",
          side, measure, beta);
    case Rule::Razoring:
      return tr(
          "Razoring ended this node: {}'s eval plus the margin was {}, below alpha ({}), and quiescence search "
          "gave {}.",
          side, measure, score_text(node.alpha), score);
    case Rule::NullMove:
      return tr("Null-move pruning ended this node: even after a null move, {} scored {} and reached beta ({}).", side,
                score, beta);
    case Rule::ProbCut:
      return tr("ProbCut ended this node: in a shallow search {}'s {} scored {} and reached the ProbCut beta ({}).",
                side, best(), score, measure);
    case Rule::MultiCut:
      return tr("Multi-cut ended this node: even without the TT move, {} scored {} and reached beta ({}).", side, score,
                beta);
    case Rule::NoMoves: return node.position.in_check() ? tr("{} is checkmated.", side) : tr("{} is stalemated.", side);
    case Rule::Repetition:
      if (std::abs(node.score) < trace::kLeastWin) return tr("The position repeats, which is a draw.");
      return tr("The position repeats, and {} loses by perpetual check or chase.",
                node.score < 0 ? side : node.position.opponent());
    case Rule::DrawByCount: return tr("The game ends here, by the move limit or for lack of material.");
    case Rule::MateDistance: return tr("Mate-distance pruning ended this node: a quicker mate was known already.");
    case Rule::Tablebase:
      if (std::abs(node.score) < trace::kLeastWin) return tr("The tablebases say that this is a draw.");
      return tr("The tablebases say that {} wins.", node.score > 0 ? side : node.position.opponent());
    case Rule::PlyLimit: return tr("The line is as long as the engine allows.");
    case Rule::Stopped: return tr("The search was stopped here, so there is no result.");
    default: return tr("The rule {} ended this node.", to_string(node.ending));
  }
}

std::string describe_tt_entry(const TreeNode& node) {
  const auto& [best, lower, upper] = node.entry;
  std::vector<std::string> held;
  if (lower.depth >= 0) held.push_back(tr("at least {} at depth {}", lower.score, lower.depth));
  if (upper.depth >= 0) held.push_back(tr("at most {} at depth {}", upper.score, upper.depth));
  if (!best.empty()) held.push_back(tr("the best move {}", move_text(node.best_name, best)));
  if (held.empty()) return tr("The TT has no entry for this position: it was not searched, or was overwritten.");
  return tr("The TT entry, for {}: {}.", node.position.mover(),
            join(std::vector<std::string_view>(held.begin(), held.end()), ", "));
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
  summary.window = '(' + score_text(low) + ',' + score_text(high) + ')';
  if (node.evaluation) summary.evaluation = score_text(sign * *node.evaluation);
  if (node.role != Role::Root) summary.label = std::to_string(node.depth) + "：";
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
    case Origin::Search: return tr("Each row below is a pass over the root moves, or a turn of the mate solver.");
    case Origin::Skipped: return describe_pruned_move(node, *parent);
    case Origin::Probed: return describe_tt_entry(node);
    case Origin::Traced: break;
  }
  if (node.role != Role::Solver) return describe_rule(node);
  return node.best.empty() ? tr("The mate solver proved no mate in this turn.")
                           : tr("The mate solver proved a mate by {}.", move_text(node.best_name, node.best));
}

std::string describe_search(const Tree& tree) {
  const SearchFacts& facts = tree.facts();
  const TreeNode& top = tree.top();
  const std::string nodes = with_commas(facts.nodes);
  return fmt::format(
      "{}, go {}: {}; {}", facts.engine, facts.limit,
      facts.method == Method::Trace ? tr("{} nodes traced", nodes) : tr("{} positions probed", nodes),
      top.best.empty() ? tr("it played no move") : tr("it played {}", move_text(top.best_name, top.best)));
}

std::string describe_unit(const Tree& tree) {
  return tree.facts().method == Method::Trace
             ? tr("Scores are in centipawns (cp). M4 is a mate 4 plies from the root, and R7 a win by rule in 7.")
             : tr("Scores are in the engine's own units.");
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
  if (!in_pass) return line.empty() ? tr("at the root") : tr("after {}", line);
  return line.empty() ? tr("in iteration {}, at the root", path[1].iteration())
                      : tr("in iteration {}, after {}", path[1].iteration(), line);
}

std::string with_commas(std::int64_t count) {
  std::string text = std::to_string(count);
  for (auto at = std::ssize(text) - 3; at > int(count < 0); at -= 3) text.insert(at, ",");
  return text;
}

}  // namespace chuhe::treeview
