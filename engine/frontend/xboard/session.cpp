#include "engine/frontend/xboard/session.h"

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/version.h"

namespace chuhe::engine {
namespace {

using xboard::Signal;
using Telling = xboard::Remark::Kind;

bool is_signal(const xboard::Command& command, std::initializer_list<Signal> signals) {
  const Signal* signal = std::get_if<Signal>(&command);
  return signal != nullptr && std::ranges::find(signals, *signal) != signals.end();
}

/// Whether a search can go on while it is obeyed.
bool is_harmless(const xboard::Command& command) {
  using enum Signal;
  return is_signal(command, {Ignored, MoveNow, Draw, Post, NoPost, Status, Hint, Book, Computer}) ||
         std::holds_alternative<xboard::TimeLeft>(command) || std::holds_alternative<xboard::Malformed>(command);
}

/// Whether the host no longer wants the move that the engine is thinking about.
bool cancels_move(const xboard::Command& command) {
  using enum Signal;
  return is_signal(command, {New, Force, PlayOther, White, Black, Edit, Undo, Remove, Result, Analyze, Quit}) ||
         std::holds_alternative<xboard::SetBoard>(command) || std::holds_alternative<xboard::Variant>(command);
}

}  // namespace

void XBoardSession::run() {
  engine_.set_protocol(protocol::Protocol::XBoard);
  if (!engine_.was_set("resign")) obey(protocol::SetOption{"resign", "false"});
  while (!quitting_) {
    receive(events_.next());
    resume();
  }
}

void XBoardSession::receive(const Event& event) {
  if (event.kind == Event::Kind::SearchDone) return collect_result();
  if (const auto step = editor_ ? xboard::parse_edit_step(event.line) : std::nullopt) return edit(*step);
  xboard::Command command = xboard::parse_command(event.line);
  if (event.kind == Event::Kind::EndOfInput) command = Signal::Quit;
  if (event.kind == Event::Kind::OverlongLine)
    command = xboard::Malformed{fmt::format("a line is longer than the limit of {} bytes", kLongestLine)};
  event_ = event;
  if (is_ponder_hit(command)) return ponder_hit();
  if (makes_way_for(command, event)) std::visit([this](const auto& kind) { this->obey(kind); }, command);
}

/// Ends the search if the command needs that. False if the command has to wait for the engine's move.
bool XBoardSession::makes_way_for(const xboard::Command& command, const Event& event) {
  if (!thought_) return true;
  if (thought_->purpose != Purpose::Move) {
    if (!is_harmless(command) && !std::holds_alternative<xboard::Ping>(command)) abandon_thought();
    return true;
  }
  const bool moves_now = is_signal(command, {Signal::MoveNow}) || event.kind == Event::Kind::EndOfInput;
  if (!moves_now && events_.held().empty()) {
    if (cancels_move(command)) abandon_thought();
    if (cancels_move(command) || is_harmless(command)) return true;
  }
  // Commands that are waiting count on the move, so it is made even if a later one cancels it.
  const bool ends_search = moves_now || cancels_move(command) || events_.is_full();
  if (!is_signal(command, {Signal::MoveNow}) || !events_.held().empty()) events_.hold(event);
  if (ends_search) {
    engine_->stop();
    collect_result();
  }
  return false;
}

void XBoardSession::obey(Signal signal) {
  const Color mover = game_.side_to_move();
  switch (signal) {
    case Signal::Ignored:
    case Signal::MoveNow: break;
    case Signal::Protover: return introduce();
    case Signal::New: return new_game();
    case Signal::Force:
    case Signal::Result: return play_as(std::nullopt);
    case Signal::Go:
      play_as(mover);
      analysing_ = false;
      on_move_since_ = event_.time;
      break;
    case Signal::PlayOther: return play_as(~mover);
    case Signal::White:
    case Signal::Black: {
      const Color side = signal == Signal::White ? Color::White : Color::Black;
      if (side != mover && !refusal_) adopt(XBoardEditor(game_, side).finish());
      return play_as(~side);
    }
    case Signal::Edit: editor_.emplace(game_, mover); break;
    case Signal::Undo: return take_back(1);
    case Signal::Remove: return take_back(2);
    case Signal::Draw: return consider_draw();
    case Signal::Post:
    case Signal::NoPost:
      wants_posts_ = signal == Signal::Post;
      posts_ = wants_posts_ || analysing_;
      break;
    case Signal::Hard:
    case Signal::Easy:
      ponders_ = signal == Signal::Hard;
      return obey(protocol::SetOption{"Ponder", ponders_ ? "true" : "false"});
    case Signal::Analyze:
    case Signal::Exit: analysing_ = signal == Signal::Analyze; return play_as(std::nullopt);
    case Signal::Status:
      if (thought_ && analysing_) send(thought_->reporter->status());
      break;
    case Signal::Hint: return hint();
    case Signal::Book: return show_book();
    case Signal::Computer: against_computer_ = true; break;
    case Signal::Quit: quitting_ = true; break;
  }
}

void XBoardSession::obey(const xboard::Variant& variant) {
  if (variant.name == "normal" || variant.name == Chess::kName) return adopt(AnyGame(GameKind::Chess));
  if (variant.name == Xiangqi::kName) return adopt(AnyGame(engine_.xiangqi_kind()));
  refuse("unknown variant");
  refusal_ = Error{"Chuhe does not play the variant " + in_quotes(variant.name)};
}

void XBoardSession::obey(const xboard::UserMove& move) {
  const Result<AnyMove> legal = refusal_ ? fail(*refusal_) : game_.read_coordinates(move.move);
  if (!legal) {
    tell(Telling::ForLog, legal.error().message);
    return send(xboard::IllegalMove{move.move});
  }
  game_.push(*legal);
  position_changed();
  if (!analysing_ && engine_side_ == game_.side_to_move()) on_move_since_ = event_.time;
}

void XBoardSession::obey(const xboard::SetBoard& board) {
  std::vector<Error> warnings;
  adopt(AnyGame::from_command(game_.kind(), {.fen = board.fen}, std::nullopt, warnings));
  for (const Error& warning : warnings) tell(Telling::ForLog, warning.message);
}

void XBoardSession::obey(const xboard::Ping& ping) {
  prepare_engine();
  output_(fmt::format("pong {}\n", ping.token));
}

void XBoardSession::obey(const protocol::SetOption& option) {
  if (option.name == "SyzygyPath") {
    // XBoard names the tables again before every game, and comes with a folder that nobody chose.
    const bool placeholder = option.value == "/EGT/Syzygy" && !file_exists(option.value);
    if (placeholder || std::exchange(table_path_, option.value) == option.value) return;
  }
  const GameKind before = engine_.kind();
  if (const Result<> set = engine_.set_option(option.name, option.value); !set)
    tell(Telling::Error, set.error().message);
  // Its notices wait for `prepare_engine`: a book may be for a game that has not been named yet.
  if (engine_.kind() == before && (game_.is_chess() || game_.kind() == engine_.xiangqi_kind())) return;
  const GameKind kind = engine_.kind() != before ? engine_.kind() : engine_.xiangqi_kind();
  const Result<AnyGame> converted = refusal_ ? fail(*refusal_) : game_.converted_to(kind);
  game_ = AnyGame(kind);
  adopt(converted);
}

void XBoardSession::obey(const xboard::RootMove& root) {
  if (root.move == "all") {
    excluded_ = root.included ? AnyMoves() : game_.legal_moves();
  } else if (const Result<AnyMove> move = game_.read_coordinates(root.move)) {
    std::erase(excluded_, *move);
    if (!root.included) excluded_.push_back(*move);
  } else {
    refuse("not a legal move");
  }
}

void XBoardSession::introduce() {
  // XBoard has commands of its own for these, or no use for them.
  constexpr std::string_view kLeftOut[] = {"Threads",     "Hash",        "Ponder",    "SyzygyPath",
                                           "UCI_Variant", "UCI_ShowWDL", "First Rank"};
  std::vector<protocol::OptionDeclaration> options;
  for (protocol::OptionDeclaration& option : engine_.declarations(protocol::Protocol::Uci)) {
    if (option.name == "OwnBook") option.default_value = "true";
    if (std::ranges::find(kLeftOut, option.name) == std::end(kLeftOut)) options.push_back(std::move(option));
  }
  options.push_back(
      {"Resign", protocol::OptionDeclaration::Type::Check, engine_->manners().resigns ? "true" : "false"});
  std::string text;
  for (const std::string& line : xboard::feature_lines({"Chuhe", std::string(version())}, options)) text += line + '\n';
  output_(text);
}

void XBoardSession::new_game() {
  adopt(AnyGame(GameKind::Chess));
  play_as(analysing_ ? std::nullopt : std::optional(Color::Black));
  clock_.new_game();
  must_forget_ = true;
  against_computer_ = false;
  draw_offered_ = false;
}

void XBoardSession::play_as(std::optional<Color> side) {
  engine_side_ = side;
  on_move_since_.reset();
  last_search_.reset();
}

void XBoardSession::take_back(int plies) {
  if (refusal_ || game_.plies() < plies) return refuse("no move to take back");
  for (; plies > 0; --plies) game_.pop();
  position_changed();
}

void XBoardSession::edit(const xboard::EditStep& step) {
  editor_->apply(step);
  if (step.kind == xboard::EditStep::Kind::End) adopt(editor_->finish());
}

void XBoardSession::adopt(const Result<AnyGame>& game) {
  refusal_ = game ? std::nullopt : std::optional(game.error());
  if (game)
    game_ = *game;
  else
    tell(Telling::Error, "Illegal position: " + game.error().message);
  editor_.reset();
  position_changed();
}

void XBoardSession::position_changed() {
  excluded_.clear();
  expected_ = AnyMove::None;
  on_move_since_.reset();
  last_search_.reset();
}

/// Every game starts as chess, with `variant` following, so the engine changes its game only when it is needed.
void XBoardSession::prepare_engine() {
  if (engine_.kind() != game_.kind())
    engine_.switch_to(game_.kind());
  else if (must_forget_)
    engine_->new_game();
  must_forget_ = false;
  tell_notices();
}

/// Only what went wrong is worth a dialog box.
void XBoardSession::tell_notices() {
  for (const std::string& notice : engine_.take_notices())
    tell(notice.find("; playing on") != std::string::npos ? Telling::Error : Telling::ForLog, notice);
}

void XBoardSession::show_book() {
  prepare_engine();
  const auto choice = refusal_ ? std::nullopt : engine_->choose_from_book(game_, std::nullopt);
  output_(fmt::format(" {}\n\n", choice ? choice->candidates : "no book move"));
}

}  // namespace chuhe::engine
