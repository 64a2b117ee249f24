#include "engine/search/mate/mate_solver.h"

#include <algorithm>

#include "common/rules/games.h"
#include "common/rules/judge.h"

namespace chuhe::engine {
namespace {

constexpr std::size_t kTableSlots = 1 << 20;
constexpr int kNever = 255;

}  // namespace

template <Game G>
MateSolver<G>::MateSolver() {
  Result<HashMemory<Entry>> memory = HashMemory<Entry>::allocate(kTableSlots * sizeof(Entry));
  if (!memory) throw std::bad_alloc();
  table_ = *std::move(memory);
}

template <Game G>
void MateSolver<G>::clear() {
  table_.clear();
}

template <Game G>
void MateSolver<G>::start(const History<G>& game, const typename G::Rules& rules, std::span<const Move> first_moves) {
  root_ = game.current();
  rules_ = rules;
  for (std::vector<Move>& moves : first_moves_) moves.assign(first_moves.begin(), first_moves.end());

  // A shortest mate repeats nothing of its own, so only the game's past can spoil it. Proofs carry over from move to
  // move for as long as that danger stays the same.
  final_repetitions_.clear();
  problem_key_ = mix_bits(rules.limit() * 2 + int(root_.side_to_move()));
  for (int ply = std::max(0, game.plies() - root_.reversible_plies()); ply <= game.plies(); ++ply)
    if (game.previous_occurrence(ply) >= 0) {
      final_repetitions_.push_back(game.at(ply).key());
      problem_key_ = mix_bits(problem_key_ ^ game.at(ply).key());
    }
  std::sort(final_repetitions_.begin(), final_repetitions_.end());
}

template <Game G>
auto MateSolver<G>::solve(Attack attack, int within, const std::function<bool(int)>& keep_going) -> Answer {
  attack_ = attack;
  keep_going_ = &keep_going;
  gave_up_ = false;
  std::vector<Move>& first_moves = first_moves_[int(attack)];
  Answer answer;
  for (target_distance_ = 1; target_distance_ <= std::min(within, kLongestMate);) {
    const Proof proof = try_attacks(root_, first_moves, target_distance_);
    if (gave_up_) break;
    if (proof.distance <= target_distance_) {
      // The proof has left the line in the table, so finishing it costs next to nothing.
      const std::function<bool(int)> to_the_end = [&](int nodes) {
        keep_going(nodes);
        return true;
      };
      keep_going_ = &to_the_end;
      answer = {main_line(proof.move, proof.distance), proof.distance};
      keep_going_ = &keep_going;
      std::erase(first_moves, proof.move);
      break;
    }
    target_distance_ = proof.distance;
  }
  answer.exhausted = answer.mate.empty() && !gave_up_;
  keep_going(std::exchange(unreported_nodes_, 0));
  return answer;
}

template <Game G>
auto MateSolver<G>::attack(const Position<G>& pos, int within) -> Proof {
  if (ends_without_mate(pos)) return {kNever};
  Entry entry = probe(key_of(pos));
  if (entry.at_most <= within) return {entry.at_most, entry.move};
  if (entry.at_least > within) return {entry.at_least};

  const MoveList<G> moves = pos.legal_moves();
  const Proof proof = try_attacks(pos, {moves.begin(), moves.end()}, within);
  if (gave_up_) return proof;
  if (proof.distance <= within) {
    entry.at_most = proof.distance;
    entry.move = proof.move;
  } else {
    entry.at_least = proof.distance;
  }
  store(entry);
  return proof;
}

template <Game G>
auto MateSolver<G>::try_attacks(const Position<G>& pos, std::span<const Move> moves, int within) -> Proof {
  // Moves that leave the fewest replies go first. The sort key has the replies in its high bits.
  FixedVector<std::uint32_t, G::kMaxMoves> candidates;
  for (const Move move : moves) {
    if (attack_ == Attack::Checks && !pos.gives_check(move)) continue;
    const Position<G> next = play(pos, move);
    const int replies = next.count_legal_moves();
    if (replies > 0) {
      candidates.push_back(replies << 16 | move.bits());
      __builtin_prefetch(&table_[key_of(next) % kTableSlots]);
    } else if (ruling_without_moves(next).outcome != Outcome::Draw &&
               !(rules_.draws_come_first() && ruling_by_count(next, rules_).over())) {
      return {1, move};
    }
  }
  if (candidates.empty()) return {kNever};
  if (within == 1) return {2};

  std::sort(candidates.begin(), candidates.end());
  int least = kNever;
  for (const std::uint32_t candidate : candidates) {
    const Move move = Move::from_bits(candidate & 0xFFFF);
    const int distance = std::min(1 + defend(pos.after(move), within - 1), kNever);
    if (gave_up_) break;
    if (distance <= within) return {distance, move};
    least = std::min(least, distance);
  }
  return {least};
}

template <Game G>
int MateSolver<G>::defend(const Position<G>& pos, int within) {
  if (ends_without_mate(pos)) return kNever;
  Entry entry = probe(key_of(pos));
  if (entry.at_most <= within) return entry.at_most;
  if (entry.at_least > within) return entry.at_least;

  // The defence that held last time first, then the largest captures.
  FixedVector<std::uint32_t, G::kMaxMoves> defences;
  for (const Move move : pos.legal_moves()) {
    const int order_score = move == entry.move ? 2000 : G::see_value(pos.captured(move).type());
    defences.push_back(order_score << 16 | move.bits());
  }
  std::sort(defences.begin(), defences.end(), std::greater<>());

  int longest = 0;
  for (const std::uint32_t defence : defences) {
    entry.move = Move::from_bits(defence & 0xFFFF);
    longest = std::max(longest, attack(play(pos, entry.move), within).distance);
    if (gave_up_) return kNever;
    if (longest > within) break;
  }
  (longest > within ? entry.at_least : entry.at_most) = longest;
  store(entry);
  return longest;
}

template <Game G>
auto MateSolver<G>::main_line(Move first, int distance) -> std::vector<Move> {
  std::vector<Move> line{first};
  Position<G> pos = root_.after(first);
  for (int left = distance - 1; left > 0; --left) {
    const MoveList<G> defences = pos.legal_moves();
    const auto known_to_hold = [&](Move move) { return probe(key_of(pos.after(move))).at_least >= left; };
    const auto holds = [&](Move move) { return attack(pos.after(move), left - 1).distance >= left; };
    const Move* defence = std::find_if(defences.begin(), defences.end(), known_to_hold);
    if (defence == defences.end()) defence = std::find_if(defences.begin(), defences.end(), holds);
    if (defence == defences.end()) break;
    pos = pos.after(*defence);
    const Proof proof = attack(pos, left);
    if (proof.distance > left) break;
    line.insert(line.end(), {*defence, proof.move});
    pos = pos.after(proof.move);
  }
  return line;
}

template <Game G>
Position<G> MateSolver<G>::play(const Position<G>& pos, Move move) {
  ++unreported_nodes_;
  if (unreported_nodes_ == kNodesPerBatch && !(*keep_going_)(std::exchange(unreported_nodes_, 0))) gave_up_ = true;
  return pos.after(move);
}

template <Game G>
bool MateSolver<G>::ends_without_mate(const Position<G>& pos) const {
  return ruling_by_count(pos, rules_).over() ||
         std::binary_search(final_repetitions_.begin(), final_repetitions_.end(), pos.key());
}

template <Game G>
Key MateSolver<G>::key_of(const Position<G>& pos) const {
  const int plies_left = rules_.limit() - rules_.counted_plies(pos);
  const int limit_matters = plies_left <= 2 * target_distance_ ? plies_left : 0;
  return pos.key() ^ mix_bits(problem_key_ + limit_matters * 2 + int(attack_));
}

template <Game G>
auto MateSolver<G>::probe(Key key) const -> Entry {
  const std::size_t home = key % kTableSlots;
  for (const std::size_t slot : {home, home ^ 1})
    if (table_[slot].key == key) return table_[slot];
  return {key, Move(), 1, kNever};
}

template <Game G>
void MateSolver<G>::store(const Entry& entry) {
  // The first slot of a pair keeps the entry that cost more to prove, and the second takes the rest.
  const auto cost = [](const Entry& known) {
    return known.at_most != kNever ? known.at_most : known.at_least == kNever ? 2 : known.at_least;
  };
  Entry* pair = &table_[entry.key % kTableSlots & ~std::size_t{1}];
  for (const int slot : {0, 1})
    if (pair[slot].key == 0) table_.note_write(pair[slot]);
  if (pair[0].key != entry.key && cost(entry) < cost(pair[0])) {
    pair[1] = entry;
    return;
  }
  if (pair[0].key != entry.key) pair[1] = pair[0];
  pair[0] = entry;
}

template class MateSolver<Xiangqi>;
template class MateSolver<Chess>;
template class MateSolver<Promotion>;

}  // namespace chuhe::engine
