#include "bookmaker/growth/minimax.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace chuhe::bookmaker {
namespace {

constexpr int kInfinity = std::numeric_limits<int>::max();
/// Lines within a component are followed by recursion, so this bounds the stack.
constexpr std::size_t kLongestCycle = 200;

/// Tarjan's algorithm finds the strongly connected components, children first, and each is scored when it is complete.
class Minimax {
 public:
  Minimax(std::span<MinimaxNode> nodes, const CycleJudge& judge, std::size_t effort)
      : nodes_(nodes), judge_(judge), effort_(effort), states_(nodes.size()), components_(nodes.size()) {}

  std::vector<std::uint32_t> run() {
    for (std::uint32_t node = 0; node < nodes_.size(); ++node)
      if (states_[node].number == 0) search_from(node);
    return std::move(components_);
  }

 private:
  /// What is known of a node on the way.
  struct State {
    std::uint32_t number = 0;  // in the order of discovery, from 1
    std::uint32_t low_link = 0;
    bool is_scored = false;
    int lower = -kInfinity;  // what the side to move can force if endless play loses
    int upper = kInfinity;   // and if it wins
  };

  void search_from(std::uint32_t root) {
    std::vector<MinimaxStep> stack;
    const auto discover = [&](std::uint32_t node) {
      states_[node].number = states_[node].low_link = ++discovered_;
      open_.push_back(node);
      stack.push_back({node, 0});
    };
    discover(root);
    while (!stack.empty()) {
      const auto [node, move] = stack.back();
      if (move == nodes_[node].moves.size()) {
        stack.pop_back();
        if (states_[node].low_link == states_[node].number) close_component(node);
        continue;
      }
      const std::uint32_t child = nodes_[node].moves[move].child;
      if (child != kNoChild && states_[child].number == 0) {
        discover(child);
        continue;
      }
      if (stays_inside(nodes_[node].moves[move]))
        states_[node].low_link = std::min(states_[node].low_link, states_[child].low_link);
      ++stack.back().move;
    }
  }

  bool stays_inside(const MinimaxMove& move) const { return move.child != kNoChild && !states_[move.child].is_scored; }

  void close_component(std::uint32_t first) {
    const auto start = std::find(open_.rbegin(), open_.rend(), first).base() - 1;
    const std::span<const std::uint32_t> component(start, open_.end());
    for (const std::uint32_t node : component)
      for (MinimaxMove& move : nodes_[node].moves)
        if (move.child != kNoChild && !stays_inside(move)) move.score = -nodes_[move.child].score;
    if (!follow_all_lines(component)) score_cycles_as_draws(component);
    for (const std::uint32_t node : component) {
      if (!nodes_[node].moves.empty())
        nodes_[node].score = std::ranges::max(nodes_[node].moves, {}, &MinimaxMove::score).score;
      states_[node].is_scored = true;
      components_[node] = closed_;
    }
    ++closed_;
    open_.erase(start, open_.end());
  }

  /// Who loses a repetition depends on the whole cycle, so the lines are followed one by one. False if they are too
  /// many.
  bool follow_all_lines(std::span<const std::uint32_t> component) {
    effort_left_ = effort_;
    for (const std::uint32_t node : component)
      for (std::uint32_t index = 0; index < nodes_[node].moves.size(); ++index) {
        const std::optional<int> score = score_of({node, index});
        if (!score) return false;
        nodes_[node].moves[index].score = *score;
      }
    return true;
  }

  /// The score of a move at the end of `line_`.
  std::optional<int> score_of(MinimaxStep step) {
    const MinimaxMove& move = nodes_[step.node].moves[step.move];
    if (!stays_inside(move)) return move.score;
    if (effort_left_ == 0 || line_.size() == kLongestCycle) return std::nullopt;
    --effort_left_;
    line_.push_back(step);
    const auto earlier = std::ranges::find(line_, move.child, &MinimaxStep::node);
    const std::optional<int> reply = earlier == line_.end() ? best_score(move.child) : judge_({earlier, line_.end()});
    line_.pop_back();
    return reply ? std::optional(-*reply) : std::nullopt;
  }

  std::optional<int> best_score(std::uint32_t node) {
    int best = -kInfinity;
    for (std::uint32_t index = 0; index < nodes_[node].moves.size(); ++index) {
      const std::optional<int> score = score_of({node, index});
      if (!score) return std::nullopt;
      best = std::max(best, *score);
    }
    return best;
  }

  /// Narrows each node's bounds until none changes. Between them neither side can force a way out, so it is a draw.
  void score_cycles_as_draws(std::span<const std::uint32_t> component) {
    for (bool changed = true; changed;) {
      changed = false;
      for (std::size_t i = component.size(); i-- > 0;) changed |= narrow_bounds(component[i]);
    }
    for (const std::uint32_t node : component)
      for (MinimaxMove& move : nodes_[node].moves)
        if (stays_inside(move)) move.score = -std::clamp(0, states_[move.child].lower, states_[move.child].upper);
  }

  bool narrow_bounds(std::uint32_t node) {
    int lower = -kInfinity;
    int upper = -kInfinity;
    for (const MinimaxMove& move : nodes_[node].moves) {
      lower = std::max(lower, stays_inside(move) ? -states_[move.child].upper : move.score);
      upper = std::max(upper, stays_inside(move) ? -states_[move.child].lower : move.score);
    }
    State& state = states_[node];
    const bool changed = lower != state.lower || upper != state.upper;
    state.lower = lower;
    state.upper = upper;
    return changed;
  }

  std::span<MinimaxNode> nodes_;
  const CycleJudge& judge_;
  std::size_t effort_;
  std::size_t effort_left_ = 0;
  std::vector<State> states_;
  std::uint32_t discovered_ = 0;
  std::vector<std::uint32_t> open_;  // discovered, but not scored
  std::vector<std::uint32_t> components_;
  std::uint32_t closed_ = 0;
  std::vector<MinimaxStep> line_;
};

}  // namespace

std::vector<std::uint32_t> minimax(std::span<MinimaxNode> nodes, const CycleJudge& judge, std::size_t effort) {
  return Minimax(nodes, judge, effort).run();
}

}  // namespace chuhe::bookmaker
