#include "common/record/pgn/text_line.h"

#include <unordered_map>
#include <utility>

#include "common/core/strings.h"
#include "common/notation/fen_line.h"
#include "common/notation/scanning.h"
#include "common/record/pgn/move_words.h"
#include "common/record/pgn/syntax.h"

namespace chuhe {
namespace {

/// What the sites' text exports and people's tables have in place of tags, in lower case and without spaces.
constexpr std::pair<std::string_view, std::string_view> kLabels[] = {
    {"Title", "标题 標題 棋局标题 棋局標題"},
    {"EventType", "分类 分類"},
    {"Event", "赛事 賽事 赛事名称 賽事名稱 比赛名称 比賽名稱 giải giảiđấu"},
    {"Round", "轮次 輪次 比赛轮次 比賽輪次"},
    {"Group", "组别 組別 赛事组别 賽事組別"},
    {"Table", "台次 比赛台次 比賽台次"},
    {"Date", "日期 比赛日期 比賽日期 ngày"},
    {"Site", "place 地点 地點 比赛地点 比賽地點"},
    {"TimeControl", "timerule 记时规则 計時規則 记时 计时规则 記時規則"},
    {"Red", "红方 紅方 红方名称 紅方名稱 redplayer Đỏ đỏ"},
    {"RedName", "红方姓名 紅方姓名"},
    {"RedTeam", "红方团体 紅方團體 红方单位 紅方單位"},
    {"RedElo", "redrating 红方等级分 紅方等級分"},
    {"RedTime", "红方用时 紅方用時"},
    {"Black", "黑方 黑方名称 黑方名稱 blackplayer Đen đen"},
    {"BlackName", "黑方姓名"},
    {"BlackTeam", "黑方团体 黑方團體 黑方单位 黑方單位"},
    {"BlackElo", "blackrating 黑方等级分 黑方等級分"},
    {"BlackTime", "黑方用时 黑方用時"},
    {"White", "白方"},
    {"WhiteElo", ""},
    {"Result", "结果 結果 对局结果 對局結果 比赛结果 比賽結果 棋局结果 棋局結果 kếtquả"},
    {"Termination", "结束方式 結束方式"},
    {"ECCO", "开局编号 開局編號"},
    {"Opening", "open 布局 佈局 布局类型 佈局類型"},
    {"Variation", "变例类型 變例類型"},
    {"Annotator", "remark 评注 評註 评论 評論 评注人员 評註人員"},
    {"Author", "作者 棋谱作者 棋譜作者"},
    {"Referee", "judge 裁判 执台裁判 執台裁判"},
    {"Recorder", "棋谱记录员 棋譜記錄員"},
    {"FEN", "fen串 开局fen串 開局fen串 局面 初始局面 startfen"},
    {"Moves", "movelist movetext 着法 著法 招法 走法 棋谱 棋譜"}};

/// The words between two names in a title. 先 says that the first name has Red, and 后 that it has Black.
struct TitleVerb {
  std::string_view words;
  Outcome result;
  Color first_named;
};
constexpr TitleVerb kVerdicts[] = {
    {"先胜 先勝 胜 勝 红先胜 紅先勝 红胜 紅勝 1-0", Outcome::RedWins, Color::Red},
    {"先负 先負 负 負 红先负 紅先負 黑胜 黑勝 黑先胜 黑先勝 0-1", Outcome::BlackWins, Color::Red},
    {"先和 和 红先和 紅先和 黑先和 和棋 1/2-1/2", Outcome::Draw, Color::Red},
    {"后胜 後勝", Outcome::BlackWins, Color::Black},
    {"后负 後負", Outcome::RedWins, Color::Black},
    {"后和 後和", Outcome::Draw, Color::Black}};

constexpr int kMostLinesAhead = 64;
constexpr std::size_t kLongestLabel = 40;  // bytes

bool starts_with_word(std::string_view text, std::string_view word) {
  return equal_ignoring_case(text.substr(0, word.size()), word);
}

bool starts_wxf_file(std::string_view text) {
  if (starts_with_word(text, "START{")) return true;
  return starts_with_word(text, "FORMAT") && starts_with_word(trim(text.substr(6, 64)), "WXF");
}

/// Four or more of one sign, and nothing else.
bool is_rule(std::string_view line) {
  const char32_t sign = first_narrow(line).code;
  if (sign != '=' && sign != '-' && sign != '_' && sign != '~' && sign != '*' && sign != U'─' && sign != U'━')
    return false;
  int count = 0;
  take_while(line, [&](char32_t c) { return c == sign ? ++count > 0 : c == ' '; });
  return count >= 4 && line.empty();
}

std::size_t remark_marker_length(std::string_view line) {
  return line.starts_with("//") ? 2 : line[0] == '#' || line[0] == '%' || line[0] == ';' ? 1 : 0;
}

/// Whether the line has only moves, up to any comment or result.
bool is_all_moves(std::string_view line) {
  if (take_moves(line, kLongestLook).empty()) return false;
  line = after_move_number(line);
  const char32_t c = first_narrow(line).code;
  return line.empty() || (c < 0x80 && std::string_view("{(;*#$/").find(char(c)) != std::string_view::npos) ||
         parse_outcome(take_word(line).text);
}

/// `text` goes on past the line.
bool is_movetext(std::string_view text, std::string_view line, bool among_moves) {
  const std::string_view after = after_move_number(text);
  const bool numbered = after.size() < text.size();
  if (numbered && starts_with_move(after)) return true;
  if (numbered) {
    const MoveNumber number = leading_move_number(text);
    if (among_moves) return !starts_with_prose(after) || (number.dotted && after.data() > line.data() + line.size());
    return number.dotted && number.value == 1 && !after.empty() && !starts_with_prose(after) &&
           std::ranges::any_of(after.substr(0, word_length(after)), [](char c) { return !is_letter_code(c); });
  }
  if (is_all_moves(line)) {
    // A word such as `A1` above tags is a title.
    return among_moves || split_words(line).size() > 1 ||
           !starts_with_tag(trim(text.substr(line.size(), kLongestLook)));
  }
  std::string_view rest = line;
  const std::optional<PgnMove> first = take_move(rest);
  if (!first) {
    if (word_length(line) == 0 || starts_with_prose(text)) return false;
    const bool is_word = std::ranges::all_of(take_word(rest).text, is_letter_code);
    return among_moves || (!is_word && is_all_moves(trim(rest)));
  }
  // A remark may run on from a move, as in 炮八平五亦可.
  const bool runs_on = word_length(rest) > 0 && first_narrow(rest).code != '.' && starts_with_prose(rest);
  rest = line;
  return among_moves ? !runs_on : take_moves(rest, 2).size() == 2;
}

/// Takes `第3局` or `Game 3` off the front.
bool take_game_number(std::string_view& text) {
  std::string_view rest = text;
  if (rest.starts_with("第")) {
    rest.remove_prefix(first_character(rest).length);
    const auto is_numeral = [](char32_t c) {
      return is_digit_code(c) || c == ' ' ||
             std::u32string_view(U"一二三四五六七八九十百零〇").find(c) != std::u32string_view::npos;
    };
    if (take_while(rest, is_numeral).empty()) return false;
    const Character unit = first_character(rest);
    if (std::u32string_view(U"局盘盤轮輪题題台型例场場").find(unit.code) == std::u32string_view::npos) return false;
    rest.remove_prefix(unit.length);
  } else {
    const std::string word = to_lower(take_while(rest, [](char32_t c) { return c > ' '; }));
    skip_blanks(rest);
    if ((word != "game" && word != "round" && word != "ván") || take_while(rest, is_digit_code).empty()) return false;
  }
  text = rest;
  return true;
}

/// Whether the text has one of the characters that every word for a result has.
bool may_state_result(std::string_view text) {
  constexpr std::string_view kParts[] = {"胜", "勝", "负", "負", "和", "1-0", "0-1", "1/2"};
  return std::ranges::any_of(kParts, [&](std::string_view part) { return text.find(part) != text.npos; });
}

/// Reads `张三 先胜 李四`, where each name may have a team before it.
std::optional<GameTitle> parse_pairing(std::vector<std::string_view> all) {
  // Words such as 执黑 say who has which side. The first of them is the first name's.
  std::optional<Color> stated;
  std::erase_if(all, [&](std::string_view word) {
    const auto is = [&](std::string_view list) { return std::ranges::count(split_words(list), word) > 0; };
    const bool red = is("红 紅 红方 紅方 执红 執紅");
    const bool black = is("黑 黑方 执黑 執黑");
    if (!stated && (red || black)) stated = red ? Color::Red : Color::Black;
    return red || black;
  });
  const std::span<const std::string_view> words = all;
  for (std::size_t at = 0; at < words.size(); ++at)
    for (const auto& verdict : kVerdicts) {
      if (std::ranges::count(split_words(verdict.words), words[at]) == 0) continue;
      const auto left = words.first(at);
      const auto right = words.subspan(at + 1);
      const bool balanced = !left.empty() && left.size() == right.size() && left.size() <= 3;
      // One character alone, such as 和, is also a word of prose.
      if (!balanced && first_character(words[at]).length == words[at].size()) continue;
      GameTitle title{verdict.result};
      // Words beyond the names, such as a year, stand on one side only.
      const std::size_t name_words = std::min(left.size(), right.size());
      if (balanced || name_words == 1) {
        title.red = join(left.last(name_words), " ");
        title.black = join(right.first(name_words), " ");
      }
      const bool is_bare = first_character(words[at]).length == words[at].size();
      if (is_bare && stated == Color::Black && verdict.result != Outcome::Draw)
        title.result = verdict.result == Outcome::RedWins ? Outcome::BlackWins : Outcome::RedWins;
      if (stated.value_or(verdict.first_named) == Color::Black) std::swap(title.red, title.black);
      return title;
    }
  return std::nullopt;
}

/// Reads `张三先胜李四`. With fewer than two characters for a name it is prose, as 抢先胜 is.
std::optional<GameTitle> parse_unspaced_pairing(std::string_view word) {
  constexpr std::size_t kShortestName = 6;  // bytes
  constexpr std::size_t kLongestName = 24;
  for (const auto& verdict : kVerdicts)
    for (const std::string_view verb : split_words(verdict.words)) {
      const std::size_t at = verb.starts_with("先") ? word.find(verb) : word.npos;
      if (at == word.npos) continue;
      const std::size_t after = word.size() - at - verb.size();
      if (std::min(at, after) >= kShortestName && std::max(at, after) <= kLongestName)
        return GameTitle{verdict.result, std::string(word.substr(0, at)), std::string(word.substr(at + verb.size()))};
    }
  return std::nullopt;
}

}  // namespace

LineType classify_line(std::string_view text, bool among_moves) {
  // Most lines are told by their first move.
  const bool numbered = leading_move_number(text).dotted || side_label_length(text) > 0;
  if (std::string_view rest = numbered ? after_move_number(text) : text;
      (numbered || among_moves) && take_move(rest) && (numbered || first_narrow(rest).code <= ' '))
    return {LineKind::Moves};
  if (starts_with_tag(text) || is_cut_tag(text)) return {LineKind::Tags};
  if (starts_wxf_file(text)) return {LineKind::WxfHeader};
  const std::string_view line = first_line(text.substr(0, kLongestLook));
  if (const std::size_t marker = remark_marker_length(line)) return {LineKind::Remark, marker};
  if (is_rule(line)) return {LineKind::Rule};
  const char32_t first = first_narrow(line).code;
  if ((first < 0x80 && std::string_view("{}()[]$!?*").find(char(first)) != std::string_view::npos) ||
      line.starts_with("/*"))
    return {LineKind::Sign};

  std::string_view value = line;
  const std::string_view label = take_while(value, [](char32_t c) { return c != ':'; });
  const bool labelled = label.size() <= kLongestLabel && take_character(value, ':') && !starts_with_move(label);
  const auto tag = labelled ? tag_of_label(label) : std::nullopt;
  skip_blanks(value);
  const std::size_t value_at = line.size() - value.size();
  if (tag == "FEN" && value.find('/') != std::string_view::npos) return {LineKind::Position, value_at};
  if (tag == "Moves" && is_all_moves(value) && mentions_move(value)) return {LineKind::Moves, value_at};
  if (tag && tag != "Moves" && tag != "FEN") return {LineKind::Label};

  std::string_view rest = line;
  if (const std::string word = take_word(rest).text; parse_outcome(word) && !starts_with_prose(line))
    return {parse_result_line(line) && !is_digit(word[0]) ? LineKind::Result : LineKind::Sign};
  if ((starts_with_board(line) || !starts_with_move(line)) && find_fen_line(line)) return {LineKind::Position};
  return {is_movetext(text, line, among_moves) ? LineKind::Moves : LineKind::Prose};
}

std::string_view next_line(std::string_view text) {
  text.remove_prefix(first_line(text).size());
  take_while(text, [](char32_t c) { return c <= ' '; });
  return text;
}

NextLines look_ahead(std::string_view text) {
  for (int count = 0; count < kMostLinesAhead && !(text = next_line(text)).empty(); ++count) {
    const LineType type = classify_line(text, false);
    if (type.kind == LineKind::Moves)
      return {.has_game = true, .has_moves = true, .number = leading_move_number(text.substr(type.skip)).value};
    if (type.kind == LineKind::Tags || type.kind == LineKind::WxfHeader || type.kind == LineKind::Position)
      return {.has_game = true, .has_tags = type.kind != LineKind::Position};
  }
  return {};
}

bool has_line_numbered(std::string_view text, std::uint32_t number) {
  for (int count = 0; count < kMostLinesAhead && !(text = next_line(text)).empty(); ++count) {
    const std::uint32_t found = starts_with_move(after_move_number(text)) ? leading_move_number(text).value : 0;
    if (found == number || found == 1 || starts_with_tag(text)) return found == number;
  }
  return false;
}

bool is_list_of_moves(std::string_view line) {
  constexpr std::size_t kFewestBeforeProse = 4;
  std::string_view rest = line;
  const std::size_t count = take_moves(rest, kFewestBeforeProse).size();
  return count == kFewestBeforeProse || (count > 0 && rest.starts_with('<')) || is_all_moves(line);
}

std::optional<std::size_t> find_first_move(std::string_view line) {
  for (std::string_view rest = line; !rest.empty();) {
    const MoveNumber number = leading_move_number(rest);
    if (number.dotted && number.value == 1 && is_list_of_moves(rest)) return line.size() - rest.size();
    const Character c = first_narrow(rest);
    rest.remove_prefix(std::max(number.length, c.length));
    // As in 解法：车九平八 将５平４.
    skip_blanks(rest);
    if (c.code == ':' && is_all_moves(rest) && mentions_move(rest)) return line.size() - rest.size();
  }
  return std::nullopt;
}

std::optional<std::string_view> tag_of_label(std::string_view label) {
  static const auto tags = [] {
    std::unordered_map<std::string, std::string_view> by_label;
    for (const auto& [tag, labels] : kLabels) {
      by_label.emplace(to_lower(tag), tag);
      for (const std::string_view each : split_words(labels)) by_label.emplace(each, tag);
    }
    return by_label;
  }();
  std::string plain = to_lower(to_narrow(label));
  std::erase_if(plain, [](char c) { return is_space(c) || c == '_'; });
  const auto found = tags.find(plain);
  return found == tags.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Tag> parse_labelled_line(std::string_view line) {
  const auto tag = tag_of_label(take_while(line, [](char32_t c) { return c != ':'; }));
  if (!tag || !take_character(line, ':')) return std::nullopt;
  skip_blanks(line);
  return Tag{std::string(*tag), std::string(trim(line))};
}

std::optional<Outcome> parse_result_line(std::string_view text) {
  if (text.size() > kLongestLabel) return std::nullopt;
  std::string word = to_narrow(text);
  if (!is_digit_code(first_narrow(text).code))
    std::erase_if(word, [](char c) { return c == '(' || c == ')' || c == '.' || c == '!'; });
  return parse_outcome(word);
}

std::optional<GameTitle> parse_title(std::string_view line) {
  if (line.size() > kLongestTitle) return std::nullopt;
  std::string plain = to_narrow(line);
  std::string_view rest = trim(plain);
  const bool numbered = take_game_number(rest);
  if (!numbered && !may_state_result(rest)) return std::nullopt;
  if (rest.ends_with('.') || rest.find('<') != rest.npos || (!numbered && rest.find_first_of(",;!?") != rest.npos))
    return std::nullopt;
  const bool number_stands_alone = numbered && first_narrow(rest).code < 0x80;
  std::ranges::replace_if(
      plain, [](char c) { return std::string_view("(),:").find(c) != std::string_view::npos; }, ' ');
  const std::vector<std::string_view> words = split_words(rest);
  std::optional<GameTitle> title = parse_pairing(words);
  if (!title && !words.empty()) title = parse_unspaced_pairing(words.back());
  if (!title && number_stands_alone) title.emplace();
  if (title) title->is_numbered = numbered;
  return title;
}

std::optional<Color> stated_first_side(std::string_view text) {
  const std::string start = to_lower(text.substr(0, kLongestTitle));
  const auto find_any = [&](std::initializer_list<std::string_view> phrases) {
    std::size_t first = start.npos;
    for (const std::string_view phrase : phrases) first = std::min(first, start.find(phrase));
    return first;
  };
  const std::size_t red = find_any({"红先", "紅先", "红方先", "紅方先", "red to ", "white to "});
  const std::size_t black = find_any({"黑先", "黑方先", "black to "});
  if (red == black) return std::nullopt;
  return red < black ? Color::Red : Color::Black;
}

std::size_t labelled_length(std::string_view line) {
  bool after_colon = false;
  std::size_t word = 0;
  for (std::string_view rest = line.substr(0, kLongestLook); !rest.empty();) {
    const Character c = first_narrow(rest);
    const std::size_t at = rest.data() - line.data();
    if (c.code == ':' && std::exchange(after_colon, true) && word > 0 && tag_of_label(line.substr(word, at - word)))
      return word;
    if (after_colon && (c.code <= ' ' || c.code == ',' || c.code == ';')) word = at + c.length;
    rest.remove_prefix(c.length);
  }
  return line.size();
}

}  // namespace chuhe
