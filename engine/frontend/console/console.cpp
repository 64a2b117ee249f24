#include "engine/frontend/console/console.h"

#include "common/core/strings.h"
#include "common/core/version.h"
#include "common/language/language.h"
#include "common/protocol/xboard.h"
#include "engine/frontend/bench.h"
#include "engine/frontend/console/script.h"
#include "engine/frontend/core/translate.h"

namespace chuhe::engine {
namespace {

/// Reads a console command's arguments as those of the protocol command `verb`.
template <class Kind>
Kind parse_as(std::string_view verb, std::string_view arguments) {
  return std::get<Kind>(protocol::parse_command(fmt::format("{} {}", verb, arguments)));
}

/// Whether the word is one of a list that spaces part.
bool is_among(std::string_view word, std::string_view list) {
  return std::ranges::any_of(split_words(list),
                             [&](std::string_view known) { return equal_ignoring_case(word, known); });
}

constexpr std::string_view kStopWords = "stop 停 停止";
constexpr std::string_view kQuitWords = "退出 離開 結束";
/// Programs read the answers to these, so they are always English.
constexpr std::string_view kScriptVerbs = "position engine bench d setoption isready ucinewgame variant";

std::string as_sentence(std::string_view clause) { return tr("{}.", clause); }

}  // namespace

Console::Console(EngineSlot& engine, EventQueue& events, const Output& output, Terminal terminal)
    : engine_(engine), events_(events), output_(output), interactive_(terminal.interactive), game_(engine.kind()) {
  view_.style.ansi_color = terminal.color;
}

auto Console::commands() -> std::span<const Command> {
  static constexpr Command kCommands[] = {
      {"undo", "", msg("take back your last move"), &Console::undo, "悔棋"},
      {"hint", "", msg("suggest a move"), &Console::hint, "提示"},
      {"go", "", msg("let Chuhe play the side to move"), &Console::go, "走棋"},
      {"new", "[black]", msg("start a game; you move first, or play Black"), &Console::new_game,
       "新局 新棋 新对局 新對局"},
      {"game", "NAME", msg("start a game of xiangqi, chess or promotion"), &Console::choose_game, "棋种 棋種"},
      {"manual", "", msg("make both sides' moves yourself, until `go`"), &Console::manual, "打谱 打譜 手动 手動"},
      {"fen", "[FEN]", msg("show the position as a FEN, or set one"), &Console::fen, "局面"},
      {"time", "SECONDS", msg("think this long on each move (1 at first)"), &Console::set_time, "步时 步時 时间 時間"},
      {"depth", "PLIES", msg("think this deep instead; 1 is the weakest"), &Console::set_depth, "深度"},
      {"set", "OPTION VALUE", msg("set an engine option, such as `set threads 4`"), &Console::set_option,
       "设置 設置 設定"},
      {"notation", "NAME", msg("show moves in san or iccs, or for Xiangqi in chinese, traditional or wxf"),
       &Console::set_notation, "记法 記法"},
      {"pieces", "SCRIPT", msg("name the pieces of chess in chinese or letters"), &Console::set_pieces, "棋子"},
      {"board", "", msg("show the board"), &Console::board, "棋盘 棋盤"},
      {"flip", "", msg("turn the board round"), &Console::flip, "翻转 翻轉"},
      {"moves", "", msg("list the legal moves"), &Console::list_moves, "着法 著法"},
      {"history", "", msg("list the moves so far"), &Console::history, "棋谱 棋譜"},
      {"eval", "[pieces]", msg("break the evaluation down by term, or by piece"), &Console::explain_evaluation,
       "评估 評估"},
      {"position", "WHAT", msg("for scripts: show, move MOVE, fen FEN"), &Console::position},
      {"engine", "WHAT DEPTH", msg("for scripts: eval, moves_eval, play_best, perft"), &Console::ask_engine},
      {"help", "", msg("show this list"), &Console::help, "帮助 幫助 說明 ？"},
      {"quit", "", msg("leave"), &Console::quit, kQuitWords},
      {"move", "", "", &Console::play_typed_move},
      {"?", "", "", &Console::help},
      {"bench", "", "", &Console::run_bench},
      {"d", "", "", &Console::board},
      {"exit", "", "", &Console::quit},
      {"variant", "", "", &Console::choose_game},
      {"setoption", "", "", &Console::set_option},
      {"isready", "", "", &Console::ready},
      {"ucinewgame", "", "", &Console::new_game},
  };
  return kCommands;
}

std::optional<protocol::Handshake> Console::run() {
  if (interactive_) {
    print_line(tr("Chuhe {}. Type a move, such as {}, or `help`.", version(), example_moves()) + '\n');
    show();
  }
  while (!quitting_) {
    if (interactive_) report_notices();
    if (interactive_) output_(fmt::format("{}> ", translate(game_.color_name(game_.side_to_move()))));
    const Event event = events_.next();
    if (event.kind == Event::Kind::EndOfInput) break;
    const Text line = trim(without_byte_order_mark(event.line));
    if (protocol::xboard::is_handshake(line)) {
      events_.hold(event);  // the XBoard session has to answer it, if it is `protover`
      events_.release();
      return protocol::Handshake{protocol::Protocol::XBoard};
    }
    const protocol::Command command = protocol::parse_command(line.substr(0, line.find(' ')));
    if (const auto* handshake = std::get_if<protocol::Handshake>(&command)) return *handshake;
    std::optional<LanguageScope> english;
    if (!line.empty() && is_among(split_words(line).front(), kScriptVerbs)) english.emplace(nullptr);
    report_notices();
    if (event.kind == Event::Kind::OverlongLine)
      print_line(tr("The line is longer than the limit of {} bytes.", kMaxLineBytes));
    else if (const Result<> done = execute(line); !done)
      print_line(as_sentence(done.error().message));
  }
  return std::nullopt;
}

void Console::report_notices() {
  for (const std::string& notice : engine_.take_notices())
    print_line(interactive_ ? as_sentence(notice) : fmt::format("note: {}.", notice));
}

Result<> Console::execute(Text line) {
  if (line.empty() || protocol::is_comment(line) || is_among(line, kStopWords)) return {};
  const Text verb = split_words(line).front();
  for (const Command& command : commands())
    if (equal_ignoring_case(verb, command.name) || is_among(verb, command.chinese))
      return (this->*command.action)(trim(line.substr(verb.size())));
  return play_typed_move(line);
}

Result<> Console::play_typed_move(Text text) {
  const std::string plain = with_san_letters(game_, text);
  const Result<AnyMove> move = game_.read(plain);
  if (!move && !notation_of(plain)) return fail("{} is neither a move nor a command; try `help`", in_quotes(text));
  if (Result<> playable = require_game_in_progress(); !playable) return playable;
  if (!move) return fail(move.error());
  game_.push(*move);
  const bool engine_replies = engine_side_ && require_game_in_progress();
  if (interactive_ || !engine_replies) show();
  return engine_replies ? play_engine_move(limits_) : Result<>();
}

Result<> Console::undo(Text /*unused*/) {
  if (game_.plies() == 0) return fail("There is no move to take back");
  game_.pop();
  if (game_.plies() > 0 && game_.side_to_move() == engine_side_) game_.pop();
  Result<> shown = board("");
  if (game_.side_to_move() == engine_side_) print_line(tr("Type `go` for Chuhe's move."));
  return shown;
}

Result<> Console::hint(Text /*unused*/) {
  return require_game_in_progress().map([&] { print_line(tr("Try {}.", choose(limits_).second)); });
}

Result<> Console::go(Text arguments) {
  const auto command = parse_as<protocol::Go>("go", arguments);
  if (!command.faults.empty()) return fail(command.faults.front());
  if (command.perft || !command.skipped.empty()) return fail("`go` takes no more than a limit, such as `go depth 10`");
  const Limits limits = to_limits(command, game_.side_to_move(), true);
  return require_game_in_progress().and_then([&] { return play_engine_move(is_bounded(limits) ? limits : limits_); });
}

Result<> Console::new_game(Text side) {
  const Text first = game_.color_name(Color::White);
  const bool second = is_among(side, "black 黑 黑方 执黑 執黑 后手 後手");
  if (!second && !side.empty() && !equal_ignoring_case(side, first) &&
      !is_among(side, "红 紅 红方 紅方 执红 執紅 白 白方 先手"))
    return fail("{} is not a side; choose {} or black", in_quotes(side), to_lower(first));
  game_ = AnyGame(engine_.kind());
  position_error_.reset();
  view_.style.viewer = second ? Color::Black : Color::White;
  engine_side_ = ~view_.style.viewer;
  engine_->new_game();
  return second ? play_engine_move(limits_) : board("");
}

Result<> Console::choose_game(Text name) {
  if (name.empty()) return reply(to_string(engine_.kind()));
  return parse_game_kind<Variants::With>(name).and_then([&](GameKind kind) {
    engine_.switch_to(kind);
    report_notices();
    return new_game("");
  });
}

Result<> Console::fen(Text text) {
  if (text.empty()) return reply(game_.fen());
  Result<> set = set_position(text);
  if (set) show();
  return set;
}

Result<> Console::position(Text text) {
  const Text verb = text.empty() ? text : split_words(text).front();
  if (equal_ignoring_case(verb, "show")) return board("").map([&] { print_line("Fen: " + game_.fen()); });
  if (verb.empty() || equal_ignoring_case(verb, "moves"))
    return fail(Error{"error: `position` takes show, move MOVE or fen FEN"});
  const Result<> done =
      equal_ignoring_case(verb, "move") ? play_without_reply(trim(text.substr(verb.size()))) : set_position(text);
  if (!done) return fail(Error{"error: " + done.error().message});
  if (interactive_) show();
  return {};
}

Result<> Console::ask_engine(Text text) {
  ScriptCommands script(engine_, game_, [this](const auto& limits, const auto& moves) { return think(limits, moves); });
  const Result<std::string> answer = require_position().and_then([&] { return script.run(text); });
  if (!answer) return fail(Error{"error: " + answer.error().message});
  output_(*answer);
  return {};
}

Result<> Console::explain_evaluation(Text kind) {
  const bool by_piece = equal_ignoring_case(kind, "pieces");
  if (!by_piece && !kind.empty() && !equal_ignoring_case(kind, "terms"))
    return fail("{} is neither terms nor pieces", in_quotes(kind));
  return require_position().map([&] {
    std::optional<LanguageScope> english;
    if (kind.empty() && !interactive_) english.emplace(nullptr);  // Pikafish's command, which scripts read
    output_(by_piece ? engine_->describe_pieces(game_) : engine_->describe_terms(game_));
    if (kind.empty()) print_line(engine_->final_evaluation(game_));
  });
}

Result<> Console::run_bench(Text arguments) {
  return bench(engine_, protocol::parse_bench(split_words(arguments)), game(), output_);
}

Result<> Console::manual(Text /*unused*/) {
  engine_side_.reset();
  return reply(tr("You move for both sides."));
}

Result<> Console::set_time(Text seconds) {
  return parse_decimal(seconds, 0.001, 86'400).map([&](double value) {
    limits_ = {.move_time = Milliseconds(int(value * 1000))};
  });
}

