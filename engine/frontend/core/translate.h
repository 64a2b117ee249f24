#pragma once

#include "common/protocol/replies.h"
#include "engine/search/searcher.h"

// Between the protocols' words and the search's types.
namespace chuhe::engine {

/// Words after a FEN's last good field are a host's remarks. `warnings` hears of those that may have been meant.
template <Game G>
Result<History<G>> to_game(const protocol::SetPosition& position, int first_rank, std::vector<Error>& warnings);

Limits to_limits(const protocol::Go& go, Color mover, bool clock_in_milliseconds);

/// Whether anything but `stop` is sure to end the search.
bool is_bounded(const Limits& limits);

protocol::Score to_protocol(Score score, Bound bound);

/// Whether to resign, or to offer or accept a draw, along with the move.
protocol::BestMove::Intent choose_intent(Score score, int depth, Score draw_score, int counted_plies, bool draw_offered,
                                         bool may_resign);

/// For a line that wins without a mate: who offends against the repetition rules, and how; in chess, that the endgame
/// tables say so.
template <Game G>
std::optional<std::string> explain_rule_score(History<G> game, const Line<G>& line, const typename G::Rules& rules);

}  // namespace chuhe::engine
