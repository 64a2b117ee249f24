#include "treeview/query/tally.h"

#include <utility>

namespace chuhe::treeview {

using trace::Role;
using trace::Rule;

void Tally::add(const trace::Node& node, std::int64_t nodes) {
  if (node.role == Role::Solver) return;
  if (std::ssize(open_) < node.level + 2) open_.resize(node.level + 2);
  count_as_parent(std::exchange(open_[node.level + 1], {}), node);
  if (node.level > 0) count_as_child(open_[node.level], node, nodes);
}

void Tally::count_as_child(Below& below, const trace::Node& node, std::int64_t nodes) {
  const auto spend = [&](Yield& yield, bool is_try) {
    yield.tries += int(is_try);
    yield.nodes += nodes;
  };
  switch (node.role) {
    case Role::Move:
      ++below.moves;
      below.extended[int(node.extended_by)] += int(node.extension > 0);
      if (node.reduction <= 0) break;
      spend(below.reductions, true);
      below.reductions.successes += int(node.score >= node.beta);
      break;
    case Role::NullMove:
    case Role::Verification: spend(below.null_move, node.role == Role::NullMove); break;
    case Role::ProbCut:
    case Role::ProbCutCheck: spend(below.probcut, below.probcut.tries == 0); break;
    case Role::Razor: spend(below.razoring, true); break;
    case Role::Singular: spend(below.singular, true); break;
    default: break;
  }
}

void Tally::count_as_parent(const Below& below, const trace::Node& node) {
  if (std::ssize(depths_) <= node.depth) depths_.resize(node.depth + 1);
  AtDepth& at = depths_[node.depth];
  ++at.searches;
  at.expanded += int(below.moves > 0);
  at.moves += below.moves;
  at.skipped += std::ssize(node.skipped);
  at.cutoffs += int(node.ending == Rule::Cutoff);
  at.first_cutoffs += int(node.ending == Rule::Cutoff && below.moves == 1);

  const auto yield_of = [&](Rule rule) -> Yield& { return at.rules[int(rule)]; };
  const auto add_to = [](Yield& sum, const Yield& part) {
    sum.tries += part.tries;
    sum.successes += part.successes;
    sum.nodes += part.nodes;
  };
  ++yield_of(node.ending).successes;
  for (const trace::Skip& skip : node.skipped) ++yield_of(skip.rule).successes;
  yield_of(Rule::LateMove).successes += int(node.last_quiet > 0);
  for (const Rule rule : {Rule::Check, Rule::Singular, Rule::OneReply, Rule::MateThreat})
    yield_of(rule).successes += below.extended[int(rule)];
  yield_of(Rule::MultiCut).tries += below.singular.tries;
  add_to(yield_of(Rule::Singular), below.singular);
  add_to(yield_of(Rule::NullMove), below.null_move);
  add_to(yield_of(Rule::Razoring), below.razoring);
  add_to(yield_of(Rule::ProbCut), below.probcut);
  add_to(at.reductions, below.reductions);
}

void Tally::save(store::Database& database) const {
  store::Statement depths = database.prepare("INSERT INTO depths VALUES (?, ?, ?, ?, ?, ?)");
  store::Statement yields = database.prepare("INSERT INTO yields VALUES (?, ?, ?, ?, ?)");
  for (int depth = 0; depth < std::ssize(depths_); ++depth) {
    const AtDepth& at = depths_[depth];
    if (at.searches > 0) depths.run(depth, at.searches, at.expanded, at.moves, at.cutoffs, at.first_cutoffs);
    if (const Yield& all = at.reductions; all.tries > 0)
      yields.run("reduction", depth, all.tries, all.successes, all.nodes);
    for (std::size_t index = 0; index < kRules; ++index) {
      const auto rule = Rule(index);
      Yield yield = at.rules[index];
      if (rule == Rule::None || rule == Rule::Cutoff || rule == Rule::Stopped || yield.tries + yield.successes == 0)
        continue;
      // A rule without a search of its own has its chance at every node, or at every move.
      const bool of_moves =
          (rule > Rule::LateMove && rule != Rule::Tablebase) || (rule == Rule::LateMove && depth == 0);
      if (yield.tries == 0) yield.tries = of_moves ? at.moves + at.skipped : at.searches;
      yields.run(to_string(rule), depth, yield.tries, yield.successes, yield.nodes);
    }
  }
}

}  // namespace chuhe::treeview