Result<> Console::set_depth(Text plies) {
  return parse_integer(plies, 1, kMaxDepth).map([&](std::int64_t value) { limits_ = {.depth = int(value)}; });
}

Result<> Console::set_option(Text text) {
  const auto option = parse_as<protocol::SetOption>("setoption", text);
  if (Result<> set = engine_.set_option(option.name, option.value); !set) return set;
  report_notices();
  if (engine_.kind() == game_.kind()) return {};
  const Result<AnyGame> converted = position_error_ ? game() : game_.converted_to(engine_.kind());
  game_ = AnyGame(engine_.kind());
  return load_game(converted);
}

Result<> Console::set_notation(Text name) {
  return parse_notation(name).map([&](Notation notation) { view_.notation = notation; });
}

Result<> Console::set_pieces(Text script) {
  const bool chinese = equal_ignoring_case(script, "chinese");
  if (!chinese && !equal_ignoring_case(script, "letters"))
    return fail("{} is neither chinese nor letters", in_quotes(script));
  view_.style.chinese_chessmen = chinese;
  if (interactive_) show();
  return {};
}

Result<> Console::board(Text /*unused*/) {
  position_error_.reset();  // the user now sees the old position, so play may go on from it
  show();
  return {};
}

Result<> Console::flip(Text /*unused*/) {
  view_.style.viewer = ~view_.style.viewer;
  return board("");
}

