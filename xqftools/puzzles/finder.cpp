#include "xqftools/puzzles/finder.h"

#include "common/rules/judge.h"
#include "xqftools/puzzles/material.h"

namespace chuhe::xqftools::puzzles {
namespace {

constexpr int kLongestCombination = 6;
/// With fewer legal moves, the first could be guessed.
constexpr int kFewestChoices = 3;

/// The nodes of a move are shared out in so many parts.
constexpr int kParts = 400;

/// One pass of the search. A score of 300 counts as winning; it expects 77 % of the points.
struct Pass {
  int best_parts;    ///< of the nodes, for the best move
  int others_parts;  ///< and for all the others together
  int least_best;    ///< the score that the solver's move needs
  int most_others;   ///< the score that no other move may pass
  bool is_final = false;
};
constexpr Pass kScreen{1, 1, 280, 250};
constexpr Pass kTrial{5, 5, 360, 120};
/// It keeps clear of 300, so that a deeper search agrees. What that finds is nearly always a second way to win, by a
/// move that already stood better than level. So the other moves get most of the nodes, and the wider margin.
constexpr Pass kProof{20, 80, 420, 30, true};
/// Few puzzles come this far, so a much longer look for that second way costs little.
constexpr Pass kRecheck{0, 300, 0, 100};

/// The position as a diagram shows it: without a past, and at move 1.
template <Game G>
Position<G> as_diagram(const Position<G>& pos) {
  Setup<G> setup = pos.setup();
  setup.halfmove_clock = 0;
  setup.fullmove_number = 1;
  return Position<G>::from_setup(setup).value_or(pos);
}

template <Game G>
Moves<G> mates_in_one(const Position<G>& pos) {
  Moves<G> mates;
  for (const auto move : pos.legal_moves())
    if (const Position<G> next = pos.after(move);
        next.count_legal_moves() == 0 && ruling_without_moves(next).outcome != Outcome::Draw)
      mates.push_back(move);
  return mates;
}

/// Looks at each position of one game in four passes, of which each costs several times the one before.
template <Game G>
class Finder {
 public:
  Finder(const History<G>& game, Analyst<G>& analyst, const FinderOptions& options)
      : game_(game), analyst_(analyst), options_(options) {}

  std::vector<Puzzle<G>> run() {
    const std::vector<Candidate> candidates = screen_game();
    std::vector<Puzzle<G>> puzzles;
    for (auto candidate = candidates.rbegin(); candidate != candidates.rend(); ++candidate) {
      const std::optional<Puzzle<G>> trial = follow(*candidate, kTrial);
      if (!trial || repeats(*trial, puzzles) || (options_.goal == Goal::Material && trial->goal == Goal::Mate))
        continue;
      std::optional<Puzzle<G>> puzzle = follow(*candidate, kProof);
      if (puzzle && puzzle->solution.front() == trial->solution.front() && is_wanted(*puzzle) &&
          !has_second_win(*puzzle))
        puzzles.push_back(std::move(*puzzle));
    }
    return puzzles;
  }

 private:
  using Move = typename G::Move;

  /// A position that may be a puzzle, and the game's position one move earlier, if there is one.
  struct Candidate {
    Position<G> pos;
    const Position<G>* previous = nullptr;
    bool is_played = true;
  };

  std::int64_t share_of_nodes(int parts) const { return std::max<std::int64_t>(options_.nodes * parts / kParts, 1); }

  /// Goes backwards, so that the engine remembers what each move led to.
  std::vector<Candidate> screen_game() {
    std::vector<Candidate> candidates;
    for (int ply = game_.plies(); ply >= 0; --ply) {
      const Position<G>& pos = game_.at(ply);
      const Finding<G> best = screen({pos, ply > 0 ? &game_.at(ply - 1) : nullptr}, candidates);
      if (!options_.traps || best.line.empty() || best.score < -kScreen.least_best) continue;
      const Move played = ply < game_.plies() ? game_.at(ply + 1).last_move() : Move();
      for (const Move move : pos.legal_moves())
        if (move != played && move != best.line.front() && captures_with_gain(pos, move, 0))
          screen({pos.after(move), &pos, false}, candidates);
    }
    return candidates;
  }

  /// Adds the candidate to those that have `passed`, if it does. Returns its best line, unless it has no move.
  Finding<G> screen(const Candidate& candidate, std::vector<Candidate>& passed) {
    const int choices = candidate.pos.count_legal_moves();
    if (choices == 0) return {};
    const History<G> line(as_diagram(candidate.pos));
    Finding<G> best = analyst_.best(line, share_of_nodes(kScreen.best_parts));
    if (best.mate == 1 && !options_.lengths.has(1)) return best;
    if (choices >= kFewestChoices && best.score >= kScreen.least_best && !is_trivial(candidate, best) &&
        !others_win(line, best.mate == 1 ? mates_in_one(candidate.pos) : Moves<G>{best.line.front()}, kScreen))
      passed.push_back(candidate);
    return best;
  }

