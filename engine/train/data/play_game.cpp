#include "engine/train/data/play_game.h"

#include "common/rules/judge.h"

namespace chuhe::train {
namespace {

constexpr int kMaxGamePlies = 400;

/// Ends games whose result is clear, since their positions teach little.
class Adjudicator {
 public:
  /// Some games are played out, so that the network also sees how a lead is turned into mate.
  explicit Adjudicator(bool play_to_mate) : play_to_mate_(play_to_mate) {}

  /// Takes the score of each move, and the plies that count towards the move limit. Ongoing means to play on.
  Outcome adjudicate(engine::Score for_white, int counted_plies) {
    const int leader = for_white >= kWinScore ? 1 : for_white <= -kWinScore ? -1 : 0;
    won_plies_ = leader * won_plies_ > 0 ? won_plies_ + leader : leader;
    drawn_plies_ = std::abs(for_white) <= kDrawScore ? drawn_plies_ + 1 : 0;
    if (engine::is_decisive(for_white) || (!play_to_mate_ && std::abs(won_plies_) >= 4))
      return win_for(for_white > 0 ? Color::White : Color::Black);
    const bool drawn = (drawn_plies_ >= 12 && counted_plies >= 12) || (!play_to_mate_ && counted_plies >= 50);
    return drawn ? Outcome::Draw : Outcome::Ongoing;
  }

 private:
  static constexpr engine::Score kWinScore = 900;
  static constexpr engine::Score kDrawScore = 25;

  bool play_to_mate_;
  int won_plies_ = 0;  // negative for Black
  int drawn_plies_ = 0;
};

}  // namespace

template <Game G>
ScoredGame<G> play_game(const Position<G>& start, ByColor<Player<G>> sides, std::uint64_t nodes, bool play_to_mate) {
  ScoredGame<G> game{start};
  Adjudicator adjudicator(play_to_mate);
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
      game.outcome = adjudicator.adjudicate(mover == Color::White ? best.score : -best.score,
                                            request.settings.rules.counted_plies(request.game.current()));
    if (game.outcome == Outcome::Ongoing && game.moves.size() == kMaxGamePlies) game.outcome = Outcome::Draw;
  }
  return game;
}

template ScoredGame<Xiangqi> play_game(const Position<Xiangqi>&, ByColor<Player<Xiangqi>>, std::uint64_t, bool);
template ScoredGame<Chess> play_game(const Position<Chess>&, ByColor<Player<Chess>>, std::uint64_t, bool);

}  // namespace chuhe::train
