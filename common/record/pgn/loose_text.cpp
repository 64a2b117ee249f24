// The lines of a text record that are not movetext: headings, positions, remarks and footers. Each goes to the game
// above or below it, as a tag, a result or a comment.

#include <utility>

#include "common/core/strings.h"
#include "common/notation/fen_line.h"
#include "common/record/pgn/parser.h"
#include "common/record/pgn/syntax.h"

namespace chuhe {
namespace {

/// No heading is longer. The lines before these go to the game above without waiting.
constexpr std::size_t kMostWaitingLines = 1000;

/// Text that is copied from a page has no-break spaces.
std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  std::string plain;
  for (std::size_t at = text.find(kNoBreakSpace); at != text.npos; at = text.find(kNoBreakSpace)) {
    plain.append(text.substr(0, at)).append(" ");
    text.remove_prefix(at + kNoBreakSpace.size());
  }
  return plain.append(text);
}

/// Sites and programs sign a game with their address.
bool is_footer(std::string_view line) { return line.find("://") != line.npos || line.find("www.") != line.npos; }

/// Files that were joined without a line end between them have a tag at the end of a line.
std::size_t find_glued_tag(std::string_view text, std::string_view line) {
  std::size_t bracket = line.find('[', 1);
  while (bracket != line.npos && !starts_with_tag(text.substr(bracket))) bracket = line.find('[', bracket + 1);
  return bracket;
}

/// Where a result of PGN ends the line.
std::size_t find_closing_result(std::string_view line) {
  const std::string_view words = trim(line);
  const std::size_t start = words.find_last_of(" \t") + 1;
  const std::string_view last = words.substr(start);
  return start > 0 && (last == "1-0" || last == "0-1" || last == "1/2-1/2" || last == "*") ? start : line.npos;
}

/// Where a move with the given number comes after other text.
std::size_t find_numbered_move(std::string_view line, std::uint32_t wanted) {
  for (std::string_view rest = line; !rest.empty();) {
    const MoveNumber number = leading_move_number(rest);
    if (number.dotted && number.value == wanted && rest.size() < line.size() &&
        starts_with_move(after_move_number(rest)))
      return line.size() - rest.size();
    rest.remove_prefix(std::max(number.length, first_character(rest).length));
  }
  return line.npos;
}

bool ends_sentence(std::string_view text) {
  const std::string narrow = to_narrow(text);
  const std::string_view words = trim(narrow);
  return !words.empty() && std::string_view(".!?)>").find(words.back()) != std::string_view::npos;
}

/// Whether a remark speaks of what was not played.
bool is_hypothetical(std::string_view text) {
  constexpr std::string_view kWords[] = {"如", "若", "则", "則", "改", "应", "應", "变化", "變化"};
  return std::ranges::any_of(kWords, [&](std::string_view word) { return text.find(word) != text.npos; });
}

/// The result that a remark ends with, as in 黑方认输，红胜。
std::optional<Outcome> result_of_remark(std::string_view text) {
  constexpr std::string_view kComma = "，";
  const std::size_t comma = text.rfind(kComma);
  const auto result = parse_result_line(comma == text.npos ? text : text.substr(comma + kComma.size()));
  return !result || result == Outcome::Ongoing || is_hypothetical(text) || mentions_move(text) ? std::nullopt : result;
}

/// Completes an EPD's four fields with the counters among its operations, and takes those out.
std::string with_epd_counters(std::string_view fen, std::vector<std::string>& operations) {
  if (operations.empty() || split_words(fen).size() != 4) return std::string(fen);
  const std::size_t count = operations.size();
  const auto take_counter = [&](std::string_view code, std::int64_t usual) {
    for (auto operation = operations.begin(); operation != operations.end(); ++operation) {
      if (!operation->starts_with(code)) continue;
      const Result<std::int64_t> value = parse_integer(trim(operation->substr(code.size())), usual, 9999);
      if (!value) continue;
      operations.erase(operation);
      return *value;
    }
    return usual;
  };
  const std::int64_t clock = take_counter("hmvc ", 0);
  const std::int64_t move = take_counter("fmvn ", 1);
  return operations.size() == count ? std::string(fen) : fmt::format("{} {} {}", fen, clock, move);
}

}  // namespace

