// Where a game starts when no tag says so: at a header, at move 1, or at a line that only plays from the start.

#include "common/core/strings.h"
#include "common/notation/fen_line.h"
#include "common/record/pgn/parser.h"
#include "common/record/pgn/syntax.h"
#include "common/text/line_ends.h"

namespace chuhe {
namespace {

using Moves = std::vector<PgnMove>;

/// Enough to tell a game's start from its middle.
constexpr std::size_t kMostProbedMoves = 32;
constexpr std::size_t kMostProbedLines = 8;

Moves moves_of_line(std::string_view text) {
  std::string_view line = first_line(text.substr(0, kLongestLook));
  return take_moves(line, kMostProbedMoves);
}

/// This line's moves, and those of the next few lines that are as plain.
std::vector<Moves> unnumbered_lines(std::string_view text) {
  std::vector<Moves> lines;
  for (; !text.empty() && lines.size() < kMostProbedLines; text = next_line(text)) {
    const LineKind kind = classify_line(text, true).kind;
    if (kind == LineKind::Remark) continue;
    Moves moves = moves_of_line(text);
    if (kind != LineKind::Moves || moves.empty() || moves[0].number != 0) break;
    lines.push_back(std::move(moves));
    if (lines.back().size() == kMostProbedMoves) break;  // the line goes on, so the next would not join it
  }
  return lines;
}

}  // namespace

/// Whether a position, a title or a label that this game already has begins the next game's header.
bool PgnParser::starts_next_header(std::string_view text, LineKind kind, bool after_break) {
  const std::string_view line = first_line(text.substr(0, kLongestLook));
  bool needs_no_moves = kind == LineKind::Position;
  if (kind == LineKind::Label) {
    const std::string name = parse_labelled_line(line)->name;
    if (!find_tag(name)) return false;
    // The players may have the last word, under their labels.
    needs_no_moves = name == game_->tags.front().name && name != "Red" && name != "Black";
  } else if (kind == LineKind::Prose) {
    // A list may have a name before the moves on each line.
    if (const std::optional<std::size_t> first = find_first_move(line); first && has_moves())
      return (at_.moves_follow_text && at_.lines == 1) || parse_title(line.substr(0, *first));
    const std::optional<GameTitle> title = parse_title(line);
    if (!title || (!has_moves() && !find_tag("Title"))) return false;
    // A pairing that touches only the game above it is that game's, if it has none.
    const bool blank_follows = count_line_ends(text.substr(0, text.size() - next_line(text).size())) > 1;
    if (!after_break && blank_follows && !title->is_numbered && !game_->has_pgn_tags && !find_tag("Title"))
      return false;
  } else if (kind != LineKind::Position) {
    return false;
  }
  if (!has_moves()) return true;
  const NextLines below = look_ahead(text);
  if (const auto diagram = kind == LineKind::Position && !below.has_moves ? find_fen_line(line) : std::nullopt)
    if (!starts_with_move(after_move_number(diagram->after)) && probe().is_at(to_narrow(diagram->fen)))
      return false;  // of the end
  return below.has_game ? !continues_numbers(below.number) : needs_no_moves;
}

/// Articles print a variation on lines of its own, under numbers that the game has had or will have again.
bool PgnParser::is_quoted_variation(std::string_view text, bool after_prose) {
  const MoveNumber number = leading_move_number(text);
  if (number.value <= 1 || at_.first_number + at_.numbers != at_.highest_number + 1)
    return at_.quotes_variation && number.length == 0;
  const std::uint32_t next = at_.last_number + (at_.plies_under_number >= 2 ? 1 : 0);
  // A line with one move may have its reply below it, under the same number.
  const bool comes_again = moves_of_line(text).size() % 2 == 0 && has_line_numbered(text, next);
  at_.quotes_variation =
      (after_prose || at_.quotes_variation) && (number.value < next || (comes_again && at_.plies_under_number >= 2) ||
                                                (at_.quotes_variation && number.value > next));
  return at_.quotes_variation;
}

bool PgnParser::continues_numbers(std::uint32_t number) const {
  return !at_.ended && number > 1 && (number == at_.last_number || number == at_.last_number + 1);
}

/// `text` is at a line of moves.
bool PgnParser::starts_next_game(std::string_view text, bool after_break) {
  if (const MoveNumber number = leading_move_number(text); number.length > 0)
    return number.value == 1 && restarts_numbers(text, number);
  return !game_->has_pgn_tags && starts_unnumbered_game(text, after_break);
}

bool PgnParser::restarts_numbers(std::string_view text, MoveNumber number) {
  if (!has_moves()) return false;
  const PgnMove& first = game_->tree.move(1);
  if (number.ellipsis && (game_->has_pgn_tags || (at_.plies == 1 && !first.after_ellipsis))) return false;
  const Moves moves = moves_of_line(text);
  if (moves.empty()) return number.dotted && at_.plies > 1;
  const bool goes_on = probe().count_legal(moves) == moves.size();
  const bool starts_anew = count_legal_from_start(moves) == moves.size();
  const bool is_reply = at_.plies == 1 && (moves.size() == 1 || moves[1].number != 0) &&
                        (first.spelling != PgnMove::Spelling::RedNumerals || moves[0].spelling != first.spelling);
  if (is_reply &&
      (!starts_anew || (goes_on && (game_->has_pgn_tags || moves.size() > 1 || look_ahead(text).number == 2))))
    return false;
  return !goes_on || starts_anew;
}

bool PgnParser::starts_unnumbered_game(std::string_view text, bool after_break) {
  if (!has_moves() && !(at_.has_position_line && options_.game_per_line)) return false;
  const Moves moves = moves_of_line(text);
  const bool is_one_line = at_.lines == 1 && at_.numbers == 0;
  if (game_per_line_ && is_one_line) {
    const std::span first = std::span(moves).first(std::min<std::size_t>(moves.size(), 1));
    game_per_line_ = moves.empty() || (!moves[0].is_chinese() && MoveProbe("", options_).count_legal(first) == 1) ||
                     probe().count_legal(moves) < moves.size() || count_legal_from_start(moves) == moves.size();
    return game_per_line_;
  }
  if (moves.empty()) return false;
  const std::size_t going_on = probe().count_legal(moves);
  if (going_on == moves.size() && !is_one_line && !after_break) return false;
  const bool starts_anew = count_legal_from_start(moves) == moves.size();
  if (going_on == moves.size() && (!starts_anew || side_label_length(text) > 0)) return false;
  if (!has_moves()) return starts_anew && going_on < moves.size() && !probe().is_stuck();
  if (at_.numbers > 0) return starts_anew && going_on == 0 && moves.size() > 1 && !probe().is_stuck();

  Moves all;
  std::size_t apart = 0;
  for (const Moves& line : unnumbered_lines(text)) {
    all.insert(all.end(), line.begin(), line.end());
    apart += count_legal_from_start(line);
  }
  const std::size_t joined = probe().count_legal(all);
  const std::size_t anew = std::max(apart, count_legal_from_start(all));
  bool is_next = anew > joined && (is_one_line ? 2 * apart > all.size() || starts_anew
                                               : starts_anew && (after_break || !probe().is_stuck()));
  if (anew == all.size() && joined == anew && (is_one_line || after_break)) {
    is_next = options_.game_per_line || moves.size() > 2;
    if (!options_.game_per_line)
      report(Severity::Warning, scanner_.line(),
             is_next ? tr("the moves of this line can go on with the game or start another, and are taken to start "
                          "another; number the moves to settle it")
                     : tr("the moves of this line can go on with the game or start another, and are taken to go on; "
                          "number the moves to settle it"));
  }
  game_per_line_ = is_next && is_one_line && apart == anew;
  return is_next;
}

bool PgnParser::starts_game_after_result(std::string_view text) {
  if (const MoveNumber number = leading_move_number(text); number.length > 0) return number.value == 1;
  const Moves moves = moves_of_line(text);
  return !game_->has_pgn_tags || (moves.size() > 1 && MoveProbe("", options_).count_legal(moves) == moves.size());
}

/// The position after the main line so far.
const MoveProbe& PgnParser::probe() {
  if (!at_.probe) {
    const Tag* fen = find_tag("FEN");
    at_.probe.emplace(fen ? trim(to_narrow(fen->value)) : "", options_);
    at_.probed = kRoot;
  }
  for (NodeId node = game_->tree.first_child(at_.probed); node != kNoNode; node = game_->tree.first_child(node)) {
    at_.probe->play({&game_->tree.move(node), 1});
    at_.probed = node;
  }
  return *at_.probe;
}

std::size_t PgnParser::count_legal_from_start(std::span<const PgnMove> moves) {
  // Where Red's moves have Red's numerals, no game starts with Black's.
  if (has_moves() && game_->tree.move(1).spelling == PgnMove::Spelling::RedNumerals &&
      moves[0].spelling == PgnMove::Spelling::BlackNumerals)
    return 0;
  return probe().restarted().play(moves);
}

}  // namespace chuhe
