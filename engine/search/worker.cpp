#include "engine/search/worker.h"

#include <cstring>

#include "engine/search/alpha_beta.h"

namespace chuhe::engine {
namespace {

/// By rank, and otherwise as they were.
template <Game G>
void sort_by_rank(std::span<RootMove<G>> moves) {
  const auto better = [](const RootMove<G>& a, const RootMove<G>& b) { return a.rank > b.rank; };
  for (auto move = moves.begin(); move != moves.end(); ++move)
    std::rotate(std::upper_bound(moves.begin(), move, *move, better), move, move + 1);
}

}  // namespace

template <Game G>
Worker<G>::Worker(TranspositionTable& table) : table_(table), statistics_(std::make_unique<Statistics<G>>()) {}

template <Game G>
void Worker<G>::clear() {
  std::memset(statistics_.get(), 0, sizeof *statistics_);
}

template <Game G>
void Worker<G>::start(const History<G>& game, std::span<const Move> moves, const Settings<G>& settings) {
  settings_ = settings;
  game_ = game;
  game_.reserve(kMaxPly + 1);
  root_ply_ = game_.plies();
  evaluator_.reset(settings.evaluation, game_.current(), kMaxPly);
  nodes_ = 0;
  nodes_to_poll_ = completed_depth_ = first_null_move_ply_ = 0;
  abandoned_ = false;

  const Position<G>& pos = game_.current();
  std::fill(std::begin(frames_), std::end(frames_), Frame{.sequel = no_sequel()});
  for (const auto square : occupied_squares(pos))
    frame_at(0)->structure.toggle(PlacedPiece<G>{pos.piece_on(square), square});
  for (int back = 1; back <= std::min(kFramesBeforeRoot, root_ply_); ++back) {
    const Position<G>& after = game_.at(root_ply_ - back + 1);
    frame_at(-back)->sequel = &statistics_->sequels[after.piece_on(after.last_move().to())][after.last_move().to()];
  }

  // The usual move order, so that even a search that is stopped at once gives a plausible move.
  Node root{.pos = pos, .frame = frame_at(0), .ply = 0, .depth = 0, .alpha = -kInfinite, .beta = kInfinite};
  table_decides<NodeType::Pv>(root);
  MovePicker<G> picker(pos, tallies(root.frame), root.table_move, {});
  root_moves_.clear();
  while (const Move move = picker.next())
    if (std::find(moves.begin(), moves.end(), move) != moves.end()) root_moves_.push_back({.line = {.moves = {move}}});
}

template <Game G>
bool Worker<G>::deepen(int depth, Supervisor<G>& supervisor) {
  supervisor_ = &supervisor;
  root_depth_ = depth;
  const std::size_t lines = std::min<std::size_t>(settings_.lines, root_moves_.size());
  for (std::size_t index = 0; index < lines && !abandoned_; ++index) {
    search_line(index, depth);
    if (!abandoned_) sort_by_rank(std::span(root_moves_).first(index + 1));
  }
  if (!abandoned_) completed_depth_ = depth;
  return !abandoned_;
}

template <Game G>
void Worker<G>::adopt(const Line<G>& line) {
  const auto proved = std::find_if(root_moves_.begin(), root_moves_.end(), [&](const RootMove<G>& root_move) {
    return root_move.move() == line.moves.front();
  });
  proved->line = line;
  std::rotate(root_moves_.begin(), proved, proved + 1);
}

/// Finds the best of the root moves from `index` on, in a window round its last score that widens as needed.
template <Game G>
void Worker<G>::search_line(std::size_t index, int depth) {
  selective_depth_ = 0;
  const Score expected = root_moves_[index].average;
  const bool aspires = depth >= 4 && expected != kNoScore;
  int margin = parameters::kAspirationWindow + (aspires ? std::abs(expected) / 32 : 0);
  Score alpha = aspires ? std::max(expected - margin, -kInfinite) : -kInfinite;
  Score beta = aspires ? std::min(expected + margin, kInfinite) : kInfinite;

  for (int fail_highs = 0;; margin += margin / 2) {
    const int relief = settings_.pruning >= Pruning::Medium ? std::min(fail_highs, 3) : 0;
    const Score score = search_root(index, std::max(depth - relief, 1), alpha, beta);
    sort_by_rank(std::span(root_moves_).subspan(index));
    if (abandoned_ || (score > alpha && score < beta)) return;
    if (index == 0) supervisor_->on_surprise();
    if (score <= alpha) {
      beta = (alpha + beta) / 2 + 1;
      alpha = std::max(score - margin, -kInfinite);
      fail_highs = 0;
    } else {
      beta = std::min(score + margin, kInfinite);
      fail_highs += int(!is_decisive(score));
    }
  }
}

template <Game G>
Score Worker<G>::search_root(std::size_t first, int depth, Score alpha, Score beta) {
  Node node{game_.current(), frame_at(0), 0, depth, alpha, beta};
  table_decides<NodeType::Pv>(node);
  evaluate(node);
  node.improving = true;
  node.frame[2].cutoffs = 0;
  const std::span<RootMove<G>> moves = std::span(root_moves_).subspan(first);
  for (RootMove<G>& root_move : moves) root_move.rank = -kInfinite;

  int number = 0;
  for (RootMove<G>& root_move : moves) {
    const Move move = root_move.move();
    const bool quiet = node.pos.is_quiet(move);
    const Candidate candidate{
        move, ++number, quiet, node.pos.gives_check(move), false, quiet ? tallies(node.frame).of(node.pos, move) : 0};
    supervisor_->on_root_move(move, int(first) + number);
    const std::uint64_t nodes_before = nodes();
    node.frame->moves_tried = number;
    const Score score = search_move<NodeType::Pv>(node, candidate, 0);
    root_move.nodes += nodes() - nodes_before;
    if (abandoned_) return 0;
    if (number == 1 || score > node.alpha) record(root_move, score, node.alpha, beta);
    if (accept<NodeType::Pv>(node, move, score)) break;
  }
  // A score among only some of the moves is not the position's.
  if (int(moves.size()) == node.pos.count_legal_moves())
    store(node, node.best, node.best >= beta ? Bound::Lower : node.best_move ? Bound::Exact : Bound::Upper, depth);
  return node.best;
}

template <Game G>
void Worker<G>::record(RootMove<G>& root_move, Score score, Score alpha, Score beta) {
  root_move.rank = score;
  const bool smooth = root_move.average != kNoScore && !is_decisive(score) && !is_decisive(root_move.average);
  root_move.average = smooth ? (root_move.average + 2 * score) / 3 : score;

  Line<G>& line = root_move.line;
  line.score = score;
  line.bound = score >= beta ? Bound::Lower : score <= alpha ? Bound::Upper : Bound::Exact;
  line.depth = root_depth_;
  line.selective_depth = selective_depth_;
  // A score outside the window comes with little or no line, and the old one is a better guess at the reply.
  if (line.bound != Bound::Exact && lines_[1].empty()) return;
  line.moves.resize(1);
  line.moves.insert(line.moves.end(), std::make_reverse_iterator(lines_[1].end()),
                    std::make_reverse_iterator(lines_[1].begin()));
}

template class Worker<Xiangqi>;
template class Worker<Chess>;

}  // namespace chuhe::engine