LineType PgnParser::line_type(std::string_view text) const {
  const bool among_moves = game_per_line_ || (!at_.ended && (has_moves() || game_->has_pgn_tags));
  const LineType type = classify_line(text, among_moves);
  if (type.kind == LineKind::Sign) {
    // Outside a game, a sign is only the first character of some text.
    const bool opens_comment = text[0] == '{' || text.starts_with("/*");
    const bool after_labels = !game_->tags.empty() && first_narrow(text).code == '(';
    const bool in_game = has_moves() || game_->has_pgn_tags || at_.has_position_line;
    if (at_.ended ? text[0] != '{' : !in_game && !opens_comment && !after_labels) return {LineKind::Prose};
  }
  // A line of a move and prose is a remark on that move, where the next move needs a number or has one below.
  if (type.kind == LineKind::Moves && type.skip == 0 && at_.numbers > 0 && at_.branches.empty() &&
      after_move_number(text).size() == text.size()) {
    std::string_view rest = first_line(text.substr(0, kLongestLook));
    if (!take_moves(rest, kLongestLook).empty() && starts_with_prose(rest) &&
        (at_.plies_under_number >= 2 || look_ahead(text).number == at_.last_number))
      return {LineKind::Prose};
  }
  return type;
}

/// A line of a game that has neither moves nor a position yet.
bool PgnParser::parse_heading_line(std::string_view text, LineType type) {
  if (type.kind == LineKind::Position) {
    if (find_tag("FEN")) return false;
    parse_position_line(text, type);
    return true;
  }
  if (type.kind == LineKind::Label && !game_->has_pgn_tags && !game_->tags.empty() &&
      parse_labelled_line(first_line(text))->name == game_->tags.front().name) {
    if (is_game()) return false;
    turn_heading_into_comment();
  }
  add_loose_line(take_loose_line(type));
  return true;
}

void PgnParser::parse_position_line(std::string_view text, LineType type) {
  const std::uint64_t number = scanner_.line();
  const std::string_view line = first_line(text);
  const std::string_view stated = line.substr(type.skip);
  const FenLine found = find_fen_line(stated).value_or(FenLine{.fen = stated});
  at_.has_position_line = true;
  if (game_->line == 0) game_->line = number;
  const auto is_separator = [](char32_t c) { return c <= ' ' || c == ',' || c == ';' || c == '#' || c == ':'; };
  const auto add_caption = [&](std::string_view caption) {
    caption = without_quotes(trim(caption.substr(0, caption.find_last_not_of(",;: \t") + 1)));
    if (caption.empty() || add_title(caption)) return;
    if (const auto result = parse_result_line(caption))
      game_->result = result;
    else if (find_tag("Title") || mentions_move(caption))
      add_prose(caption, number);
    else
      add_tag({"Title", std::string(caption)}, number);
  };
  check_text(line, number);
  // One plain line above a position names it.
  if (const std::string& heading = at_.heading; at_.heading_is_one_line && found.before.empty() && !at_.quoted_moves &&
                                                heading == game_->tree.annotation(kRoot).comment &&
                                                !find_tag("Title")) {
    add_tag({"Title", heading}, number);
    game_->tree.annotate(kRoot).comment.clear();
  }
  add_caption(found.before);
  std::string_view rest = found.after;
  const bool is_epd = starts_with_epd_operation(rest);
  std::vector<std::string> operations = is_epd ? split_epd_operations(rest) : std::vector<std::string>();
  if (!found.fen.empty()) add_tag({"FEN", with_epd_counters(found.fen, operations)}, number);

  if (is_epd) {
    for (const std::string_view operation : operations)
      if (operation.starts_with("id ") && !find_tag("Title"))
        add_tag({"Title", std::string(without_quotes(trim(operation.substr(3))))}, number);
      else
        add_remark(operation);
    return scanner_.skip(line.size());
  }
  const bool is_caption = !take_while(rest, is_separator).empty();
  // A table without a heading may have the result between the position and the moves.
  if (const std::string_view cell = rest.substr(0, rest.find_first_of(",;")); is_caption && parse_outcome(cell)) {
    game_->result = parse_outcome(cell);
    rest.remove_prefix(cell.size());
    take_while(rest, is_separator);
  }
  if (!rest.empty()) {
    const LineType next = classify_line(text.substr(rest.data() - text.data()), !is_caption);
    if (next.kind == LineKind::Moves || (next.kind == LineKind::Sign && !is_caption))
      return scanner_.skip(rest.data() - text.data() + next.skip);
  }
  add_caption(rest);
  scanner_.skip(line.size());
}

