#include "common/protocol/qianhong/engine_loop.h"

#include <utility>

#include "common/core/strings.h"
#include "common/notation/diagram.h"
#include "common/notation/fen.h"

namespace chuhe::protocol::qianhong {
namespace {

constexpr std::chrono::seconds kTimeAfterEndOfInput{10};

}  // namespace

EngineLoop::EngineLoop(const Info& info, int level, Backend& backend, std::function<void(std::string_view)> write)
    : levels_(info.levels), level_(level), backend_(backend), write_(std::move(write)) {}

void EngineLoop::on_line(std::string_view line) {
  for (const Result<Command>& command : reader_.take(line)) {
    if (!command || command->verb != Command::Verb::Timeout) abort_search();
    if (command)
      handle(*command);
    else
      send_error(command.error().message);
  }
}

void EngineLoop::on_overlong_line() {
  abort_search();
  send_error("the line is too long");
}

void EngineLoop::on_search_done() {
  if (search_ != Purpose::Ponder)
    answer({});
  else if (!ponder_result_)
    ponder_result_ = backend_.finish({});
}

void EngineLoop::on_end_of_input() {
  ponders_ = false;
  stop_pondering();
  answer(kTimeAfterEndOfInput);
  over_ = true;
}

void EngineLoop::acknowledge(const Result<>& done) const {
  if (done)
    send({Reply::Kind::Ok});
  else
    send_error(done.error().message);
}

void EngineLoop::handle(const Command& command) {
  using enum Command::Verb;
  switch (command.verb) {
    case Level:
      if (command.argument.empty()) return send({.text = std::to_string(level_)});
      return acknowledge(set_level(command.argument));
    case Fen: return acknowledge(set_position(command.argument));
    case Play:
    case Load: return acknowledge(play(command.moves));
    case Undo: return acknowledge(undo());
    case Ponder: return acknowledge(set_pondering(command.argument));
    case Ban: banned_ = command.moves; return acknowledge({});
    case Ai:
    case Hints:
      if (const Result<> begun = think(command.verb == Ai ? Purpose::Answer : Purpose::Hints); !begun) {
        banned_.clear();
        send_error(begun.error().message);
      }
      return;
    case Timeout:
      if (search_ != Purpose::Ponder) answer({});
      return;
    case Abort: return;
    case Screen: return show_board();
    case Quit:
      over_ = true;
      send({Reply::Kind::Bye});
      return stop_pondering();
  }
}

Result<> EngineLoop::set_level(std::string_view text) {
  const auto number = parse_integer(text, 0, 1'000'000);
  if (!number || std::ranges::find(levels_, *number, &Info::Level::number) == levels_.end())
    return fail("{} is not a level; -info lists them", in_quotes(text));
  if (level_ != *number) stop_pondering();
  level_ = int(*number);
  return {};
}

Result<> EngineLoop::set_position(std::string_view fen) {
  stop_pondering();
  banned_.clear();
  const auto pos = chuhe::parse_position<Xiangqi>(fen);
  if (!pos) {
    game_ = fail("there is no position, since the last FEN was refused");
    return fail(pos.error());
  }
  game_ = History<Xiangqi>(*pos);
  backend_.new_game();
  return {};
}

Result<> EngineLoop::set_pondering(std::string_view word) {
  if (!equal_ignoring_case(word, "ON") && !equal_ignoring_case(word, "OFF"))
    return fail("{} is not ON or OFF", in_quotes(word));
  ponders_ = equal_ignoring_case(word, "ON");
  if (!ponders_) stop_pondering();
  return {};
}

/// Plays all the moves, or none if one is illegal.
Result<> EngineLoop::play(std::span<const Move> moves) {
  if (!game_) return fail(game_.error());
  if (game_->plies() + std::ssize(moves) > kLongestList) return fail("the game is longer than {} plies", kLongestList);
  Position<Xiangqi> pos = game_->current();
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (!pos.is_legal(moves[i]))
      return fail("{}{} is illegal: {}", moves.size() > 1 ? fmt::format("move {}: ", i + 1) : "", spell(moves[i]),
                  explain_illegal(pos, moves[i]));
    pos = pos.after(moves[i]);
  }
  for (const Move move : moves) game_->push(move);
  if (!is_ponder_hit()) stop_pondering();
  return {};
}