Result<> Console::help(Text /*unused*/) {
  print_line(tr("Type a move, such as {}. While Chuhe thinks, `stop` makes it move at once.", example_moves()));
  for (const Command& command : commands())
    if (!command.help.empty())
      print_line(
          fmt::format("  {:<19}{}", fmt::format("{} {}", command.name, command.arguments), translate(command.help)));
  return {};
}

Result<> Console::quit(Text /*unused*/) {
  quitting_ = true;
  return {};
}

Result<> Console::set_position(Text text) {
  std::vector<Error> warnings;
  const auto read = [&] {
    return AnyGame::from_command(engine_.kind(), protocol::parse_set_position(text), std::nullopt, warnings);
  };
  const Result<AnyGame> game = read();
  for (const Error& warning : warnings) print_line(as_sentence(warning.message));
  Result<> loaded = load_game(game);
  // A host that takes over is told why.
  if (!game) position_error_ = in_english(read).error();
  return loaded;
}

Result<> Console::play_without_reply(Text text) {
  if (Result<> playable = require_game_in_progress(); !playable) return playable;
  const Result<AnyMove> move = game_.read(with_san_letters(game_, text));
  if (!move) return fail(move.error());
  game_.push(*move);
  return {};
}

Result<> Console::load_game(const Result<AnyGame>& game) {
  position_error_ = game ? std::nullopt : std::optional(game.error());
  if (!game) return fail("Position refused: {}", game.error().message);
  game_ = *game;
  if (engine_side_) engine_side_ = ~game_.side_to_move();
  return {};
}