/// Prose after a move on its line.
bool PgnParser::parse_remark(std::string_view text, bool marked) {
  if (marked) {
    add_loose_line(take_loose_line({LineKind::Remark, text[0] == '#' ? 1U : 2U}));
    return true;
  }
  if (!has_moves() && !at_.has_position_line) return parse_heading_line(text, {LineKind::Prose});
  if (at_.branches.empty()) return parse_gap(LineType{LineKind::Prose});
  const std::string_view remark =
      take_while(text, [](char32_t c) { return c != '\n' && c != '\r' && c != '(' && c != ')' && c != '{'; });
  add_remark(remark);
  if (mentions_move(remark))
    report(Severity::Warning, scanner_.line(), tr("the moves in {} are taken for part of a remark", in_quotes(remark)));
  scanner_.skip(remark.size());
  return true;
}

/// Reads the loose lines after some moves or a position, and shares them between this game and the next. `first` is the
/// type of the first, if that is known.
bool PgnParser::parse_gap(std::optional<LineType> first) {
  std::vector<LooseLine> lines;
  GapEnd end;
  bool after_rule = false;
  for (std::string_view text = scanner_.next_word(); !text.empty() && has_room(); text = scanner_.next_word()) {
    const bool within_line = first && !scanner_.at_line_start();
    LineType type = first ? *std::exchange(first, {}) : line_type(text);
    const bool after_break = std::exchange(after_rule, type.kind == LineKind::Rule) || scanner_.after_blank_line();
    if (const auto kind = within_line ? std::nullopt : end_of_gap(text, type, after_break, !lines.empty())) {
      end = {*kind, after_break};
      break;
    }
    LooseLine line = take_loose_line(type);
    line.after_break = after_break;
    if (type.kind != LineKind::Rule) lines.push_back(std::move(line));
    if (lines.size() < 2 * kMostWaitingLines) continue;
    for (const LooseLine& early : std::span(lines).first(kMostWaitingLines)) add_loose_line(early);
    lines.erase(lines.begin(), lines.begin() + kMostWaitingLines);
  }

  if (end.kind == GapEnd::kSameGame && has_moves()) {
    for (const LooseLine& line : lines) {
      if (line.kind == LineKind::Remark)
        add_remark(line.text);
      else
        add_prose(line.text, line.number);
    }
    return true;
  }
  order_moves();
  const std::size_t own = lines_of_this_game(lines, end);
  for (const LooseLine& line : std::span(lines).first(own)) add_loose_line(line);
  next_heading_.assign(lines.begin() + std::ptrdiff_t(own), lines.end());
  return end.kind == GapEnd::kSameGame;
}

