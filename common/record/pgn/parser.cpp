#include "common/record/pgn/parser.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "common/core/strings.h"
#include "common/record/bounds.h"
#include "common/record/pgn/move_evidence.h"
#include "common/record/pgn/syntax.h"

namespace chuhe {
namespace {

constexpr std::size_t kLongestGame = 128 << 20;  // bytes

}  // namespace

bool PgnParser::parse(PgnGame& game) {
  game_ = &game;
  at_ = {.first_offset = scanner_.offset()};
  scanner_.ahead();  // so that the window is the same whether or not `context` was asked
  for (const LooseLine& line : std::exchange(next_heading_, {})) add_loose_line(line);
  scanner_.mark_line_start();
  while (parse_plain_moves())
    if (!parse_next(scanner_.ahead())) break;
  // Text that is too long to be a heading is passed over, and there may be tags after it.
  if (!is_game() && !at_.quoted_moves && !scanner_.next_word().empty()) game.is_rejected = true;
  return finish_game();
}

PgnParser::Context PgnParser::context() {
  Context context{scanner_.ahead().size(), next_heading_, scanner_.line_ends_since_word(), game_per_line_,
                  scanner_.damaged()};
  for (LooseLine& line : context.heading) line.number -= scanner_.line();
  return context;
}

bool PgnParser::finish_game() {
  if (!at_.branches.empty())
    report(Severity::Error, at_.branches.back().line, tr("a variation is not closed; the game may be truncated"));
  order_moves();
  if (!game_->result && !find_tag("Result")) game_->result = at_.title.result ? at_.title.result : at_.remark_result;
  if (!game_->has_pgn_tags) name_players();
  if (at_.doubtful_moves)
    report(Severity::Warning, at_.doubtful_moves->line,
           tr("the moves in {} are taken for part of a remark", in_quotes(at_.doubtful_moves->text)));
  if (const Tag* moves = has_moves() ? nullptr : find_tag("Moves"); moves && mentions_move(moves->value))
    at_.quoted_moves = {game_->line, moves->value};
  if (!has_moves() && at_.quoted_moves) {
    report(Severity::Error, at_.quoted_moves->line,
           tr("no move is read, though {} has some; start a line with them", in_quotes(at_.quoted_moves->text)));
    game_->is_rejected = !is_game();
  }
  if (game_->line == 0) game_->line = at_.quoted_moves ? at_.quoted_moves->line : scanner_.line();
  const bool has_text = !game_->tags.empty() || game_->tree.is_annotated(kRoot);
  const bool found = is_game() || game_->is_rejected || (found_game_ && has_text);
  found_game_ |= found;
  return found;
}

/// A header without a label for a player may still have the name alone, or in its title.
void PgnParser::name_players() {
  for (const auto& [side, in_title] : {std::pair("Red", at_.title.red), {"Black", at_.title.black}}) {
    const Tag* name = find_tag(std::string(side) + "Name");
    if (!find_tag(side) && (name || !in_title.empty())) add_tag({side, name ? name->value : in_title}, game_->line);
  }
}

const Tag* PgnParser::find_tag(std::string_view name) const {
  const auto found = std::ranges::find_if(game_->tags, [&](const Tag& tag) {
    return tag.name.size() == name.size() && equal_ignoring_case(tag.name, name);
  });
  return found == game_->tags.end() ? nullptr : &*found;
}

/// A note may have a line such as `Date: ...` too.
bool PgnParser::is_game() const {
  return has_moves() || game_->has_pgn_tags || at_.has_position_line || (find_tag("Red") && find_tag("Black"));
}

bool PgnParser::has_room() {
  if (scanner_.offset() - at_.first_offset <= kLongestGame) return true;
  report(Severity::Error, scanner_.line(),
         tr("the game is longer than the limit of {} MiB; the rest is dropped", kLongestGame >> 20));
  skip_rest_of_game();
  return false;
}

/// After a limit, what is left of a game must not be taken for further games.
[[gnu::noinline]] void PgnParser::skip_rest_of_game() {
  at_.branches.clear();
  while (!scanner_.next_word().empty() && !(scanner_.at_line_start() && starts_with_tag(scanner_.ahead())))
    scanner_.skip_rest_of_line();
}

/// Takes moves in their usual spelling, up to the next word of another kind. Most of a collection is read here.
/// Copying a move that has only just been built stalls the processor, so several are read before they are added.
[[gnu::flatten]] bool PgnParser::parse_plain_moves() {
  for (;;) {
    std::string_view text = scanner_.next_word();
    if (text.empty() || !has_room()) return false;
    FixedVector<PgnMove, 64> moves;
    std::size_t count = 0;
    for (; !moves.full(); ++count, text = scanner_.next_word()) {
      PgnMove& move = *std::construct_at(moves.grow(1));
      const std::size_t length = read_plain_move(text, move);
      if (length == 0) break;
      // Move 1 may start the next game, and a line without a number may be a remark. The moves before them tell.
      if (move.number == 1 && (count > 0 || has_moves())) break;
      if (move.number == 0 && scanner_.at_line_start() &&
          (count > 0 || !game_->has_pgn_tags || at_.plies_under_number != 1 || text.size() <= length + 1 ||
           !is_digit(text[length + 1])))
        break;
      move.line = scanner_.line();
      scanner_.skip(length);
    }
    if (count == 0) return true;
    for (PgnMove& move : std::span(moves.begin(), count)) {
      if (move.number != 0) at_.number = {.value = move.number};
      if (!add_move(move)) return false;
    }
  }
}

bool PgnParser::parse_next(std::string_view text) {
  if (has_moves())
    for (const Outcome result : {Outcome::RedWins, Outcome::BlackWins, Outcome::Draw})
      if (const std::string_view word = to_string(result);
          text.starts_with(word) && first_line(text.substr(word.size())).empty()) {
        scanner_.skip(word.size());
        return end_game(result);
      }
  return scanner_.at_line_start() ? parse_line(text) : parse_item(text);
}

bool PgnParser::parse_line(std::string_view text) {
  if (text[0] == '[' && game_->has_pgn_tags) return parse_bracket(text);
  const LineType type = line_type(text);
  if (!at_.branches.empty()) {
    if (type.kind != LineKind::Remark && type.kind != LineKind::Rule) return parse_item(text);
    add_loose_line(take_loose_line(type));
    return true;
  }
  switch (type.kind) {
    case LineKind::Tags:
    case LineKind::Sign: return parse_item(text);
    case LineKind::WxfHeader:
      if (has_moves() || at_.has_position_line) return false;
      parse_wxf_header();
      return true;
    case LineKind::Moves:
      if (starts_next_game(text.substr(type.skip), scanner_.after_blank_line())) return false;
      scanner_.skip(type.skip);
      // Only here is `(12)` a number. Elsewhere it is a remark, such as the time used.
      return first_narrow(text).code != '(' || parse_number(text, leading_move_number(text));
    default: return has_moves() || at_.has_position_line ? parse_gap(type) : parse_heading_line(text, type);
  }
}

void PgnParser::parse_wxf_header() {
  if (!game_->has_pgn_tags) turn_heading_into_comment();
  game_->has_pgn_tags = true;
  game_->line = scanner_.line();
  for (std::string_view text = scanner_.next_word();; text = scanner_.next_word()) {
    if (text.empty())
      return report(Severity::Error, scanner_.line(), tr("the WXF file is truncated: it ends before its moves"));
    if (equal_ignoring_case(text.substr(0, 5), "START") && trim(text.substr(5, 16)).starts_with('{'))
      return scanner_.skip_lines(text.find('{') + 1);
    if (!has_room()) return;
    if (text.starts_with("/*")) {
      parse_comment("/*", "*/");
      continue;
    }
    const std::string_view line = first_line(text);
    if (leading_move_number(line).dotted && starts_with_move(after_move_number(line))) return;
    const std::string_view keyword = split_words(line).front();
    std::string name = to_lower(keyword.substr(0, keyword.find_last_not_of(':') + 1));
    if (name.empty() || !std::ranges::all_of(name, is_letter_code)) {
      add_prose(line, scanner_.line());
      scanner_.skip(line.size());
      continue;
    }
    name = name == "game" ? "Title" : to_upper(name[0]) + name.substr(1);
    const std::string_view value = trim(line.substr(keyword.size()));
    const bool player = name == "Red" || name == "Black";
    const std::vector<std::string_view> parts = player ? split(value, ';') : std::vector{value};  // name; rating
    if (!value.empty()) add_tag({name, std::string(trim(parts[0]))}, scanner_.line());
    if (parts.size() > 1 && !trim(parts[1]).empty())
      add_tag({name + "Elo", std::string(trim(parts[1]))}, scanner_.line());
    scanner_.skip(line.size());
  }
}

bool PgnParser::parse_item(std::string_view text) {
  if (std::string_view rest = text; auto move = take_delimited_move(rest)) {
    scanner_.skip(text.size() - rest.size());
    move->line = scanner_.line();
    return add_move(*move);
  }
  const Character c = first_narrow(text);
  const bool wide = c.length > 1;
  switch (c.code) {
    case '[': return parse_bracket(text);
    case '{': parse_comment(wide ? "｛" : "{", wide ? "｝" : "}"); break;
    case '(': open_variation(text); break;
    case ')':
      scanner_.skip(c.length);
      close_variation();
      break;
    case '}':
      scanner_.skip(c.length);
      if (const std::string_view rest = trim(text.substr(c.length, 16));
          equal_ignoring_case(rest.substr(0, 3), "END")) {
        scanner_.skip_lines(rest.data() + 3 - (text.data() + c.length));
        return !is_game() || close_game();
      }
      report(Severity::Warning, scanner_.line(), tr("a }} closes no comment"));
      break;
    case '!':
    case '?':
    case '$': parse_glyph_sign(text); break;
    case '*': scanner_.skip(c.length); return end_game(Outcome::Ongoing);
    case ';':
      // The full-width semicolon is punctuation between moves.
      if (!wide) add_remark(first_line(text).substr(1));
      scanner_.skip(wide ? c.length : first_line(text).size());
      break;
    case '.':
    case ',':
    case '|':
    case '"':
    case ']': scanner_.skip(c.length); break;
    default: return parse_word(text);
  }
  return true;
}

bool PgnParser::parse_bracket(std::string_view text) {
  const std::uint64_t line = scanner_.line();
  const bool has_body = has_moves() || at_.has_position_line;
  if (has_body && (starts_with_tag(text) || is_cut_tag(text))) return false;
  if (!has_body && !game_->has_pgn_tags) {
    turn_heading_into_comment();
    game_->has_pgn_tags = true;
    game_->line = line;
  }
  std::optional<ParsedTag> parsed = has_body ? std::nullopt : parse_tag(text.substr(0, PgnScanner::kLookAhead));
  if (!parsed) {
    const std::string_view remark = text.substr(0, text.find_first_of("]\r\n"));
    if (is_cut_tag(text))
      report(Severity::Error, line, tr("the file is truncated: it ends within a tag"));
    else
      add_prose(remark.substr(first_character(text).length), line);
    scanner_.skip(remark.size());
    return true;
  }

  const std::string& name = parsed->tag.name;
  if (opens_next_game(name, game_->tags)) return false;
  if (!parsed->closed && parsed->length == PgnScanner::kLookAhead) {
    report(Severity::Error, line,
           tr("the tag {} is longer than the limit of {} KiB, and is dropped", in_quotes(name), parsed->length >> 10));
    scanner_.skip_rest_of_line();
    return true;
  }
  if (!parsed->closed && parsed->length == text.size())
    report(Severity::Error, line, tr("the file is truncated: it ends within the tag {}", in_quotes(name)));
  else if (!parsed->closed)
    report(Severity::Warning, line, tr("the tag {} is not closed by \"]", in_quotes(name)));
  check_text(parsed->tag.value, line);
  add_tag(std::move(parsed->tag), line);
  scanner_.skip_lines(parsed->length);
  return true;
}

[[gnu::flatten]] void PgnParser::add_tag(Tag tag, std::uint64_t line) {
  std::vector<Tag>& tags = game_->tags;
  const bool is_fen = tag.name.size() == 3 && equal_ignoring_case(tag.name, "FEN");
  // The moves need their position, however many tags come before it.
  if (tags.size() >= kMostTags && (!is_fen || game_->fen_line != 0)) {
    if (!std::exchange(at_.tag_limit_reported, true))
      report(Severity::Error, line,
             tr("the game has more than the limit of {} tags; the rest of them are dropped", kMostTags));
    return;
  }
  if (is_fen) game_->fen_line = line;
  if (game_->line == 0) game_->line = line;
  if (tags.empty()) tags.reserve(16);
  tags.push_back(std::move(tag));
}

bool PgnParser::parse_number(std::string_view text, MoveNumber number) {
  if (number.value == 1 && at_.branches.empty() && restarts_numbers(text, number)) return false;
  at_.number = number;
  scanner_.skip(number.length);
  return true;
}

bool PgnParser::parse_word(std::string_view text) {
  if (const MoveNumber number = leading_move_number(text); number.length > 0) return parse_number(text, number);
  if (text.starts_with("/*")) {
    parse_comment("/*", "*/");
    return true;
  }
  if (const std::size_t label = side_label_length(text)) {
    scanner_.skip(label);
    return true;
  }
  std::string_view rest = text;
  const PlainWord word = take_word(rest);
  const std::size_t length = text.size() - rest.size();
  PgnMove move = word.as_move();
  move.ends_file = rest.empty();
  // Nearly every word is a letter and a few more characters, with a digit among them.
  const bool is_usual =
      word.text.size() <= 7 && is_letter_code(word.text[0]) && length <= 8 && std::ranges::any_of(word.text, is_digit);
  if (!is_usual && !move.relative && !word.glyph) {
    if (at_.branches.empty() && std::ranges::all_of(word.text, is_digit) && rest.starts_with(')'))
      return parse_number(text, {length + 1, leading_move_number(word.text).value, true});  // such as 12)
    const bool marked = !game_->has_pgn_tags && (text.starts_with('#') || text.starts_with("//"));
    if (marked || starts_with_prose(text)) return parse_remark(text, marked);
    if (const auto result = parse_outcome(word.text)) {
      scanner_.skip(length);
      return end_game(*result);
    }
    if (const auto glyph = parse_glyph(word.text); glyph || is_redundant_sign(word.text)) {
      if (glyph) add_glyph(*glyph);
      scanner_.skip(length);
      return true;
    }
  }
  move.line = scanner_.line();
  scanner_.skip(length);
  if (!add_move(move)) return false;
  if (word.glyph) add_glyph(*word.glyph);
  return true;
}

bool PgnParser::add_move(PgnMove& move) {
  if (game_->tree.move_count() == kMaxTreeMoves) {
    report(Severity::Error, move.line,
           tr("the game has more than the limit of {} moves; the rest is dropped", kMaxTreeMoves));
    skip_rest_of_game();
    return false;
  }
  move.number = at_.number.value;
  move.after_ellipsis = std::exchange(at_.number, {}).ellipsis;
  if (at_.branches.empty()) count_main_move(move);
  at_.cursor = game_->tree.add(at_.cursor, move);
  at_.line_is_empty = false;
  if (!at_.preface.empty()) game_->tree.annotate(at_.cursor).preface = std::exchange(at_.preface, {});
  return true;
}

void PgnParser::count_main_move(const PgnMove& move) {
  if (game_->line == 0) game_->line = move.line;
  ++at_.plies;
  ++at_.plies_under_number;
  at_.lines += std::exchange(at_.last_move_line, move.line) != move.line ? 1 : 0;
  at_.remark_result.reset();
  at_.quotes_variation = false;
  if (move.number == 0 || move.number == at_.last_number) return;
  if (at_.numbers++ == 0) at_.first_number = move.number;
  at_.out_of_order |= move.number < at_.last_number;
  at_.last_number = move.number;
  at_.highest_number = std::max(at_.highest_number, move.number);
  at_.plies_under_number = move.after_ellipsis ? 2 : 1;
  at_.doubtful_moves.reset();  // the numbers now show whether any move is missing
}

void PgnParser::order_moves() {
  if (!std::exchange(at_.out_of_order, false) || !sort_by_move_numbers(game_->tree)) return;
  at_.cursor = NodeId(game_->tree.move_count());
  at_.probe.reset();
}

bool PgnParser::end_game(Outcome result) {
  if (!at_.branches.empty()) return true;  // some writers end each variation with a result
  game_->result = result;
  if (!has_moves()) {
    // The result may stand above the moves.
    const std::string_view next = scanner_.next_word();
    if (!game_->has_pgn_tags ||
        (result != Outcome::Ongoing && !next.empty() && line_type(next).kind == LineKind::Moves))
      return true;
  }
  // On a sheet of two columns, the left one can go on below the result.
  if (at_.first_number + at_.numbers <= at_.highest_number && at_.numbers > 0) return true;
  return close_game();
}

/// Takes what still belongs to a game after its end.
bool PgnParser::close_game() {
  at_.ended = true;
  order_moves();
  while (scanner_.next_word().starts_with('{') && has_room()) parse_comment("{", "}");
  if (const std::string_view next = scanner_.next_word(); !next.empty() && !starts_with_tag(next)) parse_gap();
  return false;
}

void PgnParser::parse_comment(std::string_view opener, std::string_view closer) {
  const std::uint64_t line = scanner_.line();
  const std::string text = take_comment(opener, closer);
  if (!has_moves() && !game_->has_pgn_tags) {
    append_comment(at_.heading, text);
    scanner_.mark_line_start();
  }
  if (opener == "(" || opener == "（")
    add_prose(text, line);
  else
    add_remark(text);
}

std::string PgnParser::take_comment(std::string_view opener, std::string_view closer) {
  const std::uint64_t line = scanner_.line();
  scanner_.skip(opener.size());
  const PgnScanner::Enclosed comment = scanner_.take_enclosed(opener, closer);
  if (comment.text.size() >= PgnScanner::kMaxComment) {
    report(Severity::Error, line,
           tr("a comment is longer than the limit of {} MiB; the rest of the game is dropped",
              PgnScanner::kMaxComment >> 20));
    skip_rest_of_game();
    return {};
  }
  if (!comment.closed)
    report(Severity::Error, line, tr("a comment is not closed by {}; the game may be truncated", closer));
  check_text(comment.text, line);
  return unescape_comment(comment.text);
}

void PgnParser::parse_glyph_sign(std::string_view text) {
  std::string sign;
  std::size_t length = 0;
  for (Character c = first_narrow(text);; c = first_narrow(text.substr(length))) {
    const bool continues = sign.starts_with('$') ? c.code - '0' < 10 : c.code == '!' || c.code == '?';
    if (!sign.empty() && !continues) break;
    sign += char(c.code);
    length += c.length;
  }
  scanner_.skip(length);
  if (const auto glyph = parse_glyph(sign[0] == '$' ? sign : sign.substr(0, 2)))
    add_glyph(*glyph);
  else
    report(Severity::Warning, scanner_.line(), tr("{} is not an annotation glyph", in_quotes(sign)));
}

void PgnParser::open_variation(std::string_view text) {
  const std::size_t length = first_character(text).length;
  if (at_.line_is_empty || !starts_variation(text.substr(length)))
    return parse_comment(length > 1 ? "（" : "(", length > 1 ? "）" : ")");
  scanner_.skip(length);
  at_.branches.push_back({at_.cursor, scanner_.line()});
  at_.cursor = game_->tree.parent(at_.cursor);
  at_.line_is_empty = true;
}

void PgnParser::close_variation() {
  if (at_.branches.empty()) return report(Severity::Warning, scanner_.line(), tr("a ) closes no variation"));
  at_.cursor = at_.branches.back().resume;
  at_.branches.pop_back();
  at_.line_is_empty = false;
  add_remark(std::exchange(at_.preface, {}));  // of a variation without moves
}

void PgnParser::add_remark(std::string_view text) {
  if (at_.line_is_empty && !at_.branches.empty())
    append_comment(at_.preface, text);
  else
    add_comment(game_->tree, at_.cursor, text);
}

void PgnParser::add_glyph(std::uint8_t glyph) {
  if (at_.line_is_empty)
    add_remark(fmt::format("${}", glyph));
  else
    game_->tree.annotate(at_.cursor).glyphs.push_back(glyph);
}

void PgnParser::check_text(std::string_view text, std::uint64_t line) {
  if (!scanner_.damaged() || text.find("\uFFFD") == std::string_view::npos || std::exchange(at_.damage_reported, true))
    return;
  report(Severity::Warning, line,
         tr("text that is not valid {} is replaced by U+FFFD", to_string(encoding().value_or(Encoding::Utf8))));
}

[[gnu::noinline]] void PgnParser::report(Severity severity, std::uint64_t line, std::string message) {
  add_fault(game_->faults, {severity, FilePlace::line(line), std::move(message)});
}

}  // namespace chuhe