Result<> EngineLoop::undo() {
  if (!game_) return fail(game_.error());
  if (game_->plies() == 0) return fail("there is no move to take back");
  stop_pondering();
  game_->pop();
  return {};
}

void EngineLoop::show_board() const {
  if (!game_) return send_error(game_.error().message);
  using Square = Xiangqi::Square;
  std::string text;
  for (int rank = Square::kRanks - 1; rank >= 0; --rank) {
    for (int file = 0; file < Square::kFiles; ++file) {
      const auto piece = game_->current().piece_on(Square::at(file, rank));
      text += piece ? fen_letter<Xiangqi>(piece) : '.';
    }
    text += '\n';
  }
  write_(text);
}

Result<> EngineLoop::think(Purpose purpose) {
  if (!game_) return fail(game_.error());
  const MoveList<Xiangqi> legal = game_->current().legal_moves();
  std::vector<Move> banned;
  for (const Move move : legal)
    if (std::ranges::find(banned_, move) != banned_.end()) banned.push_back(move);
  banned_ = std::move(banned);
  if (legal.empty()) return fail("there is no legal move");
  if (banned_.size() == std::size_t(legal.size())) return fail("every legal move is banned");

  if (purpose == Purpose::Answer && banned_.empty() && is_ponder_hit() && (!ponder_result_ || *ponder_result_)) {
    search_ = purpose;
    if (ponder_result_)
      answer({});
    else
      backend_.ponder_hit();
    return {};
  }
  stop_pondering();
  return backend_.start({*game_, purpose, level_, banned_}).map([&] { search_ = purpose; });
}

void EngineLoop::answer(std::chrono::milliseconds time_limit) {
  const std::optional<Purpose> purpose = std::exchange(search_, std::nullopt);
  if (!purpose) return;
  Result<SearchResult> result = ponder_result_ ? std::move(*ponder_result_) : backend_.finish(time_limit);
  ponder_result_.reset();
  const std::vector<Move> banned = std::exchange(banned_, {});
  if (!result) return send_error(result.error().message);
  std::erase_if(result->choices, [&](const SearchResult::Choice& choice) {
    return !game_->current().is_legal(choice.move) || std::ranges::find(banned, choice.move) != banned.end();
  });
  if (result->choices.empty()) return send_error("the engine gave no move that may be played");
  if (purpose == Purpose::Hints) {
    for (const SearchResult::Choice& choice : result->choices) send({Reply::Kind::Choice, choice.remark, choice.move});
    return send({Reply::Kind::EndOfHints});
  }
  game_->push(result->choices.front().move);
  send({.kind = Reply::Kind::Choice, .move = result->choices.front().move});
  ponder(result->expected_reply);
}

void EngineLoop::abort_search() {
  if (!search_ || search_ == Purpose::Ponder) return;
  search_.reset();
  banned_.clear();
  send({Reply::Kind::Aborted});
  std::ignore = backend_.finish({});
}

void EngineLoop::ponder(Move reply) {
  if (!ponders_ || !reply || !game_->current().is_legal(reply)) return;
  game_->push(reply);
  if (game_->current().count_legal_moves() > 0 && backend_.start({*game_, Purpose::Ponder, level_}))
    search_ = Purpose::Ponder;
  ponder_move_ = reply;
  ponder_ply_ = game_->plies();
  game_->pop();
}

void EngineLoop::stop_pondering() {
  if (search_ != Purpose::Ponder) return;
  if (!ponder_result_) std::ignore = backend_.finish({});
  search_.reset();
  ponder_result_.reset();
}

bool EngineLoop::is_ponder_hit() const {
  return search_ == Purpose::Ponder && game_->plies() == ponder_ply_ && game_->current().last_move() == ponder_move_;
}

}  // namespace chuhe::protocol::qianhong