/// None if the line is one more loose line, whose type may change to say so.
std::optional<PgnParser::GapEnd::Kind> PgnParser::end_of_gap(std::string_view text, LineType& type, bool after_break,
                                                             bool after_prose) {
  const std::string_view line = first_line(text.substr(0, kLongestLook));
  bool has_late_moves = at_.ended && first_narrow(line).code == '(' && line.size() > 1 &&
                        starts_with_move(after_move_number(line.substr(first_character(line).length)));
  switch (type.kind) {
    case LineKind::Tags:
    case LineKind::WxfHeader: return GapEnd::kNextTags;
    case LineKind::Sign: return at_.ended ? std::nullopt : std::optional(GapEnd::kSameGame);
    case LineKind::Moves:
      if (!at_.ended && is_quoted_variation(text, after_prose)) {
        type = {LineKind::Remark};
        break;
      }
      if (!at_.ended)
        return starts_next_game(text.substr(type.skip), after_break || after_prose) ? GapEnd::kNextMoves
                                                                                    : GapEnd::kSameGame;
      if (starts_game_after_result(text.substr(type.skip))) return GapEnd::kNextMoves;
      has_late_moves = true;
      break;
    default:
      if (starts_next_header(text, type.kind, after_break))
        return type.kind == LineKind::Position ? GapEnd::kNextMoves : GapEnd::kNextHeader;
      if (type.kind == LineKind::Position) type = {LineKind::Remark};  // a diagram within the game
  }
  if (has_late_moves) type = {LineKind::Remark};
  if (has_late_moves && !std::exchange(at_.late_moves_reported, true))
    report(Severity::Warning, scanner_.line(), tr("moves after the result are kept as a comment: {}", in_quotes(line)));
  return std::nullopt;
}

/// How much of a line of prose is prose. Tags, moves or a result may follow on it.
std::size_t PgnParser::loose_length(std::string_view text) {
  std::string_view line = first_line(text);
  line = line.substr(0, find_glued_tag(text, line));
  if (!has_moves() || at_.ended) {
    // An introduction may quote the first move of the game below it.
    const std::optional<std::size_t> first = find_first_move(line);
    const NextLines below = first ? look_ahead(text) : NextLines();
    const bool quotes = first && !parse_title(line.substr(0, *first)) &&
                        (below.number == 1 || below.has_tags || (at_.ended && game_->has_pgn_tags));
    if (!has_moves()) at_.moves_follow_text = first && !quotes;
    return first && *first > 0 && !quotes ? *first : line.size();
  }
  const std::size_t next = at_.numbers > 0 ? find_numbered_move(line, at_.last_number + 1) : line.npos;
  if (next != line.npos) {
    // A remark may quote a move in place of the next one, which then comes below it.
    const std::uint32_t below = look_ahead(text).number;
    const bool quotes = below > 1 && below <= at_.last_number + 1;
    if (!quotes &&
        (!scanner_.at_line_start() || (ends_sentence(line.substr(0, next)) &&
                                       (below == at_.last_number + 2 || is_list_of_moves(line.substr(next))))))
      return next;
  }
  line = line.substr(0, find_closing_result(line));
  const bool may_hide_moves =
      next != line.npos || find_numbered_move(line, 1) != line.npos ||
      (find_first_move(line) && !is_hypothetical(line)) ||
      (!scanner_.at_line_start() &&
       std::ranges::any_of(split_words(line), [](std::string_view word) { return take_move(word) && word.empty(); }));
  if (may_hide_moves && !at_.doubtful_moves) at_.doubtful_moves = {scanner_.line(), std::string(line)};
  return line.size();
}

PgnParser::LooseLine PgnParser::take_loose_line(LineType type) {
  LooseLine line{type.kind, {}, scanner_.line(), scanner_.after_blank_line()};
  if (type.kind == LineKind::Sign) {  // a comment between games
    line.kind = LineKind::Remark;
    line.text = take_comment("{", "}");
    return line;
  }
  const std::string_view text = scanner_.ahead();
  const std::size_t length = type.kind == LineKind::Prose   ? loose_length(text)
                             : type.kind == LineKind::Label ? labelled_length(first_line(text))
                                                            : first_line(text).size();
  line.text = trim(with_plain_spaces(text.substr(type.skip, length - type.skip)));
  scanner_.skip(length);
  scanner_.mark_line_start();
  return line;
}

