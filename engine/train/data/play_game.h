#pragma once

#include "common/rules/judge.h"
#include "engine/search/searcher.h"
#include "engine/train/data/adjudicator.h"
#include "engine/train/data/shard.h"

namespace chuhe::train {

/// One side of a game. Both sides may share a searcher.
template <Game G>
struct Player {
  engine::Searcher<G>* searcher;
  const engine::EvaluationSettings* evaluation;
  engine::PolicySampler* policy_sampler = nullptr;
};

/// What a game starts from.
template <Game G>
struct GameStart {
  Position<G> position;
  bool play_to_mate = false;  ///< a won game goes on until the search sees a mate
};

/// How long a player thinks.
struct Effort {
  std::uint64_t nodes = 0;  ///< the soft limit for a move
  bool on_clock = false;    ///< use a clock instead, with about the time for those at a million a second
};

/// The size of the transposition table: enough for a few moves, and small enough to stay in the cache.
constexpr std::size_t tt_megabytes(std::uint64_t nodes) { return 1 + nodes / 10'000; }

/// Adds a legal move to the game and its history, and sets the outcome if the rules or the adjudicator end the game.
template <Game G>
void add_move(ScoredGame<G>& game, History<G>& history, Adjudicator& adjudicator, ScoredMove<G> scored) {
  const int for_white = history.current().side_to_move() == Color::White ? scored.score : -scored.score;
  game.moves.push_back(scored);
  history.push(scored.move);
  game.outcome = judge(history).outcome;
  if (game.outcome == Outcome::Ongoing)
    game.outcome = adjudicator.adjudicate(for_white, typename G::Rules().counted_plies(history.current()));
}

/// Plays a game until its result is clear.
template <Game G>
ScoredGame<G> play_game(const GameStart<G>& start, ByColor<Player<G>> sides, Effort effort);

}  // namespace chuhe::train
