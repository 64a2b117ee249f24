#include "common/protocol/commands.h"

#include <algorithm>
#include <limits>

#include "common/core/strings.h"
#include "common/core/translation.h"

namespace chuhe::protocol {
namespace {

using Arguments = std::span<const std::string_view>;

constexpr double kLongestTime = 1e11;  // three years in milliseconds

std::size_t find_word(Arguments words, std::string_view wanted) {
  return std::find_if(words.begin(), words.end(), [&](auto word) { return equal_ignoring_case(word, wanted); }) -
         words.begin();
}

Arguments after_word(Arguments words, std::string_view keyword) {
  return words.subspan(std::min(find_word(words, keyword) + 1, words.size()));
}

/// The stretch of the line that the words cover, with its own spacing: a path may have two spaces in a row.
std::string as_written(Arguments words) {
  return words.empty() ? std::string() : std::string(words.front().begin(), words.back().end());
}

SetOption parse_set_option(Arguments words) {
  if (words.empty()) return {};
  if (!equal_ignoring_case(words[0], "name")) {
    const bool marked = words.size() > 2 && equal_ignoring_case(words[1], "value");
    return {std::string(words[0]), as_written(words.subspan(marked ? 2 : 1))};
  }
  words = words.subspan(1);
  return {join(words.first(find_word(words, "value")), " "), as_written(after_word(words, "value"))};
}

/// Splits the command at its keywords. The FEN is not read here, since that needs the game.
SetPosition position_from_words(Arguments words) {
  // The last `moves` counts, since a host's remark after the FEN may contain the word too.
  std::size_t keyword = find_word(words, "moves");
  for (std::size_t i = keyword; i < words.size(); ++i)
    if (equal_ignoring_case(words[i], "moves")) keyword = i;
  const Arguments moves = words.subspan(std::min(keyword + 1, words.size()));
  SetPosition position{.moves = Words(moves.begin(), moves.end())};
  words = words.first(keyword);
  const std::size_t fen = find_word(words, "fen");
  if (find_word(words, "startpos") < fen)
    position.remarks = join(after_word(words, "startpos"), " ");
  else
    position.fen = join(fen < words.size() ? words.subspan(fen + 1) : words, " ");
  return position;
}

/// Reads the words after `go`. A bad value is recorded, and the other words still count.
class GoParser {
 public:
  Go parse(Arguments words) {
    for (rest_ = words; !rest_.empty();) {
      const std::string_view word = rest_.front();
      rest_ = rest_.subspan(1);
      if (const Keyword* keyword = find_keyword(word)) {
        name_ = keyword->name;
        std::visit([this](auto* field) { this->read(*field); }, keyword->field);
      } else {
        go_.skipped.emplace_back(word);
      }
    }
    return go_;
  }

 private:
  /// A word of `go`, and the field that it sets.
  struct Keyword {
    std::string_view name;
    std::variant<bool*, std::optional<std::int64_t>*, std::optional<double>*, std::optional<Words>*> field;
  };

  const Keyword* find_keyword(std::string_view word) const {
    for (const Keyword& keyword : keywords_)
      if (equal_ignoring_case(word, keyword.name)) return &keyword;
    return nullptr;
  }

  std::optional<std::string_view> take_value() {
    if (rest_.empty() || find_keyword(rest_.front())) return std::nullopt;
    const std::string_view value = rest_.front();
    rest_ = rest_.subspan(1);
    return value;
  }

  template <class T, class Parse>
  void read_number(std::optional<T>& field, Parse parse_number) {
    const std::optional<std::string_view> text = take_value();
    const Result<T> number = text ? parse_number(*text) : fail("a number is missing");
    if (number)
      field = *number;
    else
      go_.faults.push_back({fmt::format("go {}: {}", name_, number.error().message)});
  }

  static void read(bool& flag) { flag = true; }
  void read(std::optional<std::int64_t>& count) {
    read_number(count, [](auto text) { return parse_integer(text, 0, std::numeric_limits<std::int64_t>::max()); });
  }
  /// Some hosts let a clock run below zero.
  void read(std::optional<double>& time) {
    constexpr double kAny = 1e20;
    read_number(time, [](auto text) { return parse_decimal(text, -kAny, kAny); });
    if (time) time = std::clamp(*time, 0.0, kLongestTime);
  }
  void read(std::optional<Words>& moves) {
    while (const auto move = take_value()) {
      if (!moves) moves.emplace();
      moves->emplace_back(*move);
    }
  }

