#include "treeview/record/search_statistics.h"

#include <utility>

namespace chuhe::treeview {

using trace::Role;
using trace::Rule;

void SearchStatistics::add(const trace::Node& node, std::int64_t nodes) {
  if (node.role == Role::Solver) return;
  if (std::ssize(open_) < node.level + 2) open_.resize(node.level + 2);
  count_as_parent(std::exchange(open_[node.level + 1], {}), node);
  if (node.level > 0) count_as_child(open_[node.level], node, nodes);
}

void SearchStatistics::count_as_child(ChildCounts& children, const trace::Node& node, std::int64_t nodes) {
  const auto spend = [&](RuleCounts& counts, bool is_try) {
    counts.tries += int(is_try);
    counts.nodes += nodes;
  };
  switch (node.role) {
    case Role::Move:
      ++children.moves;
      children.extended[int(node.extended_by)] += int(node.extension > 0);
      if (node.reduction <= 0) break;
      spend(children.reductions, true);
      children.reductions.successes += int(node.score >= node.beta);
      break;
    case Role::NullMove:
    case Role::Verification: spend(children.null_move, node.role == Role::NullMove); break;
    case Role::ProbCut:
    case Role::ProbCutCheck: spend(children.probcut, children.probcut.tries == 0); break;
    case Role::Razor: spend(children.razoring, true); break;
    case Role::Singular: spend(children.singular, true); break;
    default: break;
  }
}

void SearchStatistics::count_as_parent(const ChildCounts& children, const trace::Node& node) {
  if (std::ssize(depths_) <= node.depth) depths_.resize(node.depth + 1);
  DepthCounts& at = depths_[node.depth];
  ++at.searches;
  at.expanded += int(children.moves > 0);
  at.moves += children.moves;
  at.skipped += std::ssize(node.skipped);
  at.cutoffs += int(node.ending == Rule::Cutoff);
  at.first_cutoffs += int(node.ending == Rule::Cutoff && children.moves == 1);

  const auto counts_of = [&](Rule rule) -> RuleCounts& { return at.rules[int(rule)]; };
  const auto add_to = [](RuleCounts& sum, const RuleCounts& part) {
    sum.tries += part.tries;
    sum.successes += part.successes;
    sum.nodes += part.nodes;
  };
  ++counts_of(node.ending).successes;
  for (const trace::Skip& skip : node.skipped) ++counts_of(skip.rule).successes;
  counts_of(Rule::LateMove).successes += int(node.last_quiet > 0);
  for (const Rule rule : {Rule::Check, Rule::Singular, Rule::OneReply, Rule::MateThreat})
    counts_of(rule).successes += children.extended[int(rule)];
  counts_of(Rule::MultiCut).tries += children.singular.tries;
  add_to(counts_of(Rule::Singular), children.singular);
  add_to(counts_of(Rule::NullMove), children.null_move);
  add_to(counts_of(Rule::Razoring), children.razoring);
  add_to(counts_of(Rule::ProbCut), children.probcut);
  add_to(at.reductions, children.reductions);
}

void SearchStatistics::save(store::Database& database) const {
  store::Statement insert_depth = database.prepare("INSERT INTO depths VALUES (?, ?, ?, ?, ?, ?)");
  store::Statement insert_rule = database.prepare("INSERT INTO yields VALUES (?, ?, ?, ?, ?)");
  for (int depth = 0; depth < std::ssize(depths_); ++depth) {
    const DepthCounts& at = depths_[depth];
    if (at.searches > 0) insert_depth.run(depth, at.searches, at.expanded, at.moves, at.cutoffs, at.first_cutoffs);
    if (const RuleCounts& all = at.reductions; all.tries > 0)
      insert_rule.run("reduction", depth, all.tries, all.successes, all.nodes);
    for (std::size_t index = 0; index < kRules; ++index) {
      const auto rule = Rule(index);
      RuleCounts counts = at.rules[index];
      if (rule == Rule::None || rule == Rule::Cutoff || rule == Rule::Stopped || counts.tries + counts.successes == 0)
        continue;
      // A rule without a test search of its own counts as tried at every node, or at every move.
      const bool of_moves =
          (rule > Rule::LateMove && rule != Rule::Tablebase) || (rule == Rule::LateMove && depth == 0);
      if (counts.tries == 0) counts.tries = of_moves ? at.moves + at.skipped : at.searches;
      insert_rule.run(to_string(rule), depth, counts.tries, counts.successes, counts.nodes);
    }
  }
}

}  // namespace chuhe::treeview
