#include "treeview/query/words.h"

#include <algorithm>
#include <cstdlib>

#include "common/core/strings.h"
#include "common/notation/characters.h"

namespace chuhe::treeview {
namespace {

using Origin = StoredNode::Origin;
using trace::Role;
using trace::Rule;

std::string title_of(const Spot& spot) {
  if (!spot.move.empty()) return spot.name;
  if (spot.origin != Origin::Traced) return spot.origin == Origin::Search ? "search" : "root";
  switch (spot.role) {
    case Role::Root:
      return fmt::format("iteration {}{}", spot.iteration(),
                         spot.number > 1 ? fmt::format(", line {}", spot.number) : "");
    case Role::Solver: return "mate solver";
    case Role::Singular: return "singular test";
    case Role::Razor: return "razor test";
    default: return std::string(to_string(spot.role));
  }
}

std::string notes_of(const Spot& spot) {
  std::string notes;
  const auto note = [&](std::string_view text) { (notes += notes.empty() ? "" : ", ") += text; };
  if (spot.is(Role::Research)) note("searched again");
  if (spot.is(Role::ProbCut) || spot.is(Role::ProbCutCheck)) note("probcut test");
  if (spot.is(Role::Root) && spot.beta - spot.alpha == 1) note("null window");
  if (spot.extension != 0) note(fmt::format("{} {:+}", to_string(spot.extended_by), spot.extension));
  if (spot.reduction != 0)
    note(fmt::format("{} {}", spot.reduction > 0 ? "reduced" : "deepened", std::abs(spot.reduction)));
  if (spot.shortened != 0)
    note(fmt::format("{} {}", spot.shortened > 0 ? "shortened" : "lengthened", std::abs(spot.shortened)));
  if (spot.origin == Origin::Skipped)
    note(fmt::format("pruned: {}", to_string(spot.ending)));
  else if (spot.ending == Rule::Cutoff)
    note("cut by " + spot.best_name);
  else if (spot.ending != Rule::None)
    note(fmt::format("ended: {}", to_string(spot.ending)));
  else if (!spot.best.empty())
    note("best " + spot.best_name);
  if (spot.twin != 0) note(fmt::format("same position as #{}", spot.twin));
  return notes;
}

std::string tell_skip(const Spot& spot, const Spot& parent) {
  const std::string_view side = parent.place.mover();
  const std::string evaluation = parent.evaluation ? score_text(*parent.evaluation) : "unknown";
  switch (spot.ending) {
    case Rule::Futility:
      return fmt::format(
          "Futility pruning skipped it: {}'s static score was {}, and even with the margin only {}, no more than "
          "alpha.",
          side, evaluation, score_text(spot.measure));
    case Rule::Delta:
      return fmt::format(
          "Delta pruning skipped it: {}'s static score was {}, and with the victim and the margin only {}, no more "
          "than alpha.",
          side, evaluation, score_text(spot.measure));
    case Rule::History:
      return fmt::format("History pruning skipped it: it had failed so often elsewhere that its history score was {}.",
                         spot.measure);
    case Rule::Exchange:
      return fmt::format("Exchange pruning skipped it: the captures on its square would lose {}{}.",
                         spot.measure < 0 ? "more than " : "material",
                         spot.measure < 0 ? std::to_string(-spot.measure) : "");
    case Rule::LateMove:
      return fmt::format("Late-move pruning skipped it: it was only number {} in the order.", spot.number);
    case Rule::QuietEvasion:
      return "It was skipped: past the horizon, no quiet evasion is tried once another has escaped mate.";
    default: return fmt::format("The rule {} skipped it.", to_string(spot.ending));
  }
}

std::string tell_moves(const Spot& spot) {
  const std::string_view side = spot.place.mover();
  const std::string score = score_text(spot.score);
  if (!spot.best.empty())
    return fmt::format("{}'s best move was {}, with {}.", side, move_text(spot.best_name, spot.best), score);
  if (spot.depth == 0 && !spot.place.in_check())
    return fmt::format("Past the horizon, no capture {} for {}, who was left with {}.",
                       spot.score > spot.alpha ? "beat the static score" : "rose above alpha", side, score);
  return fmt::format("No move that {} tried rose above alpha, {}; the best bound was {}.", side, score_text(spot.alpha),
                     score);
}

std::string tell_rule(const Spot& spot) {
  const std::string_view side = spot.place.mover();
  const std::string score = score_text(spot.score);
  const std::string beta = score_text(spot.beta);
  const std::string measure = score_text(spot.measure);
  const std::string best = move_text(spot.best_name, spot.best);
  switch (spot.ending) {
    case Rule::None: return tell_moves(spot);
    case Rule::Cutoff:
      return fmt::format("{}'s {} scored {}, at least beta, {}, and cut off.", side, best, score, beta);
    case Rule::Table:
      return fmt::format("The hash table gave {} for {}, from a search of depth {}.", score, side, spot.measure);
    case Rule::StandPat:
      return fmt::format("Past the horizon, {} stood pat: {} was at least beta, {}.", side, score, beta);
    case Rule::ReverseFutility:
      return fmt::format(
          "Reverse futility pruning ended this node without a move: {}'s estimate less the margin was still {}, at "
          "least beta, {}.",
          side, measure, beta);
    case Rule::Razoring:
      return fmt::format(
          "Razoring ended this node: {}'s estimate plus the margin was only {}, below alpha, {}, and captures alone "
          "reached {}.",
          side, measure, score_text(spot.alpha), score);
    case Rule::NullMove:
      return fmt::format("Null-move pruning ended this node: even after passing, {} scored {}, at least beta, {}.",
                         side, score, beta);
    case Rule::ProbCut:
      return fmt::format(
          "ProbCut ended this node: in a shallow search {}'s {} scored {}, at least the raised bar of {}.", side, best,
          score, measure);
    case Rule::MultiCut:
      return fmt::format("Multi-cut ended this node: even without the table's move, {} scored {}, at least beta, {}.",
                         side, score, beta);
    case Rule::NoMoves: return fmt::format("{} is {}.", side, spot.place.in_check() ? "checkmated" : "stalemated");
    case Rule::Repetition:
      if (std::abs(spot.score) < trace::kLeastWin) return "The position repeats, which is a draw.";
      return fmt::format("The position repeats, and {} loses by perpetual check or chase.",
                         spot.score < 0 ? side : spot.place.opponent());
    case Rule::DrawByCount: return "The game ends here, by the move limit or for lack of material.";
    case Rule::MateDistance: return "Mate-distance pruning ended this node: a quicker mate was known already.";
    case Rule::Tablebase:
      if (std::abs(spot.score) < trace::kLeastWin) return "The endgame tables say that this is a draw.";
      return fmt::format("The endgame tables say that {} wins.", spot.score > 0 ? side : spot.place.opponent());
    case Rule::PlyLimit: return "The line is as long as the engine allows.";
    case Rule::Stopped: return "The search was stopped here, so there is no result.";
    default: return fmt::format("The rule {} ended this node.", to_string(spot.ending));
  }
}

std::string tell_entry(const Spot& spot) {
  const auto& [best, lower, upper] = spot.entry;
  std::string held;
  if (lower.depth >= 0) held += fmt::format(", at least {} at depth {}", lower.score, lower.depth);
  if (upper.depth >= 0) held += fmt::format(", at most {} at depth {}", upper.score, upper.depth);
  if (!best.empty()) held += ", the best move " + move_text(spot.best_name, best);
  if (held.empty()) return "The hash table has nothing on this position: it was not searched, or was overwritten.";
  return fmt::format("For {}, the engine holds: {}.", spot.place.mover(), held.substr(2));
}

}  // namespace

Summary summarize(const Spot& spot) {
  Summary summary{.title = title_of(spot), .notes = notes_of(spot)};
  if (spot.origin == Origin::Probed && !spot.move.empty()) {
    summary.label = spot.entry.label();
    summary.kind = spot.entry.kind();
  }
  if (spot.is(Role::Solver) && !spot.best.empty()) summary.label = "＝" + score_text(spot.score);
  if (spot.origin != Origin::Traced || spot.role == Role::Solver) return summary;

  const int sign = spot.move.empty() ? 1 : -1;
  const int score = sign * spot.score;
  const int low = sign > 0 ? spot.alpha : -spot.beta;
  const int high = sign > 0 ? spot.beta : -spot.alpha;
  summary.window = fmt::format("({},{})", score_text(low), score_text(high));
  if (spot.evaluation) summary.evaluation = score_text(sign * *spot.evaluation);
  if (spot.role != Role::Root) summary.label = fmt::format("{}：", spot.depth);
  if (spot.ending == Rule::Stopped) return summary;
  summary.kind = score >= high ? Kind::Beta : score <= low ? Kind::Alpha : Kind::Pv;
  summary.label += (summary.kind == Kind::Beta ? "≥" : summary.kind == Kind::Alpha ? "≤" : "＝") + score_text(score);
  return summary;
}

std::string tell_ending(const Spot& spot, const Spot* parent) {
  switch (spot.origin) {
    case Origin::Search: return "Each row below is a pass over the root moves, or a turn of the mate solver.";
    case Origin::Skipped: return tell_skip(spot, *parent);
    case Origin::Probed: return tell_entry(spot);
    case Origin::Traced: break;
  }
  if (spot.role != Role::Solver) return tell_rule(spot);
  return spot.best.empty() ? "The mate solver proved no mate in this turn."
                           : fmt::format("The mate solver proved a mate by {}.", move_text(spot.best_name, spot.best));
}

std::string tell_search(const Tree& tree) {
  const SearchFacts& facts = tree.facts();
  const Spot& top = tree.top();
  return fmt::format("{}, go {}: {} {}; it played {}", facts.engine, facts.limit, grouped(facts.nodes),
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

std::string line_text(std::span<const Spot> path) {
  std::string text;
  for (const Spot& spot : path)
    if (!spot.move.empty()) (text += text.empty() ? "" : " ") += spot.name;
  return text;
}

std::string place_text(std::span<const Spot> path) {
  const std::string line = line_text(path);
  const bool in_pass = path.size() > 1 && path[1].is(Role::Root);
  return (in_pass ? fmt::format("in iteration {}, ", path[1].iteration()) : "") +
         (line.empty() ? "at the root" : "after " + line);
}

std::string grouped(std::int64_t count) {
  std::string text = std::to_string(count);
  for (auto place = std::ssize(text) - 3; place > int(count < 0); place -= 3) text.insert(place, ",");
  return text;
}

}  // namespace chuhe::treeview
