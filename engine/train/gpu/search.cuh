#pragma once

#include "engine/train/gpu/worker.cuh"

// An alpha-beta search in which a warp acts as one thread: all its lanes take every branch together.
namespace chuhe::gpu {

constexpr int kMate = engine::kMate;
constexpr int kDecisive = kMate - 100;
constexpr int kPerpetualCheck = 2500;
constexpr int kTtEntries = 8192;

// A ranked move is rank << 16 | origin << 8 | target, and 0 is none.
constexpr unsigned kLosingRank = 1, kQuietRank = 20000, kKillerRank = 40000, kCaptureRank = 50000, kTtMoveRank = 60000;

/// Each lane gets up to four moves, which may leave the king in check.
__device__ inline void generate(unsigned (&moves)[4], int point, int side, bool quiets, int tt_move, int killer) {
  Worker& self = worker();
  const uint3 occupied = occupancy(point);
  if (point != kCaptured) self.board[point] = lane();
  __syncwarp();
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int slot = i * 32 + lane(), piece = __ldg(&tables.slot_piece[slot]), type = type_of(piece);
    const int from = __shfl_sync(kAllLanes, point, side * 16 + piece);
    const int to = from == kCaptured ? kCaptured : __ldg(&tables.slot_target[side][from][slot]);
    const bool captures = to != kCaptured && holds(occupied, to);
    const int victim = captures ? self.board[to] : 0;
    moves[i] = 0;
    if (to != kCaptured && (captures ? victim / 16 != side : quiets) &&
        blockers(path_between(from, to), occupied) == (captures && type == Cannon)) {
      const int move = from << 8 | to;
      const unsigned rank = move == tt_move  ? kTtMoveRank
                            : captures       ? kCaptureRank + value_of(victim) * 2 - type
                            : move == killer ? kKillerRank
                                             : kQuietRank + self.history[side][type - 1][to];
      moves[i] = rank << 16 | move;
    }
  }
  __syncwarp();
}

/// How many plies ago the position stood before, or 0.
__device__ inline int repetition(unsigned key, int game_ply, int clock) {
  const int distance = 4 + 2 * lane();
  const unsigned same =
      __ballot_sync(kAllLanes, distance <= clock && worker().keys[(game_ply - distance) & 127] == key);
  return same ? 2 + 2 * __ffs(same) : 0;
}

/// 1 if the side to move was checked throughout the cycle, -1 if the other was, else 0.
__device__ inline int perpetual_check(int game_ply, int cycle) {
  const auto always = [&](int last) {
    return __all_sync(kAllLanes, 2 * lane() >= cycle || worker().keys[(last - 2 * lane()) & 127] & 1);
  };
  return always(game_ply) - always(game_ply - 1);
}

__device__ inline void update_history(int side, int piece, int to, int bonus) {
  std::int16_t& entry = worker().history[side][type_of(piece) - 1][to];
  put(entry, entry + bonus - entry * abs(bonus) / 8192);
}

/// Whether the piece that just moved can be taken at a profit, given what it took.
__device__ inline bool hangs(int point, int piece, int to, int gain, uint3 occupied) {
  const unsigned all = attackers(point, type_of(lane()), to, occupied), foes = all & lanes_of(!(piece / 16));
  if (!foes) return false;
  const int cheapest = __reduce_min_sync(kAllLanes, foes >> lane() & 1 ? value_of(lane()) : 9999);
  return gain + (all != foes ? cheapest : 0) < value_of(piece);
}

/// What a score in the transposition table is.
enum Bound { Upper = 1, Lower = 2, Exact = 3 };