/// A paragraph goes with the game that it touches. One that touches both or neither goes where the first game had its
/// own.
std::size_t PgnParser::lines_of_this_game(std::span<const LooseLine> lines, GapEnd end) const {
  if (lines.empty() || end.kind == GapEnd::kSameGame || end.kind == GapEnd::kEndOfFile) return lines.size();
  const bool expects_heading = at_.has_heading_prose && end.kind == GapEnd::kNextMoves;
  std::size_t last_paragraph = lines.size() - 1;
  while (last_paragraph > 0 && !lines[last_paragraph].after_break) --last_paragraph;

  std::size_t own = lines.size();
  if (lines[last_paragraph].after_break) {
    if (!end.after_break || at_.ended || expects_heading) own = last_paragraph;
  } else if (!end.after_break) {
    const bool has_labels = !game_->tags.empty() && !game_->has_pgn_tags;
    while (own > 0 && has_labels && lines[own - 1].kind == LineKind::Label) --own;
    if (own == lines.size() && expects_heading) --own;
  }

  // A footer is the last of a game, and so is the result that it lacks, unless that stands just above the next game.
  const bool lacks_result = !game_->result && !find_tag("Result") && !at_.title.result;
  const bool heads_next_game = lines[last_paragraph].after_break && !end.after_break;
  for (std::size_t i = own; i < lines.size(); ++i) {
    const bool states_result =
        lines[i].kind == LineKind::Result ||
        (lines[i].kind == LineKind::Label && parse_labelled_line(lines[i].text)->name == "Result");
    if (is_footer(lines[i].text) || (states_result && lacks_result && !heads_next_game)) own = i + 1;
  }
  return own;
}

void PgnParser::add_loose_line(const LooseLine& line) {
  if (line.kind == LineKind::Rule) return;
  check_text(line.text, line.number);
  const bool is_heading = !has_moves() && !game_->has_pgn_tags;
  at_.heading_is_one_line =
      is_heading && at_.heading.empty() && line.kind == LineKind::Prose && line.text.size() <= kLongestTitle;
  // An earlier title without moves is not this game's.
  if (const auto title = is_heading && line.kind == LineKind::Prose && !at_.has_position_line && at_.has_title_line
                             ? parse_title(line.text)
                             : std::nullopt)
    if (title->result || (title->is_numbered && at_.title.is_numbered)) turn_heading_into_comment();
  if (is_heading) append_comment(at_.heading, line.text);
  if (is_heading && line.kind != LineKind::Label && !at_.has_position_line) at_.has_heading_prose = true;
  if (line.kind == LineKind::Label) {
    Tag tag = *parse_labelled_line(line.text);
    const Tag* earlier = find_tag(tag.name);
    if (tag.value.empty() || (earlier && earlier->value == tag.value)) return;
    if (earlier) return add_remark(line.text);
    if (const auto title = tag.name == "Title" ? parse_title(tag.value) : std::nullopt)
      at_.title.result = title->result;
    add_tag(std::move(tag), line.number);
  } else if (line.kind == LineKind::Result && (!game_->result || game_->result == parse_result_line(line.text))) {
    game_->result = parse_result_line(line.text);
  } else if (line.kind == LineKind::Remark) {
    add_remark(line.text);
  } else if (game_->has_pgn_tags || !add_title(line.text)) {
    add_prose(line.text, line.number);
  }
}

/// False if the text is no title, or the game has one.
bool PgnParser::add_title(std::string_view text) {
  const std::optional<GameTitle> title = find_tag("Title") ? std::nullopt : parse_title(text);
  if (!title || (has_moves() && title->red.empty())) return false;
  add_tag({"Title", std::string(text)}, scanner_.line());
  at_.title = *title;
  at_.has_title_line = true;
  return true;
}

/// A remark that no brace or sign marks as one.
void PgnParser::add_prose(std::string_view text, std::uint64_t line) {
  check_text(text, line);
  add_remark(text);
  if (!has_moves() && !at_.quoted_moves && mentions_move(text)) at_.quoted_moves = {line, std::string(text)};
  if (const auto result = has_moves() && at_.branches.empty() ? result_of_remark(text) : std::nullopt)
    at_.remark_result = result;
}

/// Labels and titles give way to what follows them: tags, or the same labels again.
void PgnParser::turn_heading_into_comment() {
  if (!game_->tags.empty() || game_->result) game_->tree.annotate(kRoot).comment = at_.heading;
  game_->tags.clear();
  game_->result.reset();
  at_.title = {};
  at_.has_title_line = false;
  at_.quoted_moves.reset();
}

}  // namespace chuhe
