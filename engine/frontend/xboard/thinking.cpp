// The part of XBoardSession that searches, and acts on what it finds.

#include "engine/frontend/xboard/session.h"

namespace chuhe::engine {

/// Starts whatever search the state calls for.
void XBoardSession::start_next_search() {
  if (search_ || editor_ || quitting_) return;
  show_thinking_ = post_requested_ || analysing_;
  if (on_move_since_) start_move();
  if (search_ || position_error_ || events_.has_backlog()) return;
  if (analysing_) return start_analysis();
  if (ponders_ && ponder_move_ != AnyMove::None && engine_side_ == ~game_.side_to_move()) start_pondering();
}

void XBoardSession::start_move() {
  if (position_error_) {
    on_move_since_.reset();
    return send_remark(xboard::Remark::Kind::Error, "Illegal position: " + position_error_->message);
  }
  prepare_engine();
  if (claim_result()) return;
  AnyMoves moves = included_moves();
  if (moves.empty()) moves = game_.legal_moves();
  if (const auto choice = engine_->choose_from_book(game_, moves)) {
    if (show_thinking_) output_(fmt::format("0 0 0 0 (book: {})\n", choice->candidates));
    return play(choice->line, true);
  }
  Limits limits = clock_.limits(game_.plies());
  limits.start = *on_move_since_;
  think(Purpose::Move, game_, limits, moves);
}

void XBoardSession::start_pondering() {
  const AnyGame next = game_.after(ponder_move_);
  if (engine_->judge(next).over() || engine_->choose_from_book(next, std::nullopt)) return;
  // After this, thinking lines may leave the expected move out.
  if (show_thinking_) hint();
  think(Purpose::Ponder, next, clock_.limits(next.plies()), next.legal_moves());
}

void XBoardSession::start_analysis() {
  prepare_engine();
  const AnyMoves moves = included_moves();
  if (!moves.empty()) return think(Purpose::Analysis, game_, {}, moves);
  // Counts as a finished search, so that the message is sent only once.
  XBoardSearch& search = search_.emplace();
  search.purpose = Purpose::Analysis;
  search.reporter.emplace(output_, game_.kind(), show_thinking_, 0);
  search.result.emplace();
  const GameStatus status = engine_->judge(game_);
  output_(fmt::format("0 0 0 0 ({})\n", status.over() ? status.description : "every move is excluded"));
}

void XBoardSession::think(Purpose purpose, const AnyGame& game, const Limits& limits, const AnyMoves& moves) {
  XBoardSearch& search = search_.emplace();
  search.purpose = purpose;
  search.limits = limits;
  search.reporter.emplace(output_, game.kind(), show_thinking_, int(moves.size()));
  engine_->start(game, limits, moves, purpose == Purpose::Ponder, *search.reporter);
}

AnyMoves XBoardSession::included_moves() const {
  AnyMoves moves = game_.legal_moves();
  for (const AnyMove move : excluded_) std::erase(moves, move);
  return moves;
}

bool XBoardSession::is_ponder_hit(const xboard::Command& command) const {
  const auto* move = std::get_if<xboard::UserMove>(&command);
  if (move == nullptr || !search_ || search_->purpose != Purpose::Ponder) return false;
  // The search has its limits from our own count of the clock, which the host may since have corrected.
  const std::optional<GameClock> assumed = search_->limits.clock;
  if (assumed && clock_.limits(game_.plies() + 1).clock->left * 10 < assumed->left * 9) return false;
  return game_.read_coordinates(move->move).value_or(AnyMove::None) == ponder_move_;
}

void XBoardSession::ponder_hit() {
  game_.push(ponder_move_);
  position_changed();
  on_move_since_ = event_.time;
  search_->purpose = Purpose::Move;
  engine_->ponder_hit();
  if (search_->result) collect_result();
}

/// Waits for the search, and plays its move if it is the engine's turn.
void XBoardSession::collect_result() {
  if (!search_->result) search_->result = engine_->finish();
  if (search_->purpose != Purpose::Move) return;
  const AnyLine best = *search_->result;
  search_.reset();
  play(best, false);
  events_.release();
}

void XBoardSession::abandon_search() {
  show_thinking_ = false;  // its last line would be taken for one about the next position
  engine_->stop();
  if (!search_->result) engine_->finish();
  search_.reset();
  on_move_since_.reset();
}

void XBoardSession::play(const AnyLine& best, bool from_book) {
  using Intent = protocol::BestMove::Intent;
  const Intent intent = from_book ? Intent::None : engine_->intent(game_, best, draw_offered_);
  draw_offered_ = false;
  if (intent == Intent::Resign) {
    output_("resign\n");
    return play_as(std::nullopt);
  }
  const AnyMove expected = engine_->expected_reply(game_, best);
  clock_.spend(game_.plies(), std::chrono::duration_cast<Milliseconds>(now() - *on_move_since_));
  game_.push(best.moves.front());
  position_changed();
  ponder_move_ = expected;
  if (!from_book) last_search_ = best;

  // A draw that the move brings about is claimed by an offer before it.
  const GameStatus status = engine_->judge(game_);
  const bool draws = status.outcome == Outcome::Draw && status.reason != Reason::Stalemate;
  output_(fmt::format("{}move {}\n", draws || (intent == Intent::Draw && !status.over()) ? "offer draw\n" : "",
                      game_.coordinates(best.moves.front())));
  claim_result();
}

/// Whether the game ends here. Between two engines XBoard is the referee, and forfeits a claim that its own Xiangqi
/// rules do not bear out, so there the engine plays on while it has a move.
bool XBoardSession::claim_result() {
  const GameStatus status = engine_->judge(game_);
  if (!status.over() || (against_computer_ && !game_.is_chess() && !game_.legal_moves().empty())) return false;
  send(xboard::GameOver{std::string(to_string(status.outcome)), status.description});
  ponder_move_ = AnyMove::None;
  on_move_since_.reset();
  return true;
}

/// A person may wait for the answer before moving. An engine's offer comes with a move, which is searched first.
void XBoardSession::consider_draw() {
  draw_offered_ = true;
  if (against_computer_ || !last_search_) return;
  if (engine_->intent(game_, *last_search_, true) != protocol::BestMove::Intent::Draw) return;
  draw_offered_ = false;
  output_("offer draw\n");
}

void XBoardSession::hint() {
  const AnyMove move = search_ && analysing_ ? search_->reporter->best_move() : ponder_move_;
  if (move != AnyMove::None) output_(fmt::format("Hint: {}\n", game_.coordinates(move)));
}

}  // namespace chuhe::engine
