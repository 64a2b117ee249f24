#include "engine/frontend/uci/session.h"

#include "common/core/strings.h"
#include "common/core/version.h"
#include "engine/frontend/bench.h"
#include "engine/frontend/core/translate.h"

namespace chuhe::engine {

using namespace protocol;

namespace {

constexpr int kMaxGoPerftDepth = 6;  // it cannot be stopped
constexpr Milliseconds kTimeWithoutLimits(200);
constexpr Milliseconds kGraceInBatch(3000);  // how long an infinite search goes on after `quit` in batch mode

template <class... Kinds>
bool is_one_of(const Command& command) {
  return (std::holds_alternative<Kinds>(command) || ...);
}

}  // namespace

void UciSession::run(Handshake handshake, Result<AnyGame> game) {
  game_ = std::move(game);
  handle(handshake);
  while (!quitting_) receive(events_.next());
}

void UciSession::receive(const Event& event) {
  if (event.kind == Event::Kind::SearchDone) return collect_result();
  const Command command = parse_command(event.line);
  const bool ends = event.kind == Event::Kind::EndOfInput;
  if (search_ && engine_->protocol_settings().batch && (ends || is_one_of<Quit>(command))) {
    if (!search_->result) events_.inbox().wait_for_search(kGraceInBatch);
    events_.hold(event);
    return stop_and_answer();
  }
  if (ends) {
    stop_and_answer();
    quitting_ = true;
    return;
  }
  const bool urgent =
      is_one_of<IsReady, Probe, Quit>(command) || (is_one_of<Stop, PonderHit>(command) && !go_is_waiting());
  if (search_ && !urgent) return hold_back(event, command);

  if (event.kind == Event::Kind::OverlongLine) {
    // It was most likely a position, and the old one must not stand in for it.
    game_ = fail("a line was longer than the limit of {} bytes", kMaxLineBytes);
    return send_message(game_.error().message);
  }
  if (engine_->protocol_settings().debug) send_message("received " + event.line);
  received_ = event.time;
  std::visit([this](const auto& kind) { this->handle(kind); }, command);
}

void UciSession::hold_back(const Event& event, const Command& command) {
  events_.hold(event);
  // This `stop` is meant for a `go` that is held back, so the running search has to end first.
  if (is_one_of<Stop>(command) || events_.is_full()) stop_and_answer();
}

bool UciSession::go_is_waiting() const {
  return std::any_of(events_.held().begin(), events_.held().end(),
                     [](const Event& event) { return is_one_of<Go>(parse_command(event.line)); });
}

void UciSession::handle(const Unknown& unknown) {
  if (!unknown.text.empty()) send_message("unknown command " + in_quotes(unknown.text));
}

void UciSession::handle(const Handshake& handshake) {
  protocol_ = handshake.protocol;
  const Identity identity{"Chuhe", std::string(version()), "the Chuhe authors"};
  std::string text;
  for (const std::string& line : handshake_lines(protocol_, identity, engine_.declarations(protocol_)))
    text += line + '\n';
  output_(text);
  engine_.set_protocol(protocol_);
  report_notices();
}

void UciSession::handle(const SetOption& option) {
  const GameKind before = engine_.kind();
  if (const Result<> set = engine_.set_option(option.name, option.value); !set) send_message(set.error().message);
  report_notices();
  if (engine_.kind() == before) return;
  if (before == GameKind::Chess || engine_.kind() == GameKind::Chess) {
    game_ = AnyGame(engine_.kind());
    banned_.clear();
  } else if (game_) {
    game_ = game_->converted_to(engine_.kind());
  }
}

void UciSession::handle(const Register& request) {
  if (!request.later) output_("registration checking\nregistration ok\n");
}

void UciSession::handle(const SetPosition& position) {
  banned_.clear();
  game_ = read_game(position);
}

void UciSession::handle(const Probe& probe) {
  HashEntry reply;
  const Result<AnyGame> game = read_game(probe.position);
  if (const auto entry = game ? engine_->probe(*game) : std::nullopt) {
    if (const auto move = AnyMove(entry->move); game->is_legal(move))
      reply.move = game->coordinates(move, engine_->protocol_settings().first_rank);
    if (entry->bound != Bound::None) reply.score = to_protocol(entry->score_at(0), entry->bound);
    reply.depth = entry->depth;
  }
  send(reply);
}

void UciSession::handle(const BanMoves& ban) {
  if (!game_) return;
  for (const AnyMove move : read_moves(ban.moves, "banmoves"))
    if (std::find(banned_.begin(), banned_.end(), move) == banned_.end()) banned_.push_back(move);
}

void UciSession::handle(const Go& go) {
  for (const Error& fault : go.faults) send_message(fault.message);
  if (!game_) {
    send_message("there is no position to search: " + game_.error().message);
    return send(BestMove());
  }
  if (go.perft) return run_perft(*go.perft);
  if (go.depth == 0 && protocol_ == Protocol::Ucci) {
    send_static_score();
    return send(BestMove());
  }
  if (const GameStatus status = engine_->judge(*game_); status.over())
    send_message("the game is over: " + status.description);

  const Limits limits = read_limits(go);
  const AnyMoves moves = root_moves(go);
  UciSearch& search = search_.emplace();
  search.pondering = go.ponder;
  search.infinite = !is_bounded(limits);
  search.draw_offered = go.draw_offered;
  const bool analyses = search.infinite || go.mate || go.search_moves || engine_->lines() > 1;
  if (!analyses && play_from_book(moves)) return;
  search.reporter.emplace(is_brief(limits, go.ponder) ? search.gather : output_, protocol_, engine_);
  engine_->start(*game_, limits, moves, go.ponder, *search.reporter);
  // A search that only the host can end has to listen, even in batch mode.
  if (engine_->protocol_settings().batch && !search.infinite && !search.pondering) collect_result();
}

bool UciSession::play_from_book(const AnyMoves& allowed) {
  const std::optional<AnyBookChoice> choice = engine_->choose_from_book(*game_, allowed);
  if (!choice) return false;
  // The weights go in a message. As scores, which is how ElephantEye gives them, a referee would misread them.
  send_message("book: " + choice->candidates);
  SearchInfo info;
  for (const AnyMove move : choice->line.moves) info.line.push_back(move_text(move));
  send(info);
  search_->result = choice->line;
  search_->from_book = true;
  collect_result();
  return true;
}

Limits UciSession::read_limits(const Go& go) {
  Limits limits = to_limits(go, game_->side_to_move(), engine_->protocol_settings().milliseconds);
  // A host's clock has been running while earlier commands were carried out.
  if (limits.clock && !engine_->protocol_settings().batch) limits.start = received_;
  const bool limit_was_meant =
      !go.faults.empty() || !go.skipped.empty() || go.white.time || go.black.time || go.opponent.time;
  if (!is_bounded(limits) && !go.infinite && limit_was_meant) {
    if (!go.skipped.empty()) send_message("go: unknown word " + in_quotes(go.skipped.front()));
    send_message(
        fmt::format("go gives no usable limit for the side to move, so it gets {} ms", kTimeWithoutLimits.count()));
    limits.move_time = kTimeWithoutLimits;
  }
  limits.until_any_mate = protocol_ == Protocol::Ucci && !is_bounded(limits);
  return limits;
}

void UciSession::handle(const PonderHit& hit) {
  if (!search_ || !search_->pondering) return;
  search_->pondering = false;
  search_->draw_offered |= hit.draw_offered;
  engine_->ponder_hit();
  if (search_->result || (engine_->protocol_settings().batch && !search_->infinite)) collect_result();
}

void UciSession::handle(const Stop& /*unused*/) {
  if (!search_ && protocol_ == Protocol::Ucci) send(BestMove());
  stop_and_answer();
}

void UciSession::handle(const Quit& /*unused*/) {
  stop_and_answer();
  if (protocol_ == Protocol::Ucci) output_("bye\n");
  quitting_ = true;
}

void UciSession::handle(const ShowBoard& /*unused*/) {
  if (!game_) return send_message(game_.error().message);
  output_(fmt::format("{}Fen: {}\n", game_->draw(), game_->fen()));
}

void UciSession::handle(const ShowEvaluation& /*unused*/) {
  if (!game_) return send_message(game_.error().message);
  send_static_score();
  output_(engine_->final_evaluation(*game_) + '\n');
}

void UciSession::handle(const Flip& /*unused*/) {
  if (!game_) return send_message(game_.error().message);
  game_ = game_->with_colors_swapped();
  banned_.clear();
}

void UciSession::handle(const Bench& plan) {
  if (const Result<> done = bench(engine_, plan, game_, output_); !done) send_message("bench: " + done.error().message);
}

void UciSession::send_static_score() {
  send(SearchInfo{.score = to_protocol(engine_->evaluate(*game_), Bound::Exact)});
}

Result<AnyGame> UciSession::read_game(const SetPosition& position) {
  std::vector<Error> warnings;
  Result<AnyGame> game =
      AnyGame::from_command(engine_.kind(), position, engine_->protocol_settings().first_rank, warnings);
  for (const Error& warning : warnings) send_message(warning.message);
  if (!game) send_message("position refused: " + game.error().message);
  return game;
}

AnyMoves UciSession::read_moves(const Words& words, std::string_view command) {
  AnyMoves moves;
  for (const std::string& word : words) {
    const Result<AnyMove> move = game_->read_coordinates(word, engine_->protocol_settings().first_rank);
    if (move)
      moves.push_back(*move);
    else
      send_message(fmt::format("{}: {}", command, move.error().message));
  }
  return moves;
}

AnyMoves UciSession::root_moves(const Go& go) {
  AnyMoves moves = read_moves(go.search_moves.value_or(Words()), "searchmoves");
  if (moves.empty()) moves = game_->legal_moves();  // hosts take "no move" for the end of the game
  for (const AnyMove move : banned_) std::erase(moves, move);
  return moves;
}

void UciSession::run_perft(std::int64_t depth) {
  if (depth < 1 || depth > kMaxGoPerftDepth)
    return send_message(fmt::format("go perft: the depth is not between 1 and {}", kMaxGoPerftDepth));
  const std::uint64_t total = perft_by_move(*game_, int(depth), engine_->protocol_settings().first_rank, output_);
  output_(fmt::format("\nNodes searched: {}\n", total));
}

/// Waits for the search, and answers unless the protocol says to wait for the host.
void UciSession::collect_result() {
  if (!search_->result) search_->result = engine_->finish();
  const bool settled = search_->result->moves.empty() || is_mate(search_->result->score);
  const bool waits_for_stop = search_->infinite && !(protocol_ == Protocol::Ucci && settled);
  if (!search_->pondering && !waits_for_stop) answer();
}

void UciSession::stop_and_answer() {
  if (!search_) return;
  engine_->stop();
  if (!search_->result) search_->result = engine_->finish();
  answer();
}

void UciSession::answer() {
  const AnyLine& best = *search_->result;
  BestMove reply;
  if (!best.moves.empty()) {
    reply.move = move_text(best.moves.front());
    if (const AnyMove expected = engine_->expected_reply(*game_, best); expected != AnyMove::None)
      reply.ponder = move_text(expected);
    if (!search_->pondering && !search_->infinite && !search_->from_book)
      reply.intent = engine_->intent(*game_, best, search_->draw_offered);
  } else if (game_->legal_moves().empty()) {
    search_->unsent += to_line(protocol_, SearchInfo{.score = to_protocol(best.score, Bound::Exact)}) + '\n';
  }
  output_(search_->unsent + to_line(protocol_, reply) + '\n');
  search_.reset();
  events_.release();
}

void UciSession::report_notices() {
  for (std::string& notice : engine_.take_notices()) send_message(std::move(notice));
}

std::string UciSession::move_text(AnyMove move) const {
  return game_->coordinates(move, engine_->protocol_settings().first_rank);
}

}  // namespace chuhe::engine
