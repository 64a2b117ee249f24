#include "engine/frontend/uci/session.h"

#include "common/core/strings.h"
#include "common/core/version.h"
#include "engine/frontend/bench.h"
#include "engine/frontend/core/translate.h"

namespace chuhe::engine {

using namespace protocol;

namespace {

constexpr int kDeepestSessionPerft = 6;  // it cannot be stopped
constexpr Milliseconds kTimeWithoutLimits(200);
constexpr Milliseconds kGraceInBatch(3000);  // for a search without a limit that nobody is left to stop

template <class... Kinds>
bool is_one_of(const Command& command) {
  return (std::holds_alternative<Kinds>(command) || ...);
}

}  // namespace

void ProtocolSession::run(Handshake handshake, Result<AnyGame> game) {
  game_ = std::move(game);
  obey(handshake);
  while (!quitting_) receive(events_.next());
}

void ProtocolSession::receive(const Event& event) {
  if (event.kind == Event::Kind::SearchDone) return collect_result();
  const Command command = parse_command(event.line);
  const bool ends = event.kind == Event::Kind::EndOfInput;
  if (thought_ && engine_->manners().batch && (ends || is_one_of<Quit>(command))) {
    if (!thought_->result) events_.inbox().wait_for_search(kGraceInBatch);
    events_.hold(event);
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
  if (engine_->manners().debug) say("received " + event.line);
  received_ = event.time;
  std::visit([this](const auto& kind) { this->obey(kind); }, command);
}

void ProtocolSession::hold_back(const Event& event, const Command& command) {
  events_.hold(event);
  // A `stop` behind a further `go` ends every search before it.
  if (is_one_of<Stop>(command) || events_.is_full()) end_thought();
}

bool ProtocolSession::go_is_waiting() const {
  return std::any_of(events_.held().begin(), events_.held().end(),
                     [](const Event& event) { return is_one_of<Go>(parse_command(event.line)); });
}

void ProtocolSession::obey(const Unknown& unknown) {
  if (!unknown.text.empty()) say("unknown command " + in_quotes(unknown.text));
}

void ProtocolSession::obey(const Handshake& handshake) {
  protocol_ = handshake.protocol;
  const Identity identity{"Chuhe", std::string(version()), "the Chuhe authors"};
  std::string text;
  for (const std::string& line : handshake_lines(protocol_, identity, engine_.declarations(protocol_)))
    text += line + '\n';
  output_(text);
  engine_.set_protocol(protocol_);
  tell_notices();
}

void ProtocolSession::obey(const SetOption& option) {
  const GameKind before = engine_.kind();
  if (const Result<> set = engine_.set_option(option.name, option.value); !set) say(set.error().message);
  tell_notices();
  if (engine_.kind() == before) return;
  if (before == GameKind::Chess || engine_.kind() == GameKind::Chess) {
    game_ = AnyGame(engine_.kind());
    banned_.clear();
  } else if (game_) {
    game_ = game_->converted_to(engine_.kind());
  }
}

void ProtocolSession::obey(const Register& request) {
  if (!request.later) output_("registration checking\nregistration ok\n");
}

void ProtocolSession::obey(const SetPosition& position) {
  banned_.clear();
  game_ = read_game(position);
}

void ProtocolSession::obey(const Probe& probe) {
  HashEntry reply;
  const Result<AnyGame> game = read_game(probe.position);
  if (const auto entry = game ? engine_->probe(*game) : std::nullopt) {
    if (const auto move = AnyMove(entry->move); game->is_legal(move))
      reply.move = game->coordinates(move, engine_->manners().first_rank);
    if (entry->bound != Bound::None) reply.score = to_protocol(entry->score_at(0), entry->bound);
    reply.depth = entry->depth;
  }
  send(reply);
}

void ProtocolSession::obey(const BanMoves& ban) {
  if (!game_) return;
  for (const AnyMove move : read_moves(ban.moves, "banmoves"))
    if (std::find(banned_.begin(), banned_.end(), move) == banned_.end()) banned_.push_back(move);
}

void ProtocolSession::obey(const Go& go) {
  for (const Error& fault : go.faults) say(fault.message);
  if (!game_) {
    say("there is no position to search: " + game_.error().message);
    return send(BestMove());
  }
  if (go.perft) return count_moves(*go.perft);
  if (go.depth == 0 && protocol_ == Protocol::Ucci) {
    send_static_score();
    return send(BestMove());
  }
  if (const Ending ending = engine_->judge(*game_); ending.over()) say("the game is over: " + ending.description);

  const Limits limits = read_limits(go);
  const AnyMoves moves = choosable_moves(go);
  ProtocolThought& thought = thought_.emplace();
  thought.pondering = go.ponder;
  thought.endless = !is_bounded(limits);
  thought.draw_offered = go.draw_offered;
  const bool analyses = thought.endless || go.mate || go.search_moves || engine_->lines() > 1;
  if (!analyses && play_from_book(moves)) return;
  thought.reporter.emplace(output_, protocol_, engine_);
  engine_->start(*game_, limits, moves, go.ponder, *thought.reporter);
  // A search that only the host can end has to listen, even in batch mode.
  if (engine_->manners().batch && !thought.endless && !thought.pondering) collect_result();
}

bool ProtocolSession::play_from_book(const AnyMoves& allowed) {
  const std::optional<AnyBookChoice> choice = engine_->choose_from_book(*game_, allowed);
  if (!choice) return false;
  // ElephantEye gives weights as scores, which a referee would take for evaluations.
  say("book: " + choice->candidates);
  SearchInfo info;
  for (const AnyMove move : choice->line.moves) info.line.push_back(spell(move));
  send(info);
  thought_->result = choice->line;
  thought_->from_book = true;
  collect_result();
  return true;
}

Limits ProtocolSession::read_limits(const Go& go) {
  Limits limits = to_limits(go, game_->side_to_move(), engine_->manners().milliseconds);
  // A host's clock has been running while earlier commands were carried out.
  if (limits.clock && !engine_->manners().batch) limits.start = received_;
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

void ProtocolSession::obey(const PonderHit& hit) {
  if (!thought_ || !thought_->pondering) return;
  thought_->pondering = false;
  thought_->draw_offered |= hit.draw_offered;
  engine_->ponder_hit();
  if (thought_->result || (engine_->manners().batch && !thought_->endless)) collect_result();
}

void ProtocolSession::obey(const Stop& /*unused*/) {
  if (!thought_ && protocol_ == Protocol::Ucci) send(BestMove());
  end_thought();
}

void ProtocolSession::obey(const Quit& /*unused*/) {
  end_thought();
  if (protocol_ == Protocol::Ucci) output_("bye\n");
  quitting_ = true;
}

void ProtocolSession::obey(const ShowBoard& /*unused*/) {
  if (!game_) return say(game_.error().message);
  output_(fmt::format("{}Fen: {}\n", game_->draw(), game_->fen()));
}

void ProtocolSession::obey(const ShowEvaluation& /*unused*/) {
  if (!game_) return say(game_.error().message);
  send_static_score();
  output_(engine_->final_evaluation(*game_) + '\n');
}

void ProtocolSession::obey(const Flip& /*unused*/) {
  if (!game_) return say(game_.error().message);
  game_ = game_->with_colors_swapped();
  banned_.clear();
}

void ProtocolSession::obey(const Bench& plan) {
  if (const Result<> done = bench(engine_, plan, game_, output_); !done) say("bench: " + done.error().message);
}

void ProtocolSession::send_static_score() {
  send(SearchInfo{.score = to_protocol(engine_->evaluate(*game_), Bound::Exact)});
}

Result<AnyGame> ProtocolSession::read_game(const SetPosition& position) {
  std::vector<Error> warnings;
  Result<AnyGame> game = AnyGame::from_command(engine_.kind(), position, engine_->manners().first_rank, warnings);
  for (const Error& warning : warnings) say(warning.message);
  if (!game) say("position refused: " + game.error().message);
  return game;
}

AnyMoves ProtocolSession::read_moves(const Words& words, std::string_view command) {
  AnyMoves moves;
  for (const std::string& word : words) {
    const Result<AnyMove> move = game_->read_coordinates(word, engine_->manners().first_rank);
    if (move)
      moves.push_back(*move);
    else
      say(fmt::format("{}: {}", command, move.error().message));
  }
  return moves;
}

AnyMoves ProtocolSession::choosable_moves(const Go& go) {
  AnyMoves moves = read_moves(go.search_moves.value_or(Words()), "searchmoves");
  if (moves.empty()) moves = game_->legal_moves();  // hosts take "no move" for the end of the game
  for (const AnyMove move : banned_) std::erase(moves, move);
  return moves;
}

void ProtocolSession::count_moves(std::int64_t depth) {
  if (depth < 1 || depth > kDeepestSessionPerft)
    return say(fmt::format("go perft: the depth is not between 1 and {}", kDeepestSessionPerft));
  const std::uint64_t total = perft_by_move(*game_, int(depth), engine_->manners().first_rank, output_);
  output_(fmt::format("\nNodes searched: {}\n", total));
}

/// Waits for the search, and answers unless the protocol says to wait for the host.
void ProtocolSession::collect_result() {
  if (!thought_->result) thought_->result = engine_->finish();
  const bool settled = thought_->result->moves.empty() || is_mate(thought_->result->score);
  const bool waits_for_stop = thought_->endless && !(protocol_ == Protocol::Ucci && settled);
  if (!thought_->pondering && !waits_for_stop) answer();
}

void ProtocolSession::end_thought() {
  if (!thought_) return;
  engine_->stop();
  if (!thought_->result) thought_->result = engine_->finish();
  answer();
}

void ProtocolSession::answer() {
  const AnyLine& best = *thought_->result;
  BestMove reply;
  if (!best.moves.empty()) {
    reply.move = spell(best.moves.front());
    if (const AnyMove expected = engine_->expected_reply(*game_, best); expected != AnyMove::None)
      reply.ponder = spell(expected);
    if (!thought_->pondering && !thought_->endless && !thought_->from_book)
      reply.intent = engine_->intent(*game_, best, thought_->draw_offered);
  } else if (game_->legal_moves().empty()) {
    send(SearchInfo{.score = to_protocol(best.score, Bound::Exact)});
  }
  send(reply);
  thought_.reset();
  events_.release();
}

void ProtocolSession::tell_notices() {
  for (std::string& notice : engine_.take_notices()) say(std::move(notice));
}

std::string ProtocolSession::spell(AnyMove move) const {
  return game_->coordinates(move, engine_->manners().first_rank);
}

}  // namespace chuhe::engine
