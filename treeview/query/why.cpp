#include "treeview/query/why.h"

#include <algorithm>

#include "treeview/query/walk.h"
#include "treeview/query/words.h"

namespace chuhe::treeview {
namespace {

using Origin = StoredNode::Origin;
using trace::Role;
using trace::Rule;

std::string_view tell_extension(Rule rule) {
  if (rule == Rule::OneReply) return ", as the only legal move";
  return rule == Rule::MateThreat ? ", as a pass would have been mated" : "";
}

std::string tell_depth(const Spot& spot) {
  std::string text = spot.depth > 0 ? fmt::format("to depth {}", spot.depth) : "by captures alone";
  if (spot.is(Role::ProbCut) || spot.is(Role::ProbCutCheck)) text += " as a ProbCut test";
  if (spot.is(Role::Research) && spot.beta - spot.alpha > 1) text += " with the full window";
  if (spot.reduction > 0) text += fmt::format(" (reduced by {})", spot.reduction);
  if (spot.extension != 0)
    text += fmt::format(" ({} extension of {}{})", to_string(spot.extended_by), spot.extension,
                        tell_extension(spot.extended_by));
  return text;
}

/// How the move fared among its rivals.
std::string tell_result(const Spot& spot, const Spot& host) {
  const std::string score = score_text(-spot.score);
  const std::string_view side = host.place.mover();
  if (spot.ending == Rule::Stopped) return "The search was stopped before it had a result.";
  if (spot.score <= spot.alpha && (host.best == spot.move || host.ending == Rule::NullMove))
    return fmt::format("It scored at least {} for {}, enough to cut off.", score, side);
  if (host.best == spot.move) return fmt::format("It scored {} for {}, and was the best move.", score, side);
  const std::string_view bound = spot.score >= spot.beta ? "at most " : spot.score <= spot.alpha ? "at least " : "";
  if (!host.best.empty())
    return fmt::format("It scored {}{} for {}, against {} for {}.", bound, score, side, score_text(host.score),
                       move_text(host.best_name, host.best));
  return fmt::format("It scored {}{} for {}, who needed more than {}.", bound, score, side, score_text(host.alpha));
}

std::string tell_tries(const Step& step) {
  const Spot& host = step.hosts.back();
  const Spot& last = step.tries.back();
  if (last.origin == Origin::Skipped) return "was picked but not searched. " + tell_ending(last, &host);
  if (last.origin == Origin::Probed) {
    const std::string label = last.entry.label();
    return fmt::format("{}{} {}'s best move (#{}).", label.empty() ? "has no score" : "is listed as " + label,
                       host.best == last.move ? ", and is" : ", and is not", host.place.mover(), last.id);
  }
  std::string text =
      last.number > 0 ? fmt::format("was number {} in the order, and was searched", last.number) : "was searched";
  for (const Spot& attempt : step.tries)
    if (attempt.origin == Origin::Traced) text += (text.ends_with("searched") ? " " : ", then ") + tell_depth(attempt);
  return fmt::format("{} (#{}). {}", text, last.id, tell_result(last, host));
}

/// The line that gave a node its result, and what ended that.
std::string tell_verdict(Tree& tree, const Spot& spot) {
  std::string text = tell_ending(spot, nullptr);
  const std::vector<Spot> line = deciding_line(tree, spot);
  if (line.empty()) return text;
  const bool refuted = spot.origin == Origin::Traced && spot.score >= spot.beta && !spot.move.empty();
  if (const std::string moves = line_text(line); !moves.empty())
    text += fmt::format(" {}: {}.", refuted ? "The refutation" : "The line that decided it", moves);
  return fmt::format("{} At its end (#{}): {}", text, line.back().id, tell_ending(line.back(), nullptr));
}

std::string tell_absence(Tree& tree, const Step& step, const std::string& move) {
  const Spot& host = step.hosts.back();
  if (host.origin == Origin::Probed)
    return host.entry.is_expandable() || host.has_children() ? "was not probed."
                                                             : "lies beyond what the hash table holds.";
  if (move == trace::kPass) return "was not tried. " + tell_ending(host, nullptr);
  const bool ran_out = host.ending == Rule::None;
  if (ran_out && host.is(Role::Root))
    return "was not among the root's moves: it was banned, or it loses by perpetual check or chase.";
  if (ran_out && host.depth == 0 && host.place.is_quiet(move))
    return "was never tried: it lies past the horizon, where only captures and evasions are searched.";
  if (ran_out && host.last_quiet > 0 && host.place.is_quiet(move))
    return fmt::format("was never tried: at depth {}, late-move pruning dropped the quiet moves after number {}.",
                       host.depth, host.last_quiet);
  if (ran_out && host.is(Role::Singular)) return "was left out of this test, being the table's move.";
  return "was never tried. " + tell_verdict(tree, host);
}

/// How the search got from a node to where its moves were tried.
std::string tell_detours(Tree& tree, const Step& step) {
  std::string text;
  for (std::size_t i = 0; i + 1 < step.hosts.size(); ++i) {
    text += tell_ending(step.hosts[i], nullptr) + ' ';
    const Id next = step.hosts[i + 1].id;
    text += step.hosts[i].ending == Rule::Table
                ? fmt::format("That was #{}, {}. ", next, place_text(tree.path_to(next)))
                : fmt::format("That test was #{}. ", next);
  }
  return text + "The line goes on there.";
}

/// An iteration may well have looked at a line that a later one had no need of.
std::optional<std::string> tell_earlier_search(Tree& tree, const Spot& root, std::span<const std::string> line) {
  if (!root.is(Role::Root)) return std::nullopt;
  const std::optional<Spot> end = follow_in_any_pass(tree, line);
  const std::vector<Spot> path = tree.path_to(end ? end->id : 0);
  if (path.size() < 2) return "No other iteration reached the end of the line either.";
  return fmt::format("The end of the line was last reached in iteration {}, with {} (#{}).", path[1].iteration(),
                     summarize(*end).label, end->id);
}

}  // namespace

Explanation explain(Tree& tree, const Spot& root, std::span<const std::string> line) {
  Explanation told;
  Spot at = line.empty() ? root : pass_for(tree, root, line.front());
  if (at.id != root.id)
    told.paragraphs.push_back(
        fmt::format("A null-window pass ends at its first good move. The last pass of this iteration that "
                    "found none, and so tried every move, was #{}, with {}.",
                    at.id, summarize(at).label));
  int number = 0;
  for (const std::string& move : line) {
    Step step = take_step(tree, at, move);
    const bool searched = !step.tries.empty() && step.tries.back().origin != Origin::Skipped;
    if (step.hosts.size() > 1) told.paragraphs.push_back(tell_detours(tree, step));
    told.paragraphs.push_back(fmt::format("{}. {} {}", ++number, move_text(at.place.write(move, tree.notation()), move),
                                          step.tries.empty() ? tell_absence(tree, step, move) : tell_tries(step)));
    if (!searched) {
      told.reached = step.hosts.back().id;
      if (auto earlier = tell_earlier_search(tree, root, line)) told.paragraphs.push_back(std::move(*earlier));
      return told;
    }
    at = std::move(step.tries.back());
  }
  told.reached = at.id;
  told.paragraphs.push_back(tell_verdict(tree, at));
  return told;
}

}  // namespace chuhe::treeview