  /// Whether the first move needs no finding: it takes back, takes a piece that hangs, or only gets out of check.
  static bool is_trivial(const Candidate& candidate, const Finding<G>& best) {
    const Position<G>& pos = candidate.pos;
    if (candidate.previous != nullptr && is_plain_recapture(*candidate.previous, pos, best.line.front())) return true;
    return best.mate == 0 && (pos.in_check() || captures_with_gain(pos, best.line.front(), kLeastGain<G>));
  }

  bool others_win(const History<G>& line, const Moves<G>& winners, const Pass& pass) {
    Moves<G> others = other_moves(line.current(), winners);
    return !others.empty() &&
           analyst_.best(line, share_of_nodes(pass.others_parts), std::move(others)).score > pass.most_others;
  }

  /// A last mating move is left out, since all mates in one are listed.
  bool has_second_win(const Puzzle<G>& puzzle) {
    History<G> line(puzzle.start);
    for (const Move move : puzzle.solution) {
      const bool is_solvers = line.plies() % 2 == 0;
      if (is_solvers && mates_in_one(line.current()).empty() && others_win(line, {move}, kRecheck)) return true;
      line.push(move);
    }
    return false;
  }

  /// Plays the only winning move and the best defence, until the mate or until the gain is plain.
  std::optional<Puzzle<G>> follow(const Candidate& candidate, const Pass& pass) {
    Puzzle<G> puzzle{.start = as_diagram(candidate.pos), .move_number = candidate.pos.fullmove_number()};
    if (!candidate.is_played) puzzle.trap = {*candidate.previous, candidate.pos.last_move()};
    // Winning back what was lost is no gain.
    const int lead = std::max(material_lead(puzzle.start, puzzle.start.side_to_move()), 0) + kLeastGain<G>;
    History<G> line(puzzle.start);
    int mate = 0;  // the distance that the first search gave
    for (int step = 0; !judge(line).over(); ++step) {
      if (Moves<G> mates = mates_in_one(line.current()); !mates.empty()) {
        // Otherwise the defence was not the best.
        const bool foreseen = step == 0 || step + 1 == mate || !pass.is_final;
        if (!foreseen || (step == 0 && others_win(line, mates, pass))) break;
        puzzle.goal = Goal::Mate;
        puzzle.solution.push_back(mates.front());
        puzzle.other_mates.assign(mates.begin() + 1, mates.end());
        return puzzle;
      }

      const Finding<G> best = analyst_.best(line, share_of_nodes(pass.best_parts));
      if (best.score < pass.least_best || (step == 0 && is_trivial(candidate, best))) break;
      if (step == 0) mate = best.mate;
      if (step + std::max(best.mate, 1) > options_.lengths.high || (best.mate == 0 && step == kLongestCombination))
        break;
      if (pass.is_final && !keeps_to_goal(best, mate > 0 ? mate - step : 0)) break;
      const bool ends = best.mate == 0 && secures_lead<G>(line.current(), best.line, lead);
      // One move that wins a piece is no combination.
      if ((ends && step == 0) || (!ends && best.line.size() < 2)) break;
      if (others_win(line, {best.line.front()}, pass)) break;

      puzzle.solution.push_back(best.line[0]);
      if (ends) return puzzle;
      puzzle.solution.push_back(best.line[1]);
      line.push(best.line[0]);
      line.push(best.line[1]);
    }
    return std::nullopt;
  }

  /// Whether a search sees the mate that the first one promised, or like it sees none, and that kind is wanted.
  bool keeps_to_goal(const Finding<G>& best, int mate) const {
    if (mate > 0) return best.mate == mate && options_.goal != Goal::Material;
    return best.score < kForcedWin / 2 && options_.goal != Goal::Mate;
  }

  /// Whether the puzzle starts with a move of an earlier one: it is the rest of that one, or the same chance again.
  static bool repeats(const Puzzle<G>& puzzle, const std::vector<Puzzle<G>>& earlier) {
    return std::ranges::any_of(earlier, [&](const Puzzle<G>& other) {
      return other.start.side_to_move() == puzzle.start.side_to_move() &&
             std::ranges::find(other.solution, puzzle.solution.front()) != other.solution.end();
    });
  }

  bool is_wanted(const Puzzle<G>& puzzle) const {
    return options_.goal.value_or(puzzle.goal) == puzzle.goal && options_.grades.has(grade_of(puzzle)) &&
           options_.lengths.has(puzzle.solver_moves());
  }

  const History<G>& game_;
  Analyst<G>& analyst_;
  const FinderOptions& options_;
};

}  // namespace

template <Game G>
std::vector<Puzzle<G>> find_puzzles(const History<G>& game, Analyst<G>& analyst, const FinderOptions& options) {
  return Finder<G>(game, analyst, options).run();
}

template std::vector<Puzzle<Xiangqi>> find_puzzles(const History<Xiangqi>&, Analyst<Xiangqi>&, const FinderOptions&);
template std::vector<Puzzle<Chess>> find_puzzles(const History<Chess>&, Analyst<Chess>&, const FinderOptions&);

}  // namespace chuhe::xqftools::puzzles
