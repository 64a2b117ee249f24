#include "bookmaker/growth/scored_graph.h"

#include <algorithm>
#include <map>

#include "common/bookmaking/book_cutter.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/rules/judge.h"

namespace chuhe::bookmaker {
namespace {

template <Game G>
std::uint16_t code_of(const Position<G>& pos, typename G::Move move) {
  return book::KeyTracker<G>(pos).canonical(move).move;
}

/// The node's move with this code, which is added if need be. Null if it is illegal.
template <Game G>
GraphMove<G>* move_with_code(GraphNode<G>& node, std::uint16_t code) {
  const auto place = std::ranges::lower_bound(node.moves, code, {}, &GraphMove<G>::code);
  if (place != node.moves.end() && place->code == code) return &*place;
  GraphMove<G> added{{code}, book::Format<G>::decode(node.position, code)};
  if (!node.position.is_legal(added.move)) return nullptr;
  added.child_key = book::canonical_key(node.position.after(added.move));
  return &*node.moves.insert(place, added);
}

/// Sets a field of a node or move, and marks it for saving if that is a change.
template <class Row, class Field, class Value>
void update(Row& row, Field& field, const Value& value) {
  row.is_unsaved |= field != value;
  field = value;
}

/// Gives the node's moves the book's weights, and adds the moves that it lacks.
template <Game G>
void take_weights(GraphNode<G>& node, const BookFile<G>& book) {
  std::map<std::uint16_t, int> weights;
  for (const auto& [move, weight] : book.probe(node.position)) {
    if (weight <= 0 && book.kind() != book::BookKind::Obk) continue;
    // In a symmetric position, a book gives a move on the centre file twice its weight.
    const bool doubled = book::KeyTracker<G>(node.position).symmetric() && !book::mirror_move_of(node.position, move);
    const std::uint16_t code = code_of(node.position, move);
    weights.try_emplace(code, std::max(doubled ? weight / 2 : weight, 1));
    move_with_code(node, code);
  }
  if (weights.empty()) return;  // those of an earlier book stay
  const bool has_games = std::ranges::any_of(node.moves, [](const GraphMove<G>& move) { return move.games > 0; });
  for (GraphMove<G>& move : node.moves) {
    update(move, move.weight, weights[move.code]);
    // A later book may have been cut from these scores, which must not count twice.
    if (!has_games && !move.score && move.prior == 0) update(move, move.prior, move.weight);
  }
}

}  // namespace

template <Game G>
Position<G> canonical_position(const Position<G>& pos) {
  if constexpr (std::same_as<G, Xiangqi>)
    if (const book::Locks locks = book::Locks::of(pos); locks.mirror < locks.own)
      return Position<G>::from_setup(mirrored(pos.setup())).value_or(pos);
  return pos;
}

template <Game G>
Result<ScoredGraph<G>> ScoredGraph<G>::load(StatisticsDatabase& statistics, const BookFile<G>* book) {
  ScoredGraph graph(statistics, book);
  const Result<> loaded = statistics.scores().for_each_position(
      [&](const StoredPosition& facts, std::string_view fen) { return graph.load_position(facts, fen); });
  if (!loaded) return fail(loaded.error());
  graph.back_up();
  return graph;
}

template <Game G>
Result<> ScoredGraph<G>::load_position(const StoredPosition& facts, std::string_view fen) {
  const auto damaged = [&] {
    return fail("{}: the scores of {} are damaged", printable(statistics_->path()), in_quotes(fen));
  };
  const Result<Position<G>> pos = parse_position<G>(fen);
  if (!pos || book::canonical_key(*pos) != facts.key) return damaged();
  numbers_.emplace(facts.key, nodes_.size());
  GraphNode<G>& node = nodes_.emplace_back(GraphNode<G>{facts, canonical_position(*pos)});
  for (const StoredMove& stored : statistics_->scores().moves(facts.key)) {
    GraphMove<G>* move = move_with_code(node, stored.code);
    if (!move) return damaged();
    static_cast<StoredMove&>(*move) = stored;
  }
  return add_known_moves(node);
}

template <Game G>
Result<> ScoredGraph<G>::add_known_moves(GraphNode<G>& node) const {
  Result<> found = statistics_->find(node.key, [&](const book::MoveCount& count) {
    if (GraphMove<G>* move = move_with_code(node, count.move)) {
      move->games += count.total();
      move->points += book::CutOptions().points(count);
    }
  });
  if (book_) take_weights(node, *book_);
  return found;
}

template <Game G>
std::uint32_t ScoredGraph<G>::find(std::uint64_t key) const {
  const auto place = numbers_.find(key);
  return place == numbers_.end() ? kNoChild : place->second;
}

template <Game G>
Result<GraphNode<G>> ScoredGraph<G>::node_for(const Position<G>& pos) const {
  const std::uint64_t key = book::canonical_key(pos);
  if (const std::uint32_t number = find(key); number != kNoChild) return nodes_[number];
  GraphNode<G> node{{key}, canonical_position(pos)};
  return add_known_moves(node).map([&] { return std::move(node); });
}

template <Game G>
std::uint32_t ScoredGraph<G>::add(const Position<G>& pos, const StoredPosition& facts) {
  const auto [place, is_new] = numbers_.try_emplace(facts.key, nodes_.size());
  if (is_new) {
    GraphNode<G>& node = nodes_.emplace_back(GraphNode<G>{facts, pos, {}, true});
    if (status_) status_ = add_known_moves(node);
  }
  return place->second;
}

template <Game G>
bool ScoredGraph<G>::add_choice(std::uint32_t node, typename G::Move move, int score) {
  GraphMove<G>* chosen = move_with_code(nodes_[node], code_of(nodes_[node].position, move));
  if (!chosen || chosen->searched) return false;
  update(*chosen, chosen->searched, score);
  if (!chosen->score) chosen->score = score;
  return true;
}

template <Game G>
void ScoredGraph<G>::make_root(std::uint32_t node) {
  update(nodes_[node], nodes_[node].is_root, true);
}

template <Game G>
void ScoredGraph<G>::merge(const ScoredGraph& other) {
  for (const GraphNode<G>& theirs : other.nodes_) {
    const std::uint32_t node = add(theirs.position, theirs);
    if (theirs.is_root) make_root(node);
    for (const GraphMove<G>& move : theirs.moves) {
      if (move.searched) add_choice(node, move.move, *move.searched);
      GraphMove<G>* ours = move_with_code(nodes_[node], move.code);
      if (ours && ours->weight == 0) update(*ours, ours->weight, move.weight);
      if (ours && ours->prior == 0) update(*ours, ours->prior, move.prior);
    }
  }
  for (GraphNode<G>& node : nodes_) update(node, node.by_shard, false);
}

template <Game G>
void ScoredGraph<G>::back_up() {
  const auto has_score = [](const GraphMove<G>& move) { return move.child != kNoChild || move.searched; };
  std::vector<MinimaxNode> plain(nodes_.size());
  for (std::size_t number = 0; number < nodes_.size(); ++number) {
    plain[number].score = nodes_[number].searched;
    for (GraphMove<G>& move : nodes_[number].moves) {
      if (move.child == kNoChild) move.child = find(move.child_key);
      if (has_score(move)) plain[number].moves.push_back({move.child, move.searched.value_or(0)});
    }
  }
  components_ = minimax(plain, [&](std::span<const MinimaxStep> cycle) { return judge_cycle(cycle, plain); });
  for (std::size_t number = 0; number < nodes_.size(); ++number) {
    GraphNode<G>& node = nodes_[number];
    update(node, node.score, plain[number].score);
    auto scored = plain[number].moves.begin();
    for (GraphMove<G>& move : node.moves)
      update(move, move.score, has_score(move) ? std::optional((scored++)->score) : std::nullopt);
  }
}

template <Game G>
int ScoredGraph<G>::judge_cycle(std::span<const MinimaxStep> cycle, std::span<const MinimaxNode> plain) const {
  const Position<G>& first = nodes_[cycle.front().node].position;
  std::vector<Position<G>> line = {first};
  for (const auto [number, index] : cycle) {
    const GraphNode<G>& node = nodes_[number];
    const auto move = std::ranges::find(node.moves, plain[number].moves[index].child, &GraphMove<G>::child)->move;
    line.push_back(line.back().after(turned_to(line.back(), node.position, move)));
  }
  // A cycle that ends in the mirror image of its start repeats it after a second, mirrored round.
  if constexpr (std::same_as<G, Xiangqi>)
    if (line.back().key() != first.key())
      for (std::size_t ply = 1; ply <= cycle.size(); ++ply)
        line.push_back(line.back().after(mirrored(line[ply].last_move())));
  const Outcome outcome = typename G::Rules().judge_cycle(line).outcome;
  if (outcome == win_for(first.side_to_move())) return kWinScore;
  return outcome == win_for(~first.side_to_move()) ? -kWinScore : 0;
}

template <Game G>
Result<> ScoredGraph<G>::save() {
  if (!status_) return status_;
  statistics_->begin();
  for (GraphNode<G>& node : nodes_) {
    if (std::exchange(node.is_unsaved, false)) statistics_->scores().put(node, to_fen(node.position));
    for (GraphMove<G>& move : node.moves)
      if (std::exchange(move.is_unsaved, false)) statistics_->scores().put(node.key, move);
  }
  return statistics_->commit();
}

template Position<Xiangqi> canonical_position(const Position<Xiangqi>&);
template Position<Chess> canonical_position(const Position<Chess>&);
template class ScoredGraph<Xiangqi>;
template class ScoredGraph<Chess>;

}  // namespace chuhe::bookmaker
