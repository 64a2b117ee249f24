#include "common/review/saved_review.h"

#include <cmath>

#include "common/core/strings.h"
#include "common/review/annotate.h"

namespace chuhe::review {

std::optional<Score> parse_score(std::string_view text, Color mover) {
  constexpr int kLargest = 1'000'000;
  text = trim(text.substr(0, text.find(',')));
  const bool mate = text.starts_with('#');
  if (mate) text.remove_prefix(1);
  if (text.starts_with('+')) text.remove_prefix(1);
  const Result<double> number = parse_decimal(text, -kLargest, kLargest);
  if (!number) return std::nullopt;
  const auto value = int(std::lround(*number * (mate ? 1 : 100) * (mover == Color::Black ? -1 : 1)));
  if (!mate) return Score{.value = value};
  return Score{Score::Kind::Mate, value > 0 ? 2 * value - 1 : 2 * value};
}

template <Game G>
std::optional<typename G::Move> better_move(const MoveTree<typename G::Move>& tree, NodeId node, const Diagram<G>& pos,
                                            const Verdict& verdict) {
  // Some moves read differently in two notations. The variation that the review added settles which was meant.
  for (NodeId other = tree.first_child(tree.parent(node)); other != kNoNode; other = tree.next_sibling(other))
    for (std::size_t notation = 0; notation < std::size(kNotationNames) && other != node; ++notation)
      if (write_move(pos, tree.move(other), Notation(notation)) == verdict.better) return tree.move(other);
  const auto move = read_move(pos, verdict.better);
  return move ? std::optional(*move) : std::nullopt;
}

template <Game G>
std::optional<GameReview<G>> read_review(const Record<G>& record, const typename G::Rules& rules) {
  const auto& tree = record.tree;
  Result<Diagram<G>> pos = to_diagram(record.start);
  if (!pos) return std::nullopt;
  GameReview<G> review{record.start.side_to_move};
  bool scored = false;
  for (NodeId node = kRoot; node != kNoNode; node = tree.first_child(node)) {
    const std::optional<Command> command = find_score_command(tree.annotation(node).comment);
    if (node != kRoot) {
      if (command && command->verdict)
        if (const auto better = better_move<G>(tree, node, *pos, *command->verdict))
          review.positions.back().line = {*better};
      play(*pos, tree.move(node));
    }
    review.positions.push_back({command ? parse_score(command->arguments, pos->side_to_move()) : std::nullopt});
    scored |= review.positions.back().score.has_value();
  }
  if (!scored) return std::nullopt;
  if (const Result<History<G>> history = main_history(record))
    if (const std::optional<Score> score = score_by_rules(*history, rules)) review.positions.back().score = score;

  review.losses.resize(review.positions.size() - 1);
  for (std::size_t ply = 0; ply < review.losses.size(); ++ply) {
    const std::optional<Score>& before = review.positions[ply].score;
    const std::optional<Score>& after = review.positions[ply + 1].score;
    if (before && after) review.losses[ply] = lost_chance(*before, opposite(*after));
  }
  return review;
}

void remove_summaries(std::string& introduction) {
  introduction = take_commands(introduction, [](const Command& command) { return command.is_player_summary; });
}

template std::optional<Xiangqi::Move> better_move<Xiangqi>(const MoveTree<Xiangqi::Move>&, NodeId,
                                                           const Diagram<Xiangqi>&, const Verdict&);
template std::optional<Chess::Move> better_move<Chess>(const MoveTree<Chess::Move>&, NodeId, const Diagram<Chess>&,
                                                       const Verdict&);
template std::optional<GameReview<Xiangqi>> read_review(const Record<Xiangqi>&, const Xiangqi::Rules&);
template std::optional<GameReview<Chess>> read_review(const Record<Chess>&, const Chess::Rules&);

}  // namespace chuhe::review
