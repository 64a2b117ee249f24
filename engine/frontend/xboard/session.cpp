#include "engine/frontend/xboard/session.h"

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/version.h"

namespace chuhe::engine {
namespace {

using xboard::SimpleCommand;
using RemarkKind = xboard::Remark::Kind;

bool is_any_of(const xboard::Command& command, std::initializer_list<SimpleCommand> candidates) {
  const SimpleCommand* simple = std::get_if<SimpleCommand>(&command);
  return simple != nullptr && std::ranges::find(candidates, *simple) != candidates.end();
}

/// Whether the command can be handled during a search.
bool allows_search_to_continue(const xboard::Command& command) {
  using enum SimpleCommand;
  return is_any_of(command, {Ignored, MoveNow, Draw, Post, NoPost, Status, Hint, Book, Computer}) ||
         std::holds_alternative<xboard::TimeLeft>(command) || std::holds_alternative<xboard::Malformed>(command);
}

/// Whether the host no longer wants the move that the engine is thinking about.
bool cancels_move(const xboard::Command& command) {
  using enum SimpleCommand;
  return is_any_of(command, {New, Force, PlayOther, White, Black, Edit, Undo, Remove, Result, Analyze, Quit}) ||
         std::holds_alternative<xboard::SetBoard>(command) || std::holds_alternative<xboard::Variant>(command);
}

}  // namespace

void XBoardSession::run() {
  engine_.set_protocol(protocol::Protocol::XBoard);
  if (!engine_.was_set("resign")) handle(protocol::SetOption{"resign", "false"});
  while (!quitting_) {
    receive(events_.next());
    start_next_search();
  }
}

void XBoardSession::receive(const Event& event) {
  if (event.kind == Event::Kind::SearchDone) return collect_result();
  if (const auto step = editor_ ? xboard::parse_edit_step(event.line) : std::nullopt) return edit(*step);
  xboard::Command command = xboard::parse_command(event.line);
  if (event.kind == Event::Kind::EndOfInput) command = SimpleCommand::Quit;
  if (event.kind == Event::Kind::OverlongLine)
    command = xboard::Malformed{fmt::format("a line is longer than the limit of {} bytes", kMaxLineBytes)};
  event_ = event;
  if (is_ponder_hit(command)) return ponder_hit();
  if (prepare_for(command, event)) std::visit([this](const auto& kind) { this->handle(kind); }, command);
}

/// Ends the search if the command needs that. Returns false if the command has to wait for the engine's move.
bool XBoardSession::prepare_for(const xboard::Command& command, const Event& event) {
  if (!search_) return true;
  if (search_->purpose != Purpose::Move) {
    if (!allows_search_to_continue(command) && !std::holds_alternative<xboard::Ping>(command)) abandon_search();
    return true;
  }
  const bool moves_now = is_any_of(command, {SimpleCommand::MoveNow}) || event.kind == Event::Kind::EndOfInput;
  if (!moves_now && events_.held().empty()) {
    if (cancels_move(command)) abandon_search();
    if (cancels_move(command) || allows_search_to_continue(command)) return true;
  }
  // Commands that are waiting count on the move, so it is made even if a later one cancels it.
  const bool ends_search = moves_now || cancels_move(command) || events_.is_full();
  if (!is_any_of(command, {SimpleCommand::MoveNow}) || !events_.held().empty()) events_.hold(event);
  if (ends_search) {
    engine_->stop();
    collect_result();
  }
  return false;
}

void XBoardSession::handle(SimpleCommand simple) {
  const Color mover = game_.side_to_move();
  switch (simple) {
    case SimpleCommand::Ignored:
    case SimpleCommand::MoveNow: break;
    case SimpleCommand::Protover: return send_features();
    case SimpleCommand::New: return new_game();
    case SimpleCommand::Force:
    case SimpleCommand::Result: return play_as(std::nullopt);
    case SimpleCommand::Go:
      play_as(mover);
      analysing_ = false;
      on_move_since_ = event_.time;
      break;
    case SimpleCommand::PlayOther: return play_as(~mover);
    case SimpleCommand::White:
    case SimpleCommand::Black: {
      const Color side = simple == SimpleCommand::White ? Color::White : Color::Black;
      if (side != mover && !position_error_) load_game(XBoardEditor(game_, side).finish());
      return play_as(~side);
    }
    case SimpleCommand::Edit: editor_.emplace(game_, mover); break;
    case SimpleCommand::Undo: return take_back(1);
    case SimpleCommand::Remove: return take_back(2);
    case SimpleCommand::Draw: return consider_draw();
    case SimpleCommand::Post:
    case SimpleCommand::NoPost:
      post_requested_ = simple == SimpleCommand::Post;
      show_thinking_ = post_requested_ || analysing_;
      break;
    case SimpleCommand::Hard:
    case SimpleCommand::Easy:
      ponders_ = simple == SimpleCommand::Hard;
      return handle(protocol::SetOption{"Ponder", ponders_ ? "true" : "false"});
    case SimpleCommand::Analyze:
    case SimpleCommand::Exit: analysing_ = simple == SimpleCommand::Analyze; return play_as(std::nullopt);
    case SimpleCommand::Status:
      if (search_ && analysing_) send(search_->reporter->status());
      break;
    case SimpleCommand::Hint: return hint();
    case SimpleCommand::Book: return show_book();
    case SimpleCommand::Computer: against_computer_ = true; break;
    case SimpleCommand::Quit: quitting_ = true; break;
  }
}

void XBoardSession::handle(const xboard::Variant& variant) {
  if (variant.name == "normal" || variant.name == Chess::kName) return load_game(AnyGame(GameKind::Chess));
  if (variant.name == Xiangqi::kName) return load_game(AnyGame(engine_.xiangqi_kind()));
  send_error("unknown variant");
  position_error_ = Error{"Chuhe does not play the variant " + in_quotes(variant.name)};
}

void XBoardSession::handle(const xboard::UserMove& move) {
  const Result<AnyMove> legal = position_error_ ? fail(*position_error_) : game_.read_coordinates(move.move);
  if (!legal) {
    send_remark(RemarkKind::ForLog, legal.error().message);
    return send(xboard::IllegalMove{move.move});
  }
  game_.push(*legal);
  position_changed();
  if (!analysing_ && engine_side_ == game_.side_to_move()) on_move_since_ = event_.time;
}

void XBoardSession::handle(const xboard::SetBoard& board) {
  std::vector<Error> warnings;
  load_game(AnyGame::from_command(game_.kind(), {.fen = board.fen}, std::nullopt, warnings));
  for (const Error& warning : warnings) send_remark(RemarkKind::ForLog, warning.message);
}

void XBoardSession::handle(const xboard::Ping& ping) {
  prepare_engine();
  output_(fmt::format("pong {}\n", ping.token));
}

void XBoardSession::handle(const protocol::SetOption& option) {
  if (option.name == "SyzygyPath") {
    // XBoard sends the path again before every game, and its default is a folder that seldom exists.
    const bool placeholder = option.value == "/EGT/Syzygy" && !file_exists(option.value);
    if (placeholder || std::exchange(table_path_, option.value) == option.value) return;
  }
  const GameKind before = engine_.kind();
  if (const Result<> set = engine_.set_option(option.name, option.value); !set)
    send_remark(RemarkKind::Error, set.error().message);
  // Its notices wait for `prepare_engine`: a book may be for a game that has not been named yet.
  if (engine_.kind() == before && (game_.is_chess() || game_.kind() == engine_.xiangqi_kind())) return;
  const GameKind kind = engine_.kind() != before ? engine_.kind() : engine_.xiangqi_kind();
  const Result<AnyGame> converted = position_error_ ? fail(*position_error_) : game_.converted_to(kind);
  game_ = AnyGame(kind);
  load_game(converted);
}

void XBoardSession::handle(const xboard::RootMove& root) {
  if (root.move == "all") {
    excluded_ = root.included ? AnyMoves() : game_.legal_moves();
  } else if (const Result<AnyMove> move = game_.read_coordinates(root.move)) {
    std::erase(excluded_, *move);
    if (!root.included) excluded_.push_back(*move);
  } else {
    send_error("not a legal move");
  }
}

void XBoardSession::send_features() {
  // XBoard has commands of its own for these, or no use for them.
  constexpr std::string_view kLeftOut[] = {"Threads",     "Hash",        "Ponder",    "SyzygyPath",
                                           "UCI_Variant", "UCI_ShowWDL", "First Rank"};
  std::vector<protocol::OptionDeclaration> options;
  for (protocol::OptionDeclaration& option : engine_.declarations(protocol::Protocol::Uci)) {
    if (option.name == "OwnBook") option.default_value = "true";
    if (std::ranges::find(kLeftOut, option.name) == std::end(kLeftOut)) options.push_back(std::move(option));
  }
  options.push_back(
      {"Resign", protocol::OptionDeclaration::Type::Check, engine_->protocol_settings().resigns ? "true" : "false"});
  std::string text;
  for (const std::string& line : xboard::feature_lines({"Chuhe", std::string(version())}, options)) text += line + '\n';
  output_(text);
}

void XBoardSession::new_game() {
  load_game(AnyGame(GameKind::Chess));
  play_as(analysing_ ? std::nullopt : std::optional(Color::Black));
  clock_.new_game();
  new_game_pending_ = true;
  against_computer_ = false;
  draw_offered_ = false;
}

void XBoardSession::play_as(std::optional<Color> side) {
  engine_side_ = side;
  on_move_since_.reset();
  last_search_.reset();
}

void XBoardSession::take_back(int plies) {
  if (position_error_ || game_.plies() < plies) return send_error("no move to take back");
  for (; plies > 0; --plies) game_.pop();
  position_changed();
}

void XBoardSession::edit(const xboard::EditStep& step) {
  editor_->apply(step);
  if (step.kind == xboard::EditStep::Kind::End) load_game(editor_->finish());
}

void XBoardSession::load_game(const Result<AnyGame>& game) {
  position_error_ = game ? std::nullopt : std::optional(game.error());
  if (game)
    game_ = *game;
  else
    send_remark(RemarkKind::Error, "Illegal position: " + game.error().message);
  editor_.reset();
  position_changed();
}

void XBoardSession::position_changed() {
  excluded_.clear();
  ponder_move_ = AnyMove::None;
  on_move_since_.reset();
  last_search_.reset();
}

/// Switches the engine to the board's game. That waits until it is needed, since `new` always sets up chess first.
void XBoardSession::prepare_engine() {
  if (engine_.kind() != game_.kind())
    engine_.switch_to(game_.kind());
  else if (new_game_pending_)
    engine_->new_game();
  new_game_pending_ = false;
  report_notices();
}

/// Faults go to a dialog box, and other notices to the log.
void XBoardSession::report_notices() {
  for (const std::string& notice : engine_.take_notices())
    send_remark(notice.find("; playing on") != std::string::npos ? RemarkKind::Error : RemarkKind::ForLog, notice);
}

void XBoardSession::show_book() {
  prepare_engine();
  const auto choice = position_error_ ? std::nullopt : engine_->choose_from_book(game_, std::nullopt);
  output_(fmt::format(" {}\n\n", choice ? choice->candidates : "no book move"));
}

}  // namespace chuhe::engine