/// A depth of 0 or less is the quiescence search. `clock` counts the plies since a capture.
__device__ __noinline__ int search(int point, int side, bool in_check, int ply, int clock, int depth, int alpha,
                                   int beta, bool allow_null_move) {
  Worker& self = worker();
  const unsigned key = (hash_of(point, side, self.salt) & ~1U) | in_check;
  const int game_ply = self.root_ply + ply;
  const bool pv = beta - alpha > 1;
  depth = max(depth, 0);
  __syncwarp();
  if (lane() == 0) {
    self.keys[game_ply & 127] = key;
    ++self.nodes;
    self.killers[ply + 1] = 0;
  }
  __syncwarp();
  uint2& entry = self.tt[key >> 1 & (kTtEntries - 1)];
  const uint2 stored = __ldcg(&entry);

  // Chases are not judged, so a repetition without checks is something between a draw and playing on.
  const int cycle = ply > 0 && clock >= 4 ? repetition(key, game_ply, clock) : 0;
  if (cycle)
    if (const int checked = perpetual_check(game_ply, cycle)) return checked * kPerpetualCheck;

  const bool tt_hit = !cycle && (stored.x ^ key) >> 8 == 0;
  const int tt_score = int(stored.y) >> 16;
  if (tt_hit && !pv && int(stored.x >> 2 & 63) >= depth && stored.x & (tt_score >= beta ? Lower : Upper))
    return tt_score;

  int eval = -kMate;
  if (!in_check || cycle || ply >= kMaxPly) {
    eval = evaluate(point, side, clock);
    if (cycle || ply >= kMaxPly) return eval / 2;
    if (tt_hit && abs(tt_score) < kPerpetualCheck && stored.x & (tt_score > eval ? Lower : Upper)) eval = tt_score;
  }
  int best = -kMate + ply;
  if (!in_check && depth == 0) {
    if (eval >= beta) return eval;
    best = eval;
    alpha = max(alpha, best);
  } else if (!in_check && !pv && abs(beta) < kPerpetualCheck) {
    // Reverse futility pruning, then null move pruning.
    if (depth <= 6 && eval - 20 - 60 * depth >= beta) return (eval + beta) / 2;
    const unsigned strong = __ballot_sync(kAllLanes, point != kCaptured) >> (side * 16) & 0x7e0;
    if (allow_null_move && depth >= 2 && eval >= beta && __popc(strong) >= 2) {
      const int score = -search(point, !side, false, ply + 1, clock, depth - 4 - depth / 4, -beta, 1 - beta, false);
      if (score >= beta) return score >= kPerpetualCheck ? beta : score;
    }
  }
  const int tt_move = ply == 0 ? self.best_move : tt_hit ? stored.y & 0xffff : 0;
  if (depth >= 4 && !tt_move) --depth;  // internal iterative reduction

  unsigned moves[4];
  generate(moves, point, side, depth > 0 || in_check, tt_move, self.killers[ply]);
  int best_move = 0, move_count = 0;
  int searched_quiet = 0;  // lane i remembers move i, as piece << 8 | target
  while (const unsigned ranked = __reduce_max_sync(kAllLanes, max(max(moves[0], moves[1]), max(moves[2], moves[3])))) {
    const unsigned rank = ranked >> 16;
    const int from = ranked >> 8 & 255, to = ranked & 255;
    const unsigned victims = __ballot_sync(kAllLanes, point == to);
    const bool may_prune = ply > 0 && best > -kPerpetualCheck;
    // Late move pruning.
    if (may_prune && !victims && move_count >= (depth == 0 ? 1 : (pv ? 8 : 4) + 2 * depth * depth)) {
      for (unsigned& move : moves) move = move >> 16 == kLosingRank || move >> 16 > kKillerRank ? move : 0;
      for (unsigned& move : moves) move = move == ranked ? 0 : move;
      continue;
    }
    for (unsigned& move : moves) move = move == ranked ? 0 : move;

    const int piece = __ffs(__ballot_sync(kAllLanes, point == from)) - 1,
              gain = victims ? value_of(__ffs(victims) - 1) : 0;
    const int next = after_move(point, from, to);
    const uint3 occupied = occupancy(next);
    const unsigned checks = checkers(next, occupied);
    if (checks & lanes_of(!side)) continue;
    // Futility pruning.
    if (may_prune && !in_check && !checks && depth <= 5 && eval + 2 * gain + 100 + 90 * depth <= alpha) {
      best = max(best, eval);
      ++move_count;
      continue;
    }
    const bool loses = rank == kLosingRank ||
                       (rank != kTtMoveRank && gain < value_of(piece) && hangs(next, piece, to, gain, occupied));
    if (loses && may_prune && (depth == 0 || (!checks && value_of(piece) - gain > 120 * depth))) continue;
    if (loses && victims && rank != kLosingRank) {
      // It waits until after the quiet moves, in the first place that is free.
      const bool free = moves[3] == 0;
      if (lane() == __ffs(__ballot_sync(kAllLanes, free)) - 1) moves[3] = kLosingRank << 16 | (ranked & 0xffff);
      continue;
    }

    const int next_depth = depth - 1 + (checks && !loses && depth > 0 && ply < self.root_depth);
    int reduction = 0;  // LMR
    if (depth >= 2 && move_count >= 1 + pv && rank < kCaptureRank) {
      const float base_reduction =
          0.8F + __logf(depth) * __logf(move_count + 1) * 0.45F + loses - pv - (checks || in_check);
      const float history_bonus = victims ? 0 : min(int(rank) - int(kQuietRank), 4000) / 4000.0F;
      reduction = max(0, min(int(base_reduction - history_bonus), next_depth - 1));
    }
    int score;
    for (bool full_window = pv && (move_count == 0 || depth == 0);;) {
      score = -search(next, !side, checks != 0, ply + 1, victims ? 0 : clock + 1, next_depth - reduction,
                      full_window ? -beta : -alpha - 1, -alpha, true);
      if (self.nodes > self.max_nodes) return 0;
      if (score <= alpha || full_window || (reduction == 0 && score >= beta)) break;
      full_window = reduction == 0;
      reduction = 0;
    }
    best = max(best, score);
    if (score > alpha) {
      alpha = score;
      best_move = ranked & 0xffff;
      if (ply == 0) {
        put(self.best_move, best_move);
        put(self.best_score, score);
      }
    }
    if (score >= beta) {
      if (victims || depth == 0) break;
      const int bonus = min(200 * depth - 80, 1500);
      put(self.killers[ply], best_move);
      update_history(side, piece, to, bonus);
      for (unsigned failed = __ballot_sync(kAllLanes, searched_quiet != 0); failed; failed &= failed - 1) {
        const int move = __shfl_sync(kAllLanes, searched_quiet, __ffs(failed) - 1);
        update_history(side, move >> 8, move & 255, -bonus);
      }
      break;
    }
    if (!victims && lane() == move_count) searched_quiet = piece << 8 | to;
    ++move_count;
  }
  // Mate scores are stored as they are: a game stops at the first, so their distance does not matter.
  const int bound = best >= beta ? Lower : best_move ? Exact : Upper;
  if (depth > 0 || (stored.x >> 2 & 63) < 2 || !tt_hit)
    put(entry,
        make_uint2((key & ~255U) | depth << 2 | bound, unsigned(best) << 16 | (best_move ? best_move : tt_move)));
  return best;
}

/// Leaves its answer in the worker; the move is 0 if there is none. No iteration starts beyond `nodes`.
__device__ inline void iterative_deepening(int point, int side, bool in_check, int game_ply, int clock, int nodes) {
  Worker& self = worker();
  reset_accumulators();
  __syncwarp();
  if (lane() == 0) {
    self.nodes = self.best_move = 0;
    self.best_score = -kMate;
    self.root_ply = game_ply;
  }
  __syncwarp();
  for (int depth = 1; depth <= 24 && self.nodes < nodes; ++depth) {
    put(self.root_depth, depth);
    put(self.max_nodes, depth == 1 ? 1 << 30 : nodes * 5);
    int score = self.best_score;
    for (int margin = depth < 4 ? 2 * kMate : 35;; margin *= 3) {
      const int alpha = max(score - margin, -kMate), beta = min(score + margin, kMate);
      score = search(point, side, in_check, 0, clock, depth, alpha, beta, false);
      if (self.nodes > self.max_nodes || !self.best_move) return;
      if (score > alpha && score < beta) break;
      put(self.best_score, score);
    }
    if (abs(score) >= kDecisive) return;
  }
}

}  // namespace chuhe::gpu
