#include "engine/search/endgames/retrograde/endgames.h"

#include <algorithm>
#include <array>

#include "common/rules/judge.h"

namespace chuhe::engine::retrograde {
namespace {

using xiangqi::PieceType;

constexpr std::array kAttackerTypes{PieceType::Soldier, PieceType::Horse, PieceType::Cannon, PieceType::Chariot};

bool has_attackers(const Material& material, Color color) {
  return std::ranges::any_of(kAttackerTypes, [&](PieceType type) { return material[color][type] > 0; });
}

/// Calls `visit` with each piece that can be taken without leaving a dead draw, and with what is left.
template <class Visit>
void for_each_capture(const Material& material, Color attacker, Visit visit) {
  const auto take = [&](Color color, PieceType type) {
    Material rest = material;
    if (rest[color][type]-- > 0 && has_attackers(rest, attacker)) visit(xiangqi::Piece(color, type), rest);
  };
  for (const PieceType type : kAttackerTypes) take(attacker, type);
  for (const PieceType type : {PieceType::Advisor, PieceType::Elephant}) take(~attacker, type);
}

/// Adds the material to the list, after all that can come of it.
void list_with_successors(const Material& material, Color attacker, std::vector<Material>& list) {
  if (std::ranges::count(list, material) > 0) return;
  for_each_capture(material, attacker,
                   [&](xiangqi::Piece, const Material& rest) { list_with_successors(rest, attacker, list); });
  list.push_back(material);
}

Color attacker_of(const Material& material) { return has_attackers(material, Color::Red) ? Color::Red : Color::Black; }

/// The position's material and its successors, or none if they are out of reach.
std::vector<Material> tables_for(const Position<Xiangqi>& pos, std::uint64_t steps) {
  constexpr double kPlacementsPerStep = 2;  // a few calls will do
  const double most = std::min(Endgames::kMostPlacements, kPlacementsPerStep * double(steps));
  const Material material = material_of(pos.board());
  if (has_attackers(material, Color::Red) == has_attackers(material, Color::Black) ||
      Placements::count(material) > most)
    return {};
  std::vector<Material> wanted;
  list_with_successors(material, attacker_of(material), wanted);
  double placements = 0;
  for (const Material& one : wanted) placements += Placements::count(one);
  if (placements > most) return {};
  return wanted;
}

/// Whether the rules let the game reach the end of a mating line.
bool is_played_out(History<Xiangqi> game, std::span<const xiangqi::Move> line, const xiangqi::Rules& rules) {
  for (const xiangqi::Move move : line) {
    if (judge(game, rules).over()) return false;
    game.push(move);
  }
  return judge(game, rules).outcome == win_for(~game.current().side_to_move());
}

}  // namespace

bool Endgames::solved(const Position<Xiangqi>& pos) const {
  const MateTable* table = find(material_of(pos.board()));
  return table && table->done();
}

bool Endgames::takes_long(const Position<Xiangqi>& pos, std::uint64_t steps) const {
  constexpr std::uint64_t kQuickSteps = 200'000;
  return !solved(pos) && tables_for(pos, kQuickSteps).empty() && !tables_for(pos, steps).empty();
}

bool Endgames::solve(const Position<Xiangqi>& pos, std::uint64_t steps, const std::function<bool()>& keep_going) {
  constexpr std::uint64_t kStepsPerSlice = 2048;
  if (solved(pos)) return true;
  const std::vector<Material> wanted = tables_for(pos, steps);
  if (wanted.empty()) return false;
  try {
    keep_only(wanted);
  } catch (const std::bad_alloc&) {
    clear();
    return false;
  }
  for (Entry& entry : tables_)
    while (!entry.table.done()) {
      if (steps == 0 || !keep_going()) return false;
      steps -= entry.table.advance(std::min(steps, kStepsPerSlice));
    }
  return true;
}

const MateTable* Endgames::find(const Material& material) const {
  const auto found = std::ranges::find(tables_, material, &Entry::material);
  return found == tables_.end() ? nullptr : &found->table;
}

void Endgames::keep_only(const std::vector<Material>& wanted) {
  const Color attacker = attacker_of(wanted.back());
  tables_.remove_if([&](const Entry& entry) { return std::ranges::count(wanted, entry.material) == 0; });
  for (const Material& material : wanted) {
    if (find(material)) continue;
    MateTable::Successors successors{};
    for_each_capture(material, attacker, [&](xiangqi::Piece victim, const Material& rest) {
      successors[victim.color()][victim.type()] = find(rest);
    });
    tables_.push_back({material, MateTable(material, attacker, successors)});
  }
}

std::optional<int> Endgames::plies_to_mate(const Position<Xiangqi>& pos) const {
  const MateTable* table = find(material_of(pos.board()));
  return table ? table->plies_to_mate(pos.board(), pos.side_to_move()) : std::nullopt;
}

/// Whether the mate comes before the move limit, and on its way meets no position that the game has had twice.
bool Endgames::is_certain(const History<Xiangqi>& game, int plies, const xiangqi::Rules& rules) const {
  if (rules.counted_plies(game.current()) + plies >= rules.limit()) return false;
  for (int ply = std::max(0, game.plies() - game.current().reversible_plies()); ply < game.plies(); ++ply)
    if (game.previous_occurrence(ply) >= 0 && plies_to_mate(game.at(ply)).value_or(plies) < plies) return false;
  return true;
}

std::vector<xiangqi::Move> Endgames::best_line(Position<Xiangqi> pos, xiangqi::Move first) const {
  std::vector<xiangqi::Move> line{first};
  pos = pos.after(first);
  for (int plies = plies_to_mate(pos).value_or(0); plies > 0; --plies) {
    const MoveList<Xiangqi> moves = pos.legal_moves();
    line.push_back(
        *std::ranges::find_if(moves, [&](xiangqi::Move move) { return plies_to_mate(pos.after(move)) == plies - 1; }));
    pos = pos.after(line.back());
  }
  return line;
}

RootRanking<Xiangqi> Endgames::rank_root_moves(const History<Xiangqi>& game, std::span<const xiangqi::Move> moves,
                                               const xiangqi::Rules& rules, Score draw) const {
  const Color mover = game.current().side_to_move();
  const int sign = has_attackers(material_of(game.current().board()), mover) ? 1 : -1;
  RootRanking<Xiangqi> ranking;
  History<Xiangqi> line = game;
  for (const xiangqi::Move move : moves) {
    line.push(move);
    const Outcome outcome = judge(line, rules).outcome;
    const std::optional<int> plies = plies_to_mate(line.current());
    RankedRootMove<Xiangqi>& ranked = ranking.moves.emplace_back(RankedRootMove<Xiangqi>{.move = move});
    if (outcome == Outcome::Draw || (outcome == Outcome::Ongoing && !plies)) {
      ranked.score = draw;
    } else if (outcome != Outcome::Ongoing && plies != 0) {
      ranked.rank = outcome == win_for(mover) ? kRuleWin : -kMate;
    } else if (plies == 0 || is_certain(line, plies.value_or(0), rules)) {
      ranked.mate = best_line(game.current(), move);
      ranked.rank = ranked.score = sign * (kMate - int(ranked.mate.size()));
    } else if (sign > 0 && is_played_out(game, best_line(game.current(), move), rules)) {
      ranked.rank = kLeastWin - plies.value_or(0);  // likely, and the search would wander
    } else {
      ranked.rank = sign;  // the search knows the rules, so it chooses among these
    }
    line.pop();
  }
  ranking.by_distance = std::ranges::max(ranking.moves, {}, &RankedRootMove<Xiangqi>::rank).score != kNoScore;
  return ranking;
}

}  // namespace chuhe::engine::retrograde