  Go go_;
  Arguments rest_;
  std::string_view name_;
  const Keyword keywords_[19] = {{"ponder", &go_.ponder},
                                 {"draw", &go_.draw_offered},
                                 {"infinite", &go_.infinite},
                                 {"depth", &go_.depth},
                                 {"nodes", &go_.nodes},
                                 {"mate", &go_.mate},
                                 {"perft", &go_.perft},
                                 {"movestogo", &go_.moves_to_go},
                                 {"oppmovestogo", &go_.opponent_moves_to_go},
                                 {"movetime", &go_.move_time},
                                 {"wtime", &go_.white.time},
                                 {"winc", &go_.white.increment},
                                 {"btime", &go_.black.time},
                                 {"binc", &go_.black.increment},
                                 {"time", &go_.own.time},
                                 {"increment", &go_.own.increment},
                                 {"opptime", &go_.opponent.time},
                                 {"oppincrement", &go_.opponent.increment},
                                 {"searchmoves", &go_.search_moves}};
};

std::optional<Command> parse_from_first_word(Arguments words) {
  const std::string verb = to_lower(words.front());
  const Arguments rest = words.subspan(1);
  if (verb == "ucci") return Handshake{Protocol::Ucci};
  if (verb == "uci") return Handshake{Protocol::Uci};
  if (verb == "isready") return IsReady{};
  if (verb == "ucinewgame") return NewGame{};
  if (verb == "setoption") return parse_set_option(rest);
  if (verb == "debug") return SetOption{"debug", rest.empty() ? "on" : std::string(rest.front())};
  if (verb == "position") return position_from_words(rest);
  if (verb == "fen" || verb == "startpos") return position_from_words(words);
  if (verb == "probe") return Probe{position_from_words(rest)};
  if (verb == "banmoves") return BanMoves{Words(rest.begin(), rest.end())};
  if (verb == "go") return GoParser().parse(rest);
  if (verb == "ponderhit") return PonderHit{find_word(rest, "draw") < rest.size()};
  if (verb == "register") return Register{!rest.empty() && equal_ignoring_case(rest.front(), "later")};
  if (verb == "stop") return Stop{};
  if (verb == "quit") return Quit{};
  if (verb == "d" && rest.empty()) return ShowBoard{};
  if (verb == "eval" && rest.empty()) return ShowEvaluation{};
  if (verb == "flip" && rest.empty()) return Flip{};
  if (verb == "bench") return parse_bench(rest);
  return std::nullopt;
}

}  // namespace

bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with(';') || line.starts_with("//");
}

SetPosition parse_set_position(std::string_view text) { return position_from_words(split_words(text)); }

Bench parse_bench(Arguments words) {
  constexpr std::string_view kUnits[] = {"depth", "nodes", "movetime", "perft", "eval"};
  Bench bench;
  if (!words.empty()) bench.hash = words[0];
  if (words.size() > 1) bench.threads = words[1];
  if (words.size() > 2) {
    const Result<std::int64_t> limit = parse_integer(words[2], 1, std::int64_t(kLongestTime));
    if (!limit) return {.fault = Error{tr("the limit {}", limit.error().message)}};
    bench.limit = *limit;
  }
  if (words.size() <= 3) return bench;
  // A file's name may have spaces.
  const Result<Bench::Unit> unit = parse_choice<Bench::Unit>(words.back(), kUnits, translate("a kind of limit"));
  const bool has_unit = unit && words.size() > 4;
  if (has_unit) bench.unit = *unit;
  bench.positions = without_quotes(join(words.subspan(3, words.size() - (has_unit ? 4 : 3)), " "));
  return bench;
}

Command parse_command(std::string_view line) {
  const std::vector<std::string_view> words = split_words(without_byte_order_mark(line));
  if (!words.empty() && is_comment(words.front())) return Unknown{};
  for (std::size_t first = 0; first < words.size(); ++first)
    if (std::optional<Command> command = parse_from_first_word(Arguments(words).subspan(first)))
      return *std::move(command);
  return Unknown{as_written(words)};
}

}  // namespace chuhe::protocol
