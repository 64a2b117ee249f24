#include "engine/frontend/console.h"

#include "common/core/strings.h"
#include "common/core/version.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/notation/text_board.h"
#include "common/rules/judge.h"
#include "engine/frontend/translate.h"

namespace chuhe::engine {
namespace {

/// Reads a console command's arguments as those of the protocol command `verb`.
template <class Kind>
Kind parse_as(std::string_view verb, std::string_view arguments) {
  return std::get<Kind>(protocol::parse_command(fmt::format("{} {}", verb, arguments)));
}

template <Game G>
std::string describe_score(Score score, Color mover) {
  const std::string_view leader = G::color_name(score > 0 ? mover : ~mover);
  if (is_mate(score)) return fmt::format("{} mates in {}", leader, (plies_to_end(score) + 1) / 2);
  if (is_decisive(score)) return fmt::format("{} wins by rule", leader);
  return score == 0 ? "level" : fmt::format("{} leads by {:.2f}", leader, std::abs(score) / 100.0);
}

}  // namespace

template <Game G>
auto Console<G>::commands() -> std::span<const Command> {
  static constexpr Command kCommands[] = {
      {"undo", "", "take back your last move", &Console::undo},
      {"hint", "", "suggest a move", &Console::hint},
      {"go", "", "let Chuhe play the side to move", &Console::go},
      {"new", "[red|black]", "start a game, and play that side", &Console::new_game},
      {"manual", "", "make both sides' moves yourself, until `go`", &Console::manual},
      {"fen", "[FEN]", "show the position as a FEN, or set one", &Console::fen},
      {"time", "SECONDS", "think this long on each move (1 at first)", &Console::set_time},
      {"depth", "PLIES", "think this deep instead; 1 is the weakest", &Console::set_depth},
      {"set", "OPTION VALUE", "set an engine option, such as `set threads 4`", &Console::set_option},
      {"notation", "NAME", "show moves in chinese, traditional, wxf, san or iccs", &Console::set_notation},
      {"board", "", "show the board", &Console::board},
      {"flip", "", "turn the board round", &Console::flip},
      {"moves", "", "list the legal moves", &Console::list_moves},
      {"history", "", "list the moves so far", &Console::history},
      {"help", "", "show this list", &Console::help},
      {"quit", "", "leave", &Console::quit},
      {"move", "", "", &Console::play_typed_move},
      {"?", "", "", &Console::help},
      {"d", "", "", &Console::board},
      {"exit", "", "", &Console::quit},
      {"position", "", "", &Console::position},
      {"setoption", "", "", &Console::set_option},
      {"isready", "", "", &Console::ready},
      {"ucinewgame", "", "", &Console::new_game},
  };
  return kCommands;
}

template <Game G>
std::optional<protocol::Handshake> Console<G>::run() {
  if (terminal_.interactive) {
    say(fmt::format("Chuhe {}. Type a move, such as h2e2 or 炮二平五, or `help`.\n", version()));
    show();
  }
  while (!quitting_) {
    if (terminal_.interactive) tell_notices();
    if (terminal_.interactive) output_(fmt::format("{}> ", G::color_name(game_.current().side_to_move())));
    const Event event = next_event();
    if (event.kind == Event::Kind::EndOfInput) break;
    const Text line = trim(without_byte_order_mark(event.line));
    const protocol::Command command = protocol::parse_command(line.substr(0, line.find(' ')));
    if (const auto* handshake = std::get_if<protocol::Handshake>(&command)) return *handshake;
    tell_notices();
    if (event.kind == Event::Kind::OverlongLine)
      say(fmt::format("The line is longer than the limit of {} bytes.", kLongestLine));
    else if (const Result<> done = obey(line); !done)
      say(done.error().message + '.');
  }
  return std::nullopt;
}

template <Game G>
void Console<G>::tell_notices() {
  for (const std::string& notice : engine_.book().take_notices()) say(notice + '.');
}

template <Game G>
Event Console<G>::next_event() {
  if (typed_ahead_.empty()) return inbox_.wait();
  Event event = std::move(typed_ahead_.front());
  typed_ahead_.pop_front();
  return event;
}

template <Game G>
Result<> Console<G>::obey(Text line) {
  if (line.empty() || protocol::is_comment(line) || equal_ignoring_case(line, "stop")) return {};
  const Text verb = split_words(line).front();
  for (const Command& command : commands())
    if (equal_ignoring_case(verb, command.name)) return (this->*command.action)(trim(line.substr(verb.size())));
  return play_typed_move(line);
}

template <Game G>
Result<> Console<G>::play_typed_move(Text text) {
  if (!notation_of(text) && !read_move(game_.current(), text))
    return fail("{} is neither a move nor a command; try `help`", in_quotes(text));
  if (Result<> playable = check_playable(); !playable) return playable;
  const Result<Move> move = read_move(game_.current(), text);
  if (!move) return fail(move.error());
  game_.push(*move);
  const bool engine_replies = engine_side_ && check_playable();
  if (terminal_.interactive || !engine_replies) show();
  return engine_replies ? engine_moves(level_) : Result<>();
}

template <Game G>
Result<> Console<G>::undo(Text /*unused*/) {
  if (game_.plies() == 0) return fail("There is no move to take back");
  game_.pop();
  if (game_.plies() > 0 && game_.current().side_to_move() == engine_side_) game_.pop();
  return board("").map([&] {
    if (game_.current().side_to_move() == engine_side_) say("Type `go` for Chuhe's move.");
  });
}

template <Game G>
Result<> Console<G>::hint(Text /*unused*/) {
  return check_playable().map([&] { say("Try " + choose(level_).description); });
}

template <Game G>
Result<> Console<G>::go(Text arguments) {
  const auto command = parse_as<protocol::Go>("go", arguments);
  if (!command.faults.empty()) return fail(command.faults.front());
  if (command.perft || !command.skipped.empty()) return fail("`go` takes no more than a limit, such as `go depth 10`");
  const Limits limits = to_limits(command, game_.current().side_to_move(), true);
  return check_playable().and_then([&] { return engine_moves(is_bounded(limits) ? limits : level_); });
}

template <Game G>
Result<> Console<G>::new_game(Text side) {
  const bool second = equal_ignoring_case(side, G::color_name(Color::Black));
  if (!second && !side.empty() && !equal_ignoring_case(side, G::color_name(Color::White)))
    return fail("{} is not a side; choose {} or black", in_quotes(side), to_lower(G::color_name(Color::White)));
  game_ = History<G>();
  refusal_.reset();
  viewer_ = second ? Color::Black : Color::White;
  engine_side_ = ~viewer_;
  engine_.new_game();
  return second ? engine_moves(level_) : board("");
}

template <Game G>
Result<> Console<G>::fen(Text text) {
  if (!text.empty()) return position(text);
  say(to_fen(game_.current()));
  return {};
}

template <Game G>
Result<> Console<G>::position(Text text) {
  std::vector<Error> warnings;
  const Result<History<G>> game =
      to_game<G>(parse_as<protocol::SetPosition>("position", text), kFirstRank<G>, warnings);
  for (const Error& warning : warnings) say(warning.message + '.');
  refusal_ = game ? std::nullopt : std::optional(game.error());
  if (!game) return fail("Position refused: {}", game.error().message);
  game_ = *game;
  if (engine_side_) engine_side_ = ~game_.current().side_to_move();
  return board("");
}

template <Game G>
Result<> Console<G>::manual(Text /*unused*/) {
  engine_side_.reset();
  say("You move for both sides.");
  return {};
}

template <Game G>
Result<> Console<G>::set_time(Text seconds) {
  return parse_decimal(seconds, 0.001, 86'400).map([&](double value) {
    level_ = {.move_time = Milliseconds(int(value * 1000))};
  });
}

