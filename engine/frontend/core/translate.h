#pragma once

#include "common/protocol/replies.h"
#include "engine/search/searcher.h"

// Conversions between the protocols' types and the search's.
namespace chuhe::engine {

/// Sets up and plays a host's position. A FEN is read up to its first bad field, which adds a warning; only the board
/// and the side to move must be sound. Any text may follow a whole FEN.
template <Game G>
Result<History<G>> to_game(const protocol::SetPosition& position, int first_rank, std::vector<Error>& warnings);

Limits to_limits(const protocol::Go& go, Color mover, bool clock_in_milliseconds);

/// Whether the search ends by itself, without `stop`.
bool is_bounded(const Limits& limits);

protocol::Score to_protocol(Score score, Bound bound);

/// Whether to resign, or to offer or accept a draw, along with the move.
protocol::BestMove::Intent choose_intent(Score score, int depth, Score draw_score, int counted_plies, bool draw_offered,
                                         bool may_resign);

/// Says why a line wins without a mate: who breaks the repetition rules and how, or in chess that the endgame tables
/// say so. Returns none for other lines.
template <Game G>
std::optional<std::string> explain_rule_score(History<G> game, const Line<G>& line, const typename G::Rules& rules);

}  // namespace chuhe::engine
