#include "engine/frontend/protocol_session.h"

#include "common/core/strings.h"
#include "common/core/version.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/notation/text_board.h"
#include "common/rules/judge.h"
#include "common/rules/perft.h"
#include "engine/frontend/translate.h"

namespace chuhe::engine {

using namespace protocol;

namespace {

constexpr std::size_t kMostHeldBack = 1000;
constexpr int kDeepestSessionPerft = 6;  // it cannot be stopped
constexpr Milliseconds kTimeWithoutLimits(200);
constexpr Milliseconds kGraceInBatch(3000);  // for a search without a limit that nobody is left to stop

template <class... Kinds>
bool is_one_of(const Command& command) {
  return (std::holds_alternative<Kinds>(command) || ...);
}

}  // namespace

template <Game G>
void ProtocolSession<G>::run(Handshake handshake, Result<History<G>> game) {
  game_ = std::move(game);
  obey(handshake);
  while (!quitting_) receive(next_event());
}

template <Game G>
Event ProtocolSession<G>::next_event() {
  if (released_.empty()) return inbox_.wait();
  Event event = std::move(released_.front());
  released_.pop_front();
  return event;
}

template <Game G>
void ProtocolSession<G>::receive(const Event& event) {
  if (event.kind == Event::Kind::SearchDone) return collect_result();
  const Command command = parse_command(event.line);
  const bool ends = event.kind == Event::Kind::EndOfInput;
  if (thought_ && engine_.manners().batch && (ends || is_one_of<Quit>(command))) {
    if (!thought_->result) inbox_.wait_for_search(kGraceInBatch);
    held_back_.push_back(event);
    return end_thought();
  }
  if (ends) {
    end_thought();
    quitting_ = true;
    return;
  }
  const bool urgent =
      is_one_of<IsReady, Probe, Quit>(command) || (is_one_of<Stop, PonderHit>(command) && !go_is_waiting());
  if (thought_ && !urgent) return hold_back(event, command);

  if (event.kind == Event::Kind::OverlongLine) {
    // It was most likely a position, and the old one must not stand in for it.
    game_ = fail("a line was longer than the limit of {} bytes", kLongestLine);
    return say(game_.error().message);
  }
  if (engine_.manners().debug) say("received " + event.line);
  received_ = event.time;
  std::visit([this](const auto& kind) { this->obey(kind); }, command);
}

template <Game G>
void ProtocolSession<G>::hold_back(const Event& event, const Command& command) {
  held_back_.push_back(event);
  // A `stop` behind a further `go` ends every search before it.
  if (is_one_of<Stop>(command) || held_back_.size() >= kMostHeldBack) end_thought();
}

template <Game G>
bool ProtocolSession<G>::go_is_waiting() const {
  return std::any_of(held_back_.begin(), held_back_.end(),
                     [](const Event& event) { return is_one_of<Go>(parse_command(event.line)); });
}

template <Game G>
void ProtocolSession<G>::obey(const Unknown& unknown) {
  if (!unknown.text.empty()) say("unknown command " + in_quotes(unknown.text));
}

template <Game G>
void ProtocolSession<G>::obey(const Handshake& handshake) {
  protocol_ = handshake.protocol;
  const Identity identity{"Chuhe", std::string(version()), "the Chuhe authors"};
  std::string text;
  for (const std::string& line : handshake_lines(protocol_, identity, engine_.options().declarations(protocol_)))
    text += line + '\n';
  output_(text);
  engine_.book().set_protocol(protocol_);
  for (std::string& notice : engine_.book().take_notices()) say(std::move(notice));
}

template <Game G>
void ProtocolSession<G>::obey(const SetOption& option) {
  if (const Result<> set = engine_.options().set(option.name, option.value); !set) say(set.error().message);
  for (std::string& notice : engine_.book().take_notices()) say(std::move(notice));
}

template <Game G>
void ProtocolSession<G>::obey(const SetPosition& position) {
  banned_.clear();
  game_ = read_game(position);
}

template <Game G>
void ProtocolSession<G>::obey(const Probe& probe) {
  HashEntry reply;
  const Result<History<G>> game = read_game(probe.position);
  if (const auto entry = game ? engine_.probe(game->current()) : std::nullopt) {
    if (const Move move = Move::from_bits(entry->move); game->current().is_legal(move)) reply.move = spell(move);
    if (entry->bound != Bound::None) reply.score = to_protocol(entry->score_at(0), entry->bound);
    reply.depth = entry->depth;
  }
  send(reply);
}

template <Game G>
void ProtocolSession<G>::obey(const BanMoves& ban) {
  if (!game_) return;
  for (const Move move : read_moves(ban.moves, "banmoves"))
    if (std::find(banned_.begin(), banned_.end(), move) == banned_.end()) banned_.push_back(move);
}

template <Game G>
void ProtocolSession<G>::obey(const Go& go) {
  for (const Error& fault : go.faults) say(fault.message);
  if (!game_) {
    say("there is no position to search: " + game_.error().message);
    return send(BestMove());
  }
  if (go.perft) return count_moves(*go.perft);
  if (go.depth == 0 && protocol_ == Protocol::Ucci) {
    obey(ShowEvaluation());
    return send(BestMove());
  }
  if (const Verdict<G> verdict = judge(*game_, engine_.settings().rules); verdict.over())
    say("the game is over: " + describe(verdict));

  Request<G> request;
  request.game = *game_;
  request.limits = read_limits(go);
  request.moves = choosable_moves(go);
  Thought& thought = thought_.emplace();
  thought.pondering = go.ponder;
  thought.endless = !is_bounded(request.limits);
  thought.draw_offered = go.draw_offered;
  const bool analyses = thought.endless || go.mate || go.search_moves || engine_.settings().lines > 1;
  if (!analyses && play_from_book(request.moves)) return;
  thought.reporter.emplace(output_, protocol_, engine_, *game_);
  engine_.start(std::move(request), go.ponder, *thought.reporter);
  // A search that only the host can end has to listen, even in batch mode.
  if (engine_.manners().batch && !thought.endless && !thought.pondering) collect_result();
}

template <Game G>
bool ProtocolSession<G>::play_from_book(const std::optional<std::vector<Move>>& allowed) {
  const std::optional<BookChoice<G>> choice = engine_.book().choose(*game_, allowed);
  if (!choice) return false;
  // ElephantEye gives weights as scores, which a referee would take for evaluations.
  std::string text = "book:";
  for (const auto& [move, weight] : choice->candidates) text += fmt::format(" {} {}", spell(move), weight);
  say(text);
  SearchInfo info;
  for (const Move move : choice->line) info.line.push_back(spell(move));
  send(info);
  thought_->result = Line<G>{.moves = choice->line, .score = 0};
  thought_->from_book = true;
  collect_result();
  return true;
}

template <Game G>
Limits ProtocolSession<G>::read_limits(const Go& go) {
  Limits limits = to_limits(go, game_->current().side_to_move(), engine_.manners().milliseconds);
  // A host's clock has been running while earlier commands were carried out.
  if (limits.clock && !engine_.manners().batch) limits.start = received_;
  const bool limit_was_meant =
      !go.faults.empty() || !go.skipped.empty() || go.white.time || go.black.time || go.opponent.time;
  if (!is_bounded(limits) && !go.infinite && limit_was_meant) {
    if (!go.skipped.empty()) say("go: unknown word " + in_quotes(go.skipped.front()));
    say(fmt::format("go gives no usable limit for the side to move, so it gets {} ms", kTimeWithoutLimits.count()));
    limits.move_time = kTimeWithoutLimits;
  }
  limits.until_any_mate = protocol_ == Protocol::Ucci && !is_bounded(limits);
  return limits;
}

template <Game G>
void ProtocolSession<G>::obey(const PonderHit& hit) {
  if (!thought_ || !thought_->pondering) return;
  thought_->pondering = false;
  thought_->draw_offered |= hit.draw_offered;
  engine_.ponder_hit();
  if (thought_->result || (engine_.manners().batch && !thought_->endless)) collect_result();
}

template <Game G>
void ProtocolSession<G>::obey(const Stop& /*unused*/) {
  if (!thought_ && protocol_ == Protocol::Ucci) send(BestMove());
  end_thought();
}

template <Game G>
void ProtocolSession<G>::obey(const Quit& /*unused*/) {
  end_thought();
  if (protocol_ == Protocol::Ucci) output_("bye\n");
  quitting_ = true;
}

template <Game G>
void ProtocolSession<G>::obey(const ShowBoard& /*unused*/) {
  if (!game_) return say(game_.error().message);
  output_(fmt::format("{}Fen: {}\n", to_text_board(game_->current().setup()), to_fen(game_->current())));
}

template <Game G>
void ProtocolSession<G>::obey(const ShowEvaluation& /*unused*/) {
  if (!game_) return say(game_.error().message);
  send(SearchInfo{.score = to_protocol(evaluate(game_->current(), engine_.settings().evaluation), Bound::Exact)});
}

template <Game G>
Result<History<G>> ProtocolSession<G>::read_game(const SetPosition& position) {
  std::vector<Error> warnings;
  Result<History<G>> game = to_game<G>(position, engine_.manners().first_rank, warnings);
  for (const Error& warning : warnings) say(warning.message);
  if (!game) say("position refused: " + game.error().message);
  return game;
}

template <Game G>
auto ProtocolSession<G>::read_moves(const Words& words, std::string_view command) -> std::vector<Move> {
  std::vector<Move> moves;
  for (const std::string& word : words) {
    const Result<Move> move = parse_legal_move(game_->current(), word, engine_.manners().first_rank);
    if (move)
      moves.push_back(*move);
    else
      say(fmt::format("{}: {}", command, move.error().message));
  }
  return moves;
}

template <Game G>
auto ProtocolSession<G>::choosable_moves(const Go& go) -> std::vector<Move> {
  const MoveList<G> legal = game_->current().legal_moves();
  std::vector<Move> moves = read_moves(go.search_moves.value_or(Words()), "searchmoves");
  if (moves.empty()) moves.assign(legal.begin(), legal.end());  // hosts take "no move" for the end of the game
  for (const Move move : banned_) std::erase(moves, move);
  return moves;
}

template <Game G>
void ProtocolSession<G>::count_moves(std::int64_t depth) {
  if (depth < 1 || depth > kDeepestSessionPerft)
    return say(fmt::format("go perft: the depth is not between 1 and {}", kDeepestSessionPerft));
  std::uint64_t total = 0;
  for (const Move move : game_->current().legal_moves()) {
    const std::uint64_t leaves = perft(game_->current().after(move), int(depth) - 1);
    output_(fmt::format("{}: {}\n", spell(move), leaves));
    total += leaves;
  }
  output_(fmt::format("\nNodes searched: {}\n", total));
}

/// Waits for the search, and answers unless the protocol says to wait for the host.
template <Game G>
void ProtocolSession<G>::collect_result() {
  if (!thought_->result) thought_->result = engine_.finish().best;
  const bool settled = thought_->result->moves.empty() || is_mate(thought_->result->score);
  const bool waits_for_stop = thought_->endless && !(protocol_ == Protocol::Ucci && settled);
  if (!thought_->pondering && !waits_for_stop) answer();
}

template <Game G>
void ProtocolSession<G>::end_thought() {
  if (!thought_) return;
  engine_.stop();
  if (!thought_->result) thought_->result = engine_.finish().best;
  answer();
}

template <Game G>
void ProtocolSession<G>::answer() {
  const Line<G>& best = *thought_->result;
  BestMove reply;
  if (!best.moves.empty()) {
    reply.move = spell(best.moves.front());
    if (const Move expected = expected_reply(best)) reply.ponder = spell(expected);
    if (!thought_->pondering && !thought_->endless && !thought_->from_book)
      reply.gesture = choose_gesture(best, engine_.settings().draw_score(),
                                     engine_.settings().rules.counted_plies(game_->current()), thought_->draw_offered,
                                     engine_.manners().resigns);
  } else if (game_->current().count_legal_moves() == 0) {
    send(SearchInfo{.score = to_protocol(best.score, Bound::Exact)});
  }
  send(reply);
  thought_.reset();

  // A search that had to wait gets its full time.
  for (; !held_back_.empty(); held_back_.pop_back()) released_.push_front(std::move(held_back_.back()));
  for (Event& event : released_) event.time = now();
}

template <Game G>
auto ProtocolSession<G>::expected_reply(const Line<G>& best) const -> Move {
  if (best.moves.size() > 1) return best.moves[1];
  const Position<G> next = game_->current().after(best.moves.front());
  const Move remembered = Move::from_bits(engine_.probe(next).value_or(TableEntry()).move);
  return next.is_legal(remembered) ? remembered : Move();
}

template <Game G>
std::string ProtocolSession<G>::spell(Move move) const {
  return to_coordinates<G>(move, engine_.manners().first_rank);
}

template class ProtocolSession<Xiangqi>;

}  // namespace chuhe::engine