Result<> Console::require_position() const {
  if (position_error_)
    return fail("The last position was refused; set another, or type `board` to go on with the old one");
  return {};
}

Result<> Console::require_game_in_progress() const {
  if (!position_error_ && engine_->judge(game_).over()) return fail("The game is over; type `new` or `undo`");
  return require_position();
}

Result<> Console::play_engine_move(const Limits& limits) {
  engine_side_ = game_.side_to_move();
  const auto [move, description] = choose(limits);
  print_line(tr("Chuhe plays {}.", description));
  game_.push(move);
  return board("");
}

std::pair<AnyMove, std::string> Console::choose(Limits limits) {
  const auto book_move = limits.mate ? std::nullopt : engine_->choose_from_book(game_, std::nullopt);
  limits.until_any_mate = true;
  const AnyLine best = book_move ? book_move->line : think(limits, std::nullopt);
  const std::string choice = view_.choice(game_, best);
  return {best.moves.front(), book_move ? tr("{} (book)", choice) : choice};
}

AnyLine Console::think(Limits limits, const std::optional<AnyMoves>& allowed) {
  AnyObserver silent;
  limits.start = now();
  engine_->start(game_, limits, allowed, false, silent);
  while (interactive_) {
    Event event = events_.next();
    if (event.kind == Event::Kind::SearchDone) break;
    const Text word = trim(event.line);
    const bool interrupts = event.kind == Event::Kind::EndOfInput || is_among(word, kStopWords) ||
                            is_among(word, "quit exit") || is_among(word, kQuitWords);
    events_.hold(std::move(event));
    if (!interrupts) continue;
    engine_->stop();
    break;
  }
  events_.release();
  return engine_->finish();
}

Console::Text Console::example_moves() const {
  if (game_.is_chess()) return translate("e4, Nf3 or e2e4");
  return game_.kind() == GameKind::Promotion ? translate("h2e2, 炮二平五, c0c0 or 相七变兵")
                                             : translate("h2e2, 炮二平五, C2.5 or Che2");
}

}  // namespace chuhe::engine
