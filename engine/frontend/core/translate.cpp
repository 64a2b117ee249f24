#include "engine/frontend/core/translate.h"

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/notation/fen_line.h"
#include "common/rules/judge.h"
#include "common/rules/names.h"

namespace chuhe::engine {
namespace {

constexpr std::size_t kMaxGamePlies = 10'000;

/// A host's comment starts at a semicolon.
std::string_view without_comment(std::string_view text) { return text.substr(0, text.find(';')); }

/// Drops what follows the FEN, and then its last fields until the rest is sound.
template <Game G>
Result<Setup<G>> read_fen_leniently(std::string_view text, std::vector<Error>& warnings) {
  constexpr std::size_t kNeededFields = 2;
  constexpr std::size_t kAllFields = 6;
  Result<Setup<G>> whole = parse_setup<G>(text);
  if (whole) return whole;
  for (auto fields = split_words(split_off_fen(text).first); fields.size() >= kNeededFields; fields.pop_back()) {
    Result<Setup<G>> setup = parse_setup<G>(join(fields, " "));
    if (!setup) continue;
    if (fields.size() < kAllFields) warnings.push_back({tr("{}; the FEN is read up to there", whole.error().message)});
    return setup;
  }
  return whole;
}

Milliseconds milliseconds(double count) { return Milliseconds(std::int64_t(std::min(count, 1e11))); }

}  // namespace

template <Game G>
Result<History<G>> to_game(const protocol::SetPosition& position, int first_rank, std::vector<Error>& warnings) {
  if (position.moves.size() > kMaxGamePlies)
    return fail("the game is longer than the limit of {} plies", kMaxGamePlies);
  // A move before the word `moves` must not be skipped as a remark: that would give the wrong position.
  const std::string_view before_moves = without_comment(position.fen ? *position.fen : position.remarks);
  for (const std::string_view word : split_words(before_moves))
    if (parse_coordinates<G>(word, first_rank)) return fail("the word `moves` is missing before {}", in_quotes(word));
  const Result<Position<G>> first =
      position.fen ? read_fen_leniently<G>(before_moves, warnings).and_then(Position<G>::from_setup)
                   : Position<G>::start();
  if (!first) return fail(first.error());
  return play_moves(*first, std::vector<std::string_view>(position.moves.begin(), position.moves.end()), first_rank);
}

Limits to_limits(const protocol::Go& go, Color mover, bool clock_in_milliseconds) {
  Limits limits;
  if (go.infinite) return limits;
  if (go.depth) limits.depth = int(std::clamp<std::int64_t>(*go.depth, 1, kMaxDepth));
  if (go.nodes) limits.nodes = *go.nodes;
  if (go.mate) limits.mate = int(std::clamp<std::int64_t>(*go.mate, 1, kMaxPly / 2));
  if (go.move_time) limits.move_time = milliseconds(*go.move_time);

  const protocol::Clock& clock = go.own.time ? go.own : mover == Color::White ? go.white : go.black;
  const double unit = go.own.time && !clock_in_milliseconds ? 1000 : 1;
  if (clock.time)
    limits.clock = {milliseconds(*clock.time * unit), milliseconds(clock.increment.value_or(0) * unit),
                    int(std::min<std::int64_t>(go.moves_to_go.value_or(0), 1000))};
  return limits;
}

bool is_bounded(const Limits& limits) {
  return limits.depth || limits.nodes || limits.mate || limits.move_time || limits.clock;
}

protocol::Score to_protocol(Score score, Bound bound) {
  using Kind = protocol::Score::Kind;
  using Side = protocol::Score::Bound;
  const Side side = bound == Bound::Lower ? Side::Lower : bound == Bound::Upper ? Side::Upper : Side::Exact;
  if (!is_decisive(score)) return {Kind::Centipawns, score, side};
  return {is_mate(score) ? Kind::Mate : Kind::RuleWin, score > 0 ? plies_to_end(score) : -plies_to_end(score), side};
}

protocol::BestMove::Intent choose_intent(Score score, int depth, Score draw_score, int counted_plies, bool draw_offered,
                                         bool may_resign) {
  using Intent = protocol::BestMove::Intent;
  constexpr Score kResignScore = -1500;
  constexpr Score kAcceptDrawScore = -80;
  constexpr Score kLevelMargin = 30;
  constexpr int kPliesBetweenOffers = 20;
  const Score lead = score - draw_score;
  // In a level game a draw is accepted only after many plies without a capture, or if the search sees a forced one.
  const bool stale = counted_plies >= kPliesBetweenOffers || lead == 0;
  if (draw_offered && (lead <= kAcceptDrawScore || (lead <= kLevelMargin && stale))) return Intent::Draw;
  if (may_resign && score <= kResignScore && depth >= 4) return Intent::Resign;
  const bool time_to_offer = counted_plies >= 2 * kPliesBetweenOffers && counted_plies % kPliesBetweenOffers < 2;
  return time_to_offer && std::abs(lead) <= kLevelMargin ? Intent::Draw : Intent::None;
}

template <Game G>
std::optional<std::string> explain_rule_score(History<G> game, const Line<G>& line, const typename G::Rules& rules) {
  if (!is_decisive(line.score) || is_mate(line.score) || line.bound != Bound::Exact) return std::nullopt;
  const Color loser = line.score > 0 ? ~game.current().side_to_move() : game.current().side_to_move();
  if (!OnXiangqiBoard<G>) return tr("{} wins by the endgame tables", side_name<G>(~loser));
  for (const auto move : line.moves) game.push(move);
  for (const int occurrences : {rules.occurrences(), 2})
    if (const int first = game.first_of_occurrences(occurrences); first >= 0)
      if (const Verdict<G> verdict = judge_repetition(game, first, rules); verdict.outcome == win_for(~loser))
        return tr("no mate: {}", describe(verdict));
  return tr("no mate: {} cannot avoid losing by perpetual check or chase", side_name<G>(loser));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CHUHE_INSTANTIATE_TRANSLATION(G)                                                       \
  template Result<History<G>> to_game(const protocol::SetPosition&, int, std::vector<Error>&); \
  template std::optional<std::string> explain_rule_score(History<G>, const Line<G>&, const G::Rules&);
// NOLINTEND(bugprone-macro-parentheses)
CHUHE_FOR_EACH_GAME(CHUHE_INSTANTIATE_TRANSLATION)

}  // namespace chuhe::engine