template <Game G>
Result<> Console<G>::set_depth(Text plies) {
  return parse_integer(plies, 1, kMaxDepth).map([&](std::int64_t value) { level_ = {.depth = int(value)}; });
}

template <Game G>
Result<> Console<G>::set_option(Text text) {
  const auto option = parse_as<protocol::SetOption>("setoption", text);
  return engine_.options().set(option.name, option.value).map([&] { tell_notices(); });
}

template <Game G>
Result<> Console<G>::set_notation(Text name) {
  return parse_notation(name).map([&](Notation notation) { notation_ = notation; });
}

template <Game G>
Result<> Console<G>::board(Text /*unused*/) {
  refusal_.reset();  // the user now sees what would be searched
  show();
  return {};
}

template <Game G>
Result<> Console<G>::flip(Text /*unused*/) {
  viewer_ = ~viewer_;
  return board("");
}

template <Game G>
Result<> Console<G>::list_moves(Text /*unused*/) {
  int count = 0;
  std::string text;
  for (const Move move : game_.current().legal_moves())
    text += spell(game_.current(), move) + (++count % 5 == 0 ? "\n" : "   ");
  say(count > 0 ? trim(text) : "There is no legal move.");
  return {};
}

template <Game G>
Result<> Console<G>::history(Text /*unused*/) {
  std::string text;
  for (int ply = 0; ply < game_.plies(); ++ply) {
    const Position<G>& pos = game_.at(ply);
    const bool first_mover = pos.side_to_move() == Color::White;
    if (first_mover || ply == 0) text += fmt::format("\n{}.{}", pos.fullmove_number(), first_mover ? "" : " ...");
    text += "  " + spell(pos, game_.at(ply + 1).last_move());
  }
  say(text.empty() ? "No move has been played." : trim(text));
  return {};
}

