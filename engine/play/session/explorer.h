#pragma once

#include "engine/play/session/desk.h"

// The actions that search and explore games.
namespace chuhe::web_play {

/// The page's `ExploredMove`s.
template <Game G>
json::array explored_json(const ExploredMoves<G>& moves) {
  json::array rows;
  for (const collection::ExploredMove<G>& move : moves) {
    const collection::Score score = move.mover == Color::White ? move.score : move.score.reversed();
    rows.push_back(json::object{{"move", move.move.name()},
                                {"text", move.text},
                                {"share", move.share},
                                {"games", score.games()},
                                {"results", json::array{score.wins, score.draws, score.losses}},
                                {"opening", collection::code_and_name(move.opening)}});
  }
  return rows;
}

/// Answers the action `explore`.
Result<> explore_games(Desk& desk, const Call& call);
/// Answers the action `find`.
Result<> find_games(const Desk& desk, const Call& call);

}  // namespace chuhe::web_play
