#include "engine/search/worker/worker.h"

#include <cstring>

#include "engine/search/worker/root.h"

namespace chuhe::engine {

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
  nodes_ = tablebase_hits_ = 0;
  nodes_to_poll_ = completed_depth_ = first_null_move_ply_ = 0;
  abandoned_ = false;
  biased_ = settings.noise > 0 || settings.style != Style::Normal;

  const Position<G>& pos = game_.current();
  std::ranges::fill(frames_, Frame{no_sequel(), correction_after_pass(no_sequel()), Threats<G>(pos)});
  for (const auto square : occupied_squares(pos))
    frame_at(0)->structure.toggle(PlacedPiece<G>{pos.piece_on(square), square});
  for (int back = 1; back <= std::min(kFramesBeforeRoot, root_ply_); ++back) {
    const Position<G>& after = game_.at(root_ply_ - back + 1);
    frame_at(-back)->sequel = &statistics_->sequels[after.piece_on(after.last_move().to())][after.last_move().to()];
  }

  // The usual move order, so that even a search that is stopped at once gives a plausible move.
  Node root{.pos = pos, .frame = frame_at(0), .ply = 0, .depth = 0, .alpha = -kInfinite, .beta = kInfinite};
  table_decides<NodeType::Pv, false>(root);
  MovePicker<G> picker(pos, tallies(root.frame), root.table_move, {});
  root_moves_.clear();
  while (const Move move = picker.next())
    if (std::find(moves.begin(), moves.end(), move) != moves.end()) root_moves_.push_back({.line = {.moves = {move}}});
  if (settings.skill < kFullSkill)
    for (RootMove<G>& root_move : root_moves_)
      root_move.whim = whim_for(pos, root_move.move(), handicap_of(settings.skill).whim, settings.noise_seed);
}

template <Game G>
void Worker<G>::set_tier(const RatedRootMove<G>& rated) {
  RootMove<G>& root_move = *std::ranges::find(root_moves_, rated.move, &RootMove<G>::move);
  root_move.tier = rated.tier;
  root_move.known = rated.score;
  root_move.known_mate = rated.mate;
  sort_by_rank(std::span(root_moves_));
}

template <Game G>
bool Worker<G>::deepen(int depth, Supervisor<G>& supervisor) {
  supervisor_ = &supervisor;
  root_depth_ = depth;
  tracer_ = supervisor.tracer();
  tracer_ ? search_lines<true>(depth) : search_lines<false>(depth);
  if (!abandoned_) completed_depth_ = depth;
  return !abandoned_;
}

template <Game G>
void Worker<G>::adopt(const Line<G>& line, std::size_t place) {
  const auto proved = std::find_if(root_moves_.begin(), root_moves_.end(), [&](const RootMove<G>& root_move) {
    return root_move.move() == line.moves.front();
  });
  proved->line = line;
  proved->tier = root_moves_[place].tier;
  std::rotate(root_moves_.begin() + place, proved, proved + 1);
}

/// For the side to move.
template <Game G>
Score Worker<G>::bias(const Position<G>& pos) const {
  const Score noise = int(mix_bits(pos.key() ^ settings_.noise_seed) % (2 * settings_.noise + 1)) - settings_.noise;
  if (settings_.style == Style::Normal) return noise;
  const Color engine = game_.at(root_ply_).side_to_move();
  const Score bonus = style_bonus(pos, settings_.style, engine);
  return noise + (pos.side_to_move() == engine ? bonus : -bonus);
}

template <Game G>
void Worker<G>::record(RootMove<G>& root_move, Score score, Score alpha, Score beta) {
  root_move.rank = score;
  const bool smooth = root_move.average != kNoScore && !is_decisive(score) && !is_decisive(root_move.average);
  root_move.average = smooth ? (root_move.average + 2 * score) / 3 : score;

  Line<G>& line = root_move.line;
  line.score = shifted(score, -root_move.whim);
  line.bound = score >= beta ? Bound::Lower : score <= alpha ? Bound::Upper : Bound::Exact;
  line.depth = root_depth_;
  line.selective_depth = selective_depth_;
  // A score outside the window comes with little or no line, and the old one is a better guess at the reply.
  if (line.bound != Bound::Exact && lines_[1].empty()) return;
  line.moves.resize(1);
  line.moves.insert(line.moves.end(), std::make_reverse_iterator(lines_[1].end()),
                    std::make_reverse_iterator(lines_[1].begin()));
}

/// Null-window searches keep no line, so it is read from the table.
template <Game G>
void Worker<G>::extend_from_table(std::vector<Move>& moves, int depth) {
  moves.resize(1);
  game_.push(moves.front());
  while (int(moves.size()) < depth && !judge(game_, settings_.rules).over() &&
         game_.previous_occurrence(game_.plies()) < 0) {
    const Position<G>& pos = game_.current();
    const auto entry = table_.probe(table_key(pos.key(), settings_.rules.counted_plies(pos), settings_.rules.limit()));
    const Move move = Move::from_bits(entry.value_or(TableEntry()).move);
    if (!move || !pos.is_legal(move)) break;
    game_.push(moves.emplace_back(move));
  }
  while (game_.plies() > root_ply_) game_.pop();
}

template class Worker<Xiangqi>;
template class Worker<Chess>;
template class Worker<Promotion>;

}  // namespace chuhe::engine