template <Game G>
Result<> Console<G>::help(Text /*unused*/) {
  say("Type a move as h2e2, 炮二平五, C2.5 or Che2. While Chuhe thinks, `stop` makes it move at once.");
  for (const Command& command : commands())
    if (!command.help.empty())
      say(fmt::format("  {:<18}{}", fmt::format("{} {}", command.name, command.arguments), command.help));
  return {};
}

template <Game G>
Result<> Console<G>::ready(Text /*unused*/) {
  say("readyok");
  return {};
}

template <Game G>
Result<> Console<G>::quit(Text /*unused*/) {
  quitting_ = true;
  return {};
}

template <Game G>
Result<> Console<G>::check_playable() const {
  if (refusal_) return fail("The last position was refused; set another, or type `board` to go on with the old one");
  if (judge(game_, engine_.settings().rules).over()) return fail("The game is over; type `new` or `undo`");
  return {};
}

template <Game G>
Result<> Console<G>::engine_moves(const Limits& limits) {
  engine_side_ = game_.current().side_to_move();
  const Choice choice = choose(limits);
  say("Chuhe plays " + choice.description);
  game_.push(choice.move);
  return board("");
}

template <Game G>
auto Console<G>::choose(const Limits& limits) -> Choice {
  if (const auto known = limits.mate ? std::nullopt : engine_.book().choose(game_))
    return {known->line.front(), spell(game_.current(), known->line.front()) + " (book)."};
  const Line<G> best = think(limits);
  return {best.moves.front(), describe_line(best)};
}

template <Game G>
Line<G> Console<G>::think(Limits limits) {
  Observer<G> silent;
  limits.start = now();
  limits.until_any_mate = true;
  engine_.start({game_, limits}, false, silent);
  while (terminal_.interactive) {
    Event event = inbox_.wait();
    if (event.kind == Event::Kind::SearchDone) break;
    const std::string word = to_lower(trim(event.line));
    const bool interrupts = event.kind == Event::Kind::EndOfInput || word == "stop" || word == "quit" || word == "exit";
    typed_ahead_.push_back(std::move(event));
    if (!interrupts) continue;
    engine_.stop();
    break;
  }
  return engine_.finish().best;
}

template <Game G>
std::string Console<G>::describe_line(const Line<G>& line) const {
  const Position<G>& pos = game_.current();
  const std::string move = spell(pos, line.moves.front());
  if (line.depth == 0) return move + '.';
  const std::string outlook = explain_rule_score(game_, line, engine_.settings().rules)
                                  .value_or(describe_score<G>(line.score, pos.side_to_move()));
  return fmt::format("{} ({}; depth {}).", move, outlook, line.depth);
}

template <Game G>
std::string Console<G>::spell(const Position<G>& pos, Move move) const {
  if (notation_ == Notation::Iccs) return move.name();
  return fmt::format("{} {}", move.name(), write_move(pos, move, notation_));
}

template <Game G>
void Console<G>::show() {
  const Position<G>& pos = game_.current();
  output_(to_text_board(pos.setup(), {terminal_.color, viewer_, pos.last_move()}));
  if (const Verdict<G> verdict = judge(game_, engine_.settings().rules); verdict.over())
    say(fmt::format("{} {}.", to_string(verdict.outcome), describe(verdict)));
  else if (pos.in_check())
    say(fmt::format("{} is in check.", G::color_name(pos.side_to_move())));
}

template class Console<Xiangqi>;

}  // namespace chuhe::engine
