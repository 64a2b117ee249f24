#include "engine/train/data/play_out.h"

#include "common/rules/judge.h"

namespace chuhe::train {
namespace {

constexpr int kLongestGame = 400;

/// Stops games whose result is plain, since their positions teach little.
class Adjudicator {
 public:
  /// Some games are played out, so that the network also sees how a lead is turned into mate.
  explicit Adjudicator(bool plays_out) : plays_out_(plays_out) {}

  Outcome after(engine::Score for_white, int counted_plies) {
    const int leader = for_white >= kWonScore ? 1 : for_white <= -kWonScore ? -1 : 0;
    won_plies_ = leader * won_plies_ > 0 ? won_plies_ + leader : leader;
    level_plies_ = std::abs(for_white) <= kLevelScore ? level_plies_ + 1 : 0;
    if (engine::is_decisive(for_white) || (!plays_out_ && std::abs(won_plies_) >= 4))
      return win_for(for_white > 0 ? Color::White : Color::Black);
    const bool dead = (level_plies_ >= 12 && counted_plies >= 12) || (!plays_out_ && counted_plies >= 50);
    return dead ? Outcome::Draw : Outcome::Ongoing;
  }

 private:
  static constexpr engine::Score kWonScore = 900;
  static constexpr engine::Score kLevelScore = 25;

  bool plays_out_;
  int won_plies_ = 0;  // negative for Black
  int level_plies_ = 0;
};

}  // namespace

template <Game G>
ScoredGame<G> play_out(const Position<G>& start, ByColor<Contestant<G>> sides, std::uint64_t nodes, bool to_the_end) {
  ScoredGame<G> game{start};
  Adjudicator adjudicator(to_the_end);
  engine::Request<G> request{
      .game = History<G>(start), .limits = {.soft_nodes = nodes}, .settings = {.mate_solver = false}};
  sides[Color::White].searcher->clear();
  if (sides[Color::Black].searcher != sides[Color::White].searcher) sides[Color::Black].searcher->clear();
  while (game.outcome == Outcome::Ongoing) {
    const Color mover = request.game.current().side_to_move();
    request.settings.evaluation = *sides[mover].evaluation;
    const engine::Line<G> best = sides[mover].searcher->search(request).best;
    game.moves.push_back({best.moves.front(), std::int16_t(best.score)});
    request.game.push(best.moves.front());

    game.outcome = judge(request.game).outcome;
    if (game.outcome == Outcome::Ongoing)
      game.outcome = adjudicator.after(mover == Color::White ? best.score : -best.score,
                                       request.settings.rules.counted_plies(request.game.current()));
    if (game.outcome == Outcome::Ongoing && game.moves.size() == kLongestGame) game.outcome = Outcome::Draw;
  }
  return game;
}

template ScoredGame<Xiangqi> play_out(const Position<Xiangqi>&, ByColor<Contestant<Xiangqi>>, std::uint64_t, bool);
template ScoredGame<Chess> play_out(const Position<Chess>&, ByColor<Contestant<Chess>>, std::uint64_t, bool);

}  // namespace chuhe::train
