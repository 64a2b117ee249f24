#include "common/record/pgn_parser.h"

#include <algorithm>
#include <utility>

#include "common/core/strings.h"
#include "common/notation/chinese.h"
#include "common/notation/wxf.h"
#include "common/record/bounds.h"
#include "common/record/pgn_syntax.h"

namespace chuhe {
namespace {

constexpr std::size_t kLongestGame = 128 << 20;  // bytes
/// How much of a line is looked at to tell what it is. A whole file may be one line.
constexpr std::size_t kLongestLook = 1024;
constexpr std::size_t kLongestMove = 15;  // bytes: five Chinese characters
constexpr int kMostTrailerLines = 8;

bool starts_with_word(std::string_view text, std::string_view word) {
  return equal_ignoring_case(text.substr(0, word.size()), word);
}

bool starts_wxf_file(std::string_view text) {
  if (starts_with_word(text, "START{")) return true;
  return starts_with_word(text, "FORMAT") && starts_with_word(trim(text.substr(6, 64)), "WXF");
}

/// `======` and its like, which set an advertisement off from a game.
bool starts_with_rule(std::string_view text) { return text.starts_with("====") || text.starts_with("----"); }

/// `line` is the first of `text`.
bool is_above_tags(std::string_view text, std::string_view line) {
  return starts_with_tag(trim(text.substr(line.size(), kLongestLook)));
}

/// Whether a line has nothing of a game in it.
bool is_prose(std::string_view line) {
  const std::string word = to_narrow(line.substr(0, word_length(line)));
  return line.size() < kLongestLook && line.find('{') == std::string_view::npos && !line.starts_with("/*") &&
         !find_movetext(line, false) && !notation_of(word) && !parse_outcome(word) && move_number_length(line) == 0 &&
         !std::ranges::all_of(word, is_digit);
}

/// Whether moves go on in the text, rather than start anew.
bool resumes_moves(std::string_view text) {
  const std::string_view line = first_line(text.substr(0, kLongestLook));
  return find_movetext(line, false) == 0U && !find_movetext(line, true);
}

/// The last bytes of a file that was cut within a tag's name.
bool is_cut_tag(std::string_view text) {
  return text.size() < 32 && text[0] == '[' &&
         std::ranges::all_of(trim(text.substr(1)), [](char c) { return to_lower(c) != to_upper(c); });
}

}  // namespace

PgnMove::PgnMove(std::string_view word, std::uint64_t line_number) : line(line_number) {
  std::size_t length = std::min(word.size(), sizeof letters);
  while (length < word.size() && length > 0 && (word[length] & 0xC0) == 0x80) --length;
  size = std::uint8_t(word.copy(letters, length));
}

bool PgnParser::parse(PgnGame& game) {
  game_ = &game;
  cursor_ = kRoot;
  line_is_empty_ = true;
  damage_reported_ = false;
  preface_.clear();
  branches_.clear();
  if (!find_game()) return false;
  first_label_ = game.tags.empty() ? "" : game.tags.front().name;
  for (std::string_view text = scanner_.next_word(); !text.empty() && has_room() && parse_item(text);)
    text = scanner_.next_word();
  after_tagged_game_ = !game.tags.empty();
  if (!branches_.empty())
    report(Severity::Error, branches_.back().line, "a variation is not closed; the game may be truncated");
  return true;
}

bool PgnParser::has_room() {
  if (scanner_.offset() - first_offset_ <= kLongestGame) return true;
  report(Severity::Error, scanner_.line(),
         fmt::format("the game is longer than the limit of {} MiB; the rest is dropped", kLongestGame >> 20));
  skip_rest_of_game();
  return false;
}

/// After a limit, what is left of a game must not be taken for further games.
void PgnParser::skip_rest_of_game() {
  branches_.clear();
  while (!scanner_.next_word().empty() && !(scanner_.at_line_start() && starts_with_tag(scanner_.ahead())))
    scanner_.skip_rest_of_line();
}

/// Skips titles, advertisements and whatever else stands between games.
bool PgnParser::find_game() {
  for (std::string_view text = scanner_.next_word(); !text.empty(); text = scanner_.next_word()) {
    game_->line = scanner_.line();
    if (!game_->tree.is_annotated(kRoot)) first_offset_ = scanner_.offset();  // nothing is held yet
    if (starts_with_tag(text) || is_cut_tag(text)) {
      game_->tags.clear();  // the labelled lines were a title
      return true;
    }
    if (starts_wxf_file(text)) {
      game_->tags.clear();
      parse_wxf_header();
      return true;
    }
    if (text[0] == '{') {
      if (scanner_.offset() - first_offset_ > kLongestGame) return true;  // which then fails
      const std::uint64_t start = scanner_.offset();
      parse_comment("{", "}");
      if (scanner_.offset() - start >= PgnScanner::kMaxComment) return true;  // with its error
      game_->faults.clear();
      continue;
    }
    if (text[0] == '%' || text[0] == ';') {
      scanner_.skip_rest_of_line();
      continue;
    }
    const std::string_view line = first_line(text.substr(0, kLongestLook));
    const bool title = is_above_tags(text, line) && split_words(line).size() == 1;  // even if it looks like a move
    std::optional<Tag> labelled = parse_labelled_line(line);
    if (const auto start = find_movetext(line, (after_tagged_game_ && game_->tags.empty()) || title);
        start && (!labelled || labelled->name != "Title")) {
      scanner_.skip(*start);
      return true;
    }
    if (labelled) add_labelled_tag(std::move(*labelled));
    // Files joined without a line end between them leave a tag at the end of a line.
    std::size_t bracket = line.find('[', 1);
    while (bracket != std::string_view::npos && !starts_with_tag(text.substr(bracket)))
      bracket = line.find('[', bracket + 1);
    scanner_.skip(std::min(bracket, line.size()));
  }
  return false;
}

/// Of lines with one label, that nearest to the moves counts.
void PgnParser::add_labelled_tag(Tag tag) {
  std::erase_if(game_->tags, [&](const Tag& earlier) { return earlier.name == tag.name; });
  if (tag.name == "FEN") game_->fen_line = scanner_.line();
  if (!tag.value.empty()) game_->tags.push_back(std::move(tag));
}

void PgnParser::parse_wxf_header() {
  for (std::string_view text = scanner_.next_word(); game_->tags.size() < kMostTags; text = scanner_.next_word()) {
    if (text.empty())
      return report(Severity::Error, scanner_.line(), "the WXF file is truncated: it ends before its moves");
    if (starts_with_word(text, "START") && trim(text.substr(5, 16)).starts_with('{'))
      return scanner_.skip_lines(text.find('{') + 1);
    if (text.starts_with("/*")) {
      if (!has_room()) return;
      parse_comment("/*", "*/");
      continue;
    }
    const std::string_view line = first_line(text);
    if (find_movetext(line, true)) return;
    const std::string_view keyword = split_words(line).front();
    std::string name = to_lower(keyword);
    std::erase_if(name, [](char c) { return c < 'a' || c > 'z'; });
    name = name.empty() ? "Note" : name == "game" ? "Title" : to_upper(name[0]) + name.substr(1);
    const std::string_view value = trim(line.substr(keyword.size()));
    const bool player = name == "Red" || name == "Black";
    const std::vector<std::string_view> parts = player ? split(value, ';') : std::vector{value};  // name; rating
    if (name == "Fen") game_->fen_line = scanner_.line();
    if (!value.empty()) game_->tags.push_back({name, std::string(trim(parts[0]))});
    if (parts.size() > 1 && !trim(parts[1]).empty()) game_->tags.push_back({name + "Elo", std::string(trim(parts[1]))});
    scanner_.skip(line.size());
  }
}

bool PgnParser::parse_item(std::string_view text) {
  if (std::string_view rest = text; std::uint8_t(text[0]) >= 0x80) {
    if (const auto relative = take_chinese(rest)) {
      PgnMove move(text.substr(0, text.size() - rest.size()), scanner_.line());
      move.relative = relative;
      scanner_.skip(move.size);
      return add_move(move);
    }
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
      if (starts_with_word(trim(text.substr(c.length, 16)), "END")) return false;
      report(Severity::Warning, scanner_.line(), "a } closes no comment");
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
    case ']': scanner_.skip(c.length); break;
    default: return parse_word(text);
  }
  return true;
}

bool PgnParser::parse_bracket(std::string_view text) {
  const std::uint64_t line = scanner_.line();
  const bool has_moves = game_->tree.move_count() > 0;
  if (has_moves && (starts_with_tag(text) || is_cut_tag(text))) return false;
  std::optional<ParsedTag> parsed = has_moves ? std::nullopt : parse_tag(text.substr(0, PgnScanner::kLookAhead));
  if (!parsed) {
    const std::string_view remark = text.substr(0, text.find_first_of("]\r\n"));
    if (is_cut_tag(text))
      report(Severity::Error, line, "the file is truncated: it ends within a tag");
    else
      add_remark(remark.substr(first_character(text).length));
    scanner_.skip(remark.size());
    return true;
  }

  std::vector<Tag>& tags = game_->tags;
  const std::string& name = parsed->tag.name;
  if (opens_next_game(name, tags)) return false;
  if (tags.size() == kMostTags) {
    report(Severity::Error, line, fmt::format("the game has more than the limit of {} tags", kMostTags));
    return false;
  }
  if (!parsed->closed && parsed->length == PgnScanner::kLookAhead) {
    report(Severity::Error, line,
           fmt::format("the tag {} is longer than the limit of {} KiB, and is dropped", in_quotes(name),
                       parsed->length >> 10));
    scanner_.skip_rest_of_line();
    return true;
  }
  if (!parsed->closed && parsed->length == text.size())
    report(Severity::Error, line, fmt::format("the file is truncated: it ends within the tag {}", in_quotes(name)));
  else if (!parsed->closed)
    report(Severity::Warning, line, fmt::format("the tag {} is not closed by \"]", in_quotes(name)));
  if (equal_ignoring_case(name, "FEN")) game_->fen_line = line;
  check_text(parsed->tag.value, line);
  if (tags.empty()) tags.reserve(16);
  tags.push_back(std::move(parsed->tag));
  scanner_.skip_lines(parsed->length);
  return true;
}

bool PgnParser::parse_word(std::string_view text) {
  if (scanner_.at_line_start() && starts_next_game(text)) return false;
  if (const std::size_t length = move_number_length(text)) {
    scanner_.skip(length);
    return true;
  }
  if (text.starts_with("/*")) {
    parse_comment("/*", "*/");
    return true;
  }
  if (scanner_.at_line_start()) {
    const bool has_moves = game_->tree.move_count() > 0;
    if (text[0] == '%' || starts_with_rule(text)) {
      const bool ends = text[0] != '%' && has_moves && branches_.empty();
      scanner_.skip_rest_of_line();
      return !ends || resumes_moves(scanner_.next_word());
    }
    if (has_moves && branches_.empty() && parse_trailer(text)) return false;
    if (!has_moves && parse_heading(first_line(text.substr(0, kLongestLook)))) return true;
  }

  std::string_view rest = text;
  const std::optional<RelativeMove> chinese = is_digit(text[0]) ? take_chinese(rest) : std::nullopt;
  const std::size_t length = chinese ? text.size() - rest.size() : word_length(text);
  std::string word = to_narrow(text.substr(0, length));
  scanner_.skip(length);
  while (word.size() > 1 && word.ends_with('.')) word.pop_back();

  const std::optional<std::uint8_t> glued_glyph = reduce_to_move(word);
  PgnMove move(word, scanner_.line());
  move.ends_file = length == text.size();
  move.relative = chinese ? chinese : parse_wxf(word);
  const bool starts_with_letter = to_lower(word[0]) != to_upper(word[0]);
  if (move.relative || glued_glyph || (starts_with_letter && word != "e.p" && word != "N")) {
    if (!add_move(move)) return false;
    if (glued_glyph) add_glyph(*glued_glyph);
    return true;
  }
  if (const auto result = parse_outcome(word)) return end_game(result);
  if (branches_.empty() && std::ranges::all_of(word, is_digit) && text.substr(length).starts_with(')')) {
    scanner_.skip(1);  // a move number such as 12)
    return true;
  }
  if (const auto glyph = parse_glyph(word))
    add_glyph(*glyph);
  else if (word != "+" && word != "++" && word != "#" && word != "e.p")
    return add_move(move);
  return true;
}

/// What shows that a game has ended without a result, other than tags.
bool PgnParser::starts_next_game(std::string_view text) const {
  const MoveTree<PgnMove>& tree = game_->tree;
  if (tree.move_count() == 0 || !branches_.empty()) return false;
  if (is_digit(text[0]))
    return game_->tags.empty() && text.starts_with("1.") && tree.parent(tree.parent(cursor_)) > kRoot;
  const std::string_view line = first_line(text.substr(0, kLongestLook));
  const bool set_apart = scanner_.line() > tree.move(NodeId(tree.move_count())).line + 1;
  const std::optional<Tag> labelled = parse_labelled_line(line);
  if (labelled && labelled->name == first_label_) return true;
  return starts_wxf_file(text) || (set_apart && is_above_tags(text, line) && is_prose(line));
}

/// Whether only a few lines of prose are left before the next tags or the end: an advertisement or a title.
bool PgnParser::parse_trailer(std::string_view text) {
  const auto is_sentence = [](std::string_view line) {
    const std::vector<std::string_view> words = split_words(line);
    const auto is_movetext = [](std::string_view word) {
      return starts_with_move(word.substr(move_number_length(word))) || parse_outcome(word);
    };
    return is_prose(line) && std::ranges::none_of(words, is_movetext);
  };
  if (starts_with_move(text)) return false;
  const std::string_view first = trim(first_line(text.substr(0, kLongestLook)));
  // One short word is more likely a damaged move.
  if (first.size() <= kLongestMove && first.find(' ') == std::string_view::npos) return false;
  for (int lines = 0; !text.empty() && !starts_with_tag(text); ++lines) {
    const std::string_view line = first_line(text.substr(0, kLongestLook));
    if (lines == kMostTrailerLines || !is_sentence(line)) return false;
    text = trim(text.substr(line.size()));
  }
  report(Severity::Warning, scanner_.line(), fmt::format("{} is not a move, and is passed over", in_quotes(first)));
  return true;
}

/// A line of prose between the tags and the first move joins the introduction.
bool PgnParser::parse_heading(std::string_view line) {
  if (!is_prose(line)) return false;
  report(Severity::Warning, scanner_.line(),
         fmt::format("{} is not a move, and is kept as a comment", in_quotes(line)));
  add_remark(line);
  scanner_.skip(line.size());
  return true;
}

bool PgnParser::add_move(const PgnMove& move) {
  if (game_->tree.move_count() == kMaxTreeMoves) {
    report(Severity::Error, move.line,
           fmt::format("the game has more than the limit of {} moves; the rest is dropped", kMaxTreeMoves));
    skip_rest_of_game();
    return false;
  }
  cursor_ = game_->tree.add(cursor_, move);
  line_is_empty_ = false;
  if (!preface_.empty()) game_->tree.annotate(cursor_).preface = std::exchange(preface_, {});
  return true;
}

bool PgnParser::end_game(std::optional<Outcome> result) {
  if (!branches_.empty()) return true;  // some writers end each variation with a result
  game_->result = result;
  // A comment just after the result still belongs to this game.
  while (scanner_.next_word().starts_with('{') && has_room()) parse_comment("{", "}");
  // Without tags, a line of moves is the next game.
  const std::string_view rest = scanner_.next_word();
  const bool variation = rest.starts_with('(') && find_movetext(first_line(rest.substr(1, kLongestLook)), false) == 0U;
  if (!game_->tags.empty() && (variation || (!rest.starts_with('[') && resumes_moves(rest))))
    report(Severity::Warning, scanner_.line(),
           fmt::format("moves after the result are passed over: {}", in_quotes(first_line(rest))));
  return false;
}

void PgnParser::parse_comment(std::string_view opener, std::string_view closer) {
  const std::uint64_t line = scanner_.line();
  scanner_.skip(opener.size());
  const PgnScanner::Enclosed comment = scanner_.take_enclosed(opener, closer);
  if (comment.text.size() >= PgnScanner::kMaxComment) {
    report(Severity::Error, line,
           fmt::format("a comment is longer than the limit of {} MiB; the rest of the game is dropped",
                       PgnScanner::kMaxComment >> 20));
    return skip_rest_of_game();
  }
  if (!comment.closed)
    report(Severity::Error, line, fmt::format("a comment is not closed by {}; the game may be truncated", closer));
  check_text(comment.text, line);
  add_remark(unescape_comment(comment.text));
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
    report(Severity::Warning, scanner_.line(), fmt::format("{} is not an annotation glyph", in_quotes(sign)));
}

void PgnParser::open_variation(std::string_view text) {
  const std::size_t length = first_character(text).length;
  if (line_is_empty_ || !starts_variation(text.substr(length)))
    return parse_comment(length > 1 ? "（" : "(", length > 1 ? "）" : ")");
  scanner_.skip(length);
  branches_.push_back({cursor_, scanner_.line()});
  cursor_ = game_->tree.parent(cursor_);
  line_is_empty_ = true;
}

void PgnParser::close_variation() {
  if (branches_.empty()) return report(Severity::Warning, scanner_.line(), "a ) closes no variation");
  cursor_ = branches_.back().resume;
  branches_.pop_back();
  line_is_empty_ = false;
  add_remark(std::exchange(preface_, {}));  // of a variation without moves
}

void PgnParser::add_remark(std::string_view text) {
  if (line_is_empty_ && !branches_.empty())
    append_comment(preface_, text);
  else
    add_comment(game_->tree, cursor_, text);
}

void PgnParser::add_glyph(std::uint8_t glyph) {
  if (line_is_empty_)
    add_remark(fmt::format("${}", glyph));
  else
    game_->tree.annotate(cursor_).glyphs.push_back(glyph);
}

void PgnParser::check_text(std::string_view text, std::uint64_t line) {
  if (!scanner_.stream().damaged() || text.find("\uFFFD") == std::string_view::npos ||
      std::exchange(damage_reported_, true))
    return;
  report(
      Severity::Warning, line,
      fmt::format("text that is not valid {} is replaced by U+FFFD", to_string(encoding().value_or(Encoding::Utf8))));
}

void PgnParser::report(Severity severity, std::uint64_t line, std::string message) {
  add_fault(game_->faults, {severity, FilePlace::line(line), std::move(message)});
}

}  // namespace chuhe
