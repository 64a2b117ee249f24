#include "engine/search/worker/worker.h"

#include <cstring>

#include "engine/search/skill.h"
#include "engine/search/style.h"
#include "engine/search/worker/root.h"

namespace chuhe::engine {

template <Game G>
Worker<G>::Worker(TranspositionTable& tt) : tt_(tt) {
  Result<LargeMemory> memory = LargeMemory::allocate(sizeof(Histories<G>));
  if (!memory) throw std::bad_alloc();
  history_memory_ = *std::move(memory);
  histories_ = static_cast<Histories<G>*>(history_memory_.data());
}

template <Game G>
void Worker<G>::clear() {
  if (std::exchange(has_searched_, false)) std::memset(histories_, 0, sizeof *histories_);
}

template <Game G>
void Worker<G>::start(const History<G>& game, std::span<const Move> moves, const Settings<G>& settings) {
  has_searched_ = true;
  settings_ = settings;
  game_ = game;
  game_.reserve(kMaxPly + 1);
  root_ply_ = game_.plies();
  evaluator_.reset(settings.evaluation, game_.current(), kMaxPly);
  policy_network_ = kHasPolicy<G> && settings.pruning == Pruning::Large ? &embedded_policy() : nullptr;
  nodes_.store(0);
  tablebase_hits_.store(0);
  nodes_to_poll_ = completed_depth_ = nmp_min_ply_ = 0;
  stopped_ = false;
  has_eval_bias_ = settings.noise > 0 || settings.style != Style::Normal;

  std::memset(histories_->low_plies, 0, sizeof histories_->low_plies);
  const Position<G>& pos = game_.current();
  ContinuationHistory<G>& no_move = histories_->null_move_continuation();
  std::ranges::fill(stack_, StackEntry<G>{&no_move, &no_move.null_move_correction(), Threats<G>(pos)});
  for (const auto square : occupied_squares(pos))
    stack_at(0)->correction_keys.toggle(PlacedPiece<G>{pos.piece_on(square), square});
  for (int back = 1; back <= std::min(kPliesBeforeRoot, root_ply_); ++back) {
    const Position<G>& after = game_.at(root_ply_ - back + 1);
    const auto to = after.last_move().to();
    stack_at(-back)->continuation = &histories_->continuations[PieceTo<G>(after.piece_on(to), to)];
  }

  // The usual move order, so that even a search that is stopped at once gives a plausible move.
  Node root{.pos = pos, .ss = stack_at(0), .ply = 0, .depth = 0, .alpha = -kInfinite, .beta = kInfinite};
  probe_tt<NodeType::Pv, false>(root);
  MovePicker<G> picker(pos, quiet_history(root.ss), root.tt_move, {});
  root_moves_.clear();
  while (const Move move = picker.next())
    if (std::find(moves.begin(), moves.end(), move) != moves.end()) root_moves_.push_back({.line = {.moves = {move}}});
  if (settings.skill < kFullSkill)
    for (RootMove<G>& root_move : root_moves_)
      root_move.noise =
          root_noise(pos, root_move.move(), skill_level(settings.skill).max_root_noise, settings.noise_seed);
}

template <Game G>
void Worker<G>::set_tb_rank(const RankedRootMove<G>& ranked) {
  RootMove<G>& root_move = *std::ranges::find(root_moves_, ranked.move, &RootMove<G>::move);
  root_move.tb_rank = ranked.rank;
  root_move.tb_score = ranked.score;
  root_move.tb_mate = ranked.mate;
  sort_root_moves(std::span(root_moves_));
}

template <Game G>
bool Worker<G>::search_iteration(int depth, Supervisor<G>& supervisor) {
  supervisor_ = &supervisor;
  root_depth_ = depth;
  tracer_ = supervisor.tracer();
  if (tracer_)
    search_multi_pv<true>(depth);
  else
    search_multi_pv<false>(depth);
  if (!stopped_) completed_depth_ = depth;
  return !stopped_;
}

template <Game G>
void Worker<G>::adopt(const Line<G>& line, std::size_t place) {
  const auto adopted = std::find_if(root_moves_.begin(), root_moves_.end(), [&](const RootMove<G>& root_move) {
    return root_move.move() == line.moves.front();
  });
  adopted->line = line;
  adopted->tb_rank = root_moves_[place].tb_rank;
  std::rotate(root_moves_.begin() + place, adopted, adopted + 1);
}

/// What evaluation noise and the style add to the static evaluation, for the side to move.
template <Game G>
Score Worker<G>::eval_bias(const Position<G>& pos) const {
  const Score noise = int(mix_bits(pos.key() ^ settings_.noise_seed) % (2 * settings_.noise + 1)) - settings_.noise;
  if (settings_.style == Style::Normal) return noise;
  const Color engine = game_.at(root_ply_).side_to_move();
  const Score bonus = style_bonus(pos, settings_.style, engine);
  return noise + (pos.side_to_move() == engine ? bonus : -bonus);
}

/// Gives a root move its new score and PV.
template <Game G>
void Worker<G>::update_root_move(RootMove<G>& root_move, Score score, Score alpha, Score beta) {
  root_move.score = score;
  const bool smooth =
      root_move.average_score != kNoScore && !is_decisive(score) && !is_decisive(root_move.average_score);
  root_move.average_score = smooth ? (root_move.average_score + 2 * score) / 3 : score;

  Line<G>& line = root_move.line;
  line.score = with_noise(score, -root_move.noise);
  line.bound = score >= beta ? Bound::Lower : score <= alpha ? Bound::Upper : Bound::Exact;
  line.depth = root_depth_;
  line.selective_depth = selective_depth_;
  // A score outside the window comes with little or no line, and the old one is a better guess at the reply.
  if (line.bound != Bound::Exact && pv_[1].empty()) return;
  line.moves.resize(1);
  line.moves.insert(line.moves.end(), std::make_reverse_iterator(pv_[1].end()),
                    std::make_reverse_iterator(pv_[1].begin()));
}

/// MTD(f) keeps no PV, so the moves after the first are read from the TT.
template <Game G>
void Worker<G>::read_pv_from_tt(std::vector<Move>& moves, int depth) {
  moves.resize(1);
  game_.push(moves.front());
  while (int(moves.size()) < depth && !judge(game_, settings_.rules).over() &&
         game_.previous_occurrence(game_.plies()) < 0) {
    const Position<G>& pos = game_.current();
    const auto entry = tt_.probe(tt_key_for(pos.key(), settings_.rules.counted_plies(pos), settings_.rules.limit()));
    const Move move = Move::from_bits(entry.value_or(TtEntry()).move);
    if (!move || !pos.is_legal(move)) break;
    game_.push(moves.emplace_back(move));
  }
  while (game_.plies() > root_ply_) game_.pop();
}

template class Worker<Xiangqi>;
template class Worker<Chess>;
template class Worker<Promotion>;

}  // namespace chuhe::engine
