#include "league/fastchess/flags.h"

#include <charconv>
#include <filesystem>
#include <map>
#include <random>

#include "common/cli/nearest.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "league/event/openings.h"
#include "league/fastchess/engine_keys.h"

namespace chuhe::league::fastchess {
namespace {

using Words = std::vector<std::string>;

/// What follows a flag.
enum class Takes : std::uint8_t { Nothing, OneValue, AnyWords };

/// A flag that is translated.
struct Flag {
  std::string_view name;
  Takes takes;
  std::string_view keys;  ///< if not empty, its words are `KEY=VALUE` with these keys
};

constexpr Flag kFlags[] = {
    {"-engine", Takes::AnyWords},
    {"-each", Takes::AnyWords},
    {"-rounds", Takes::OneValue},
    {"-games", Takes::OneValue},
    {"-repeat", Takes::AnyWords},
    {"-noswap", Takes::Nothing},
    {"-reverse", Takes::Nothing},
    {"-tournament", Takes::OneValue},
    {"-seeds", Takes::OneValue},
    {"-variant", Takes::OneValue},
    {"-concurrency", Takes::OneValue},
    {"-wait", Takes::OneValue},
    {"-recover", Takes::Nothing},
    {"-openings", Takes::AnyWords, "file format order plies start policy"},
    {"-srand", Takes::OneValue},
    {"-sprt", Takes::AnyWords, "elo0 elo1 alpha beta model"},
    {"-resign", Takes::AnyWords, "movecount score twosided"},
    {"-draw", Takes::AnyWords, "movenumber movecount score"},
    {"-maxmoves", Takes::OneValue},
    {"-event", Takes::AnyWords},
    {"-site", Takes::AnyWords},
    {"-pgnout", Takes::AnyWords,
     "file append notation min match_line nodes seldepth nps hashfull tbhits timeleft latency pv"},
    {"-epdout", Takes::AnyWords, "file append"},
    {"-log", Takes::AnyWords, "file level append compress realtime engine"},
    {"-output", Takes::AnyWords, "format"},
    {"-report", Takes::AnyWords, "penta"},
    {"-ratinginterval", Takes::OneValue},
    {"-scoreinterval", Takes::OneValue},
    {"-tb", Takes::OneValue},
    // These only qualify `-tb`.
    {"-tbpieces", Takes::OneValue},
    {"-tbignore50", Takes::Nothing},
    {"-tbadjudicate", Takes::OneValue},
    // The league always does what these ask for.
    {"-testEnv", Takes::Nothing},
    {"-force-concurrency", Takes::Nothing},
    {"-autosaveinterval", Takes::OneValue},
};

/// A flag that the league has nothing for.
struct UnsupportedFlag {
  std::string_view name;
  bool is_refused;  ///< otherwise it cannot change a result, and gets a note
  std::string_view reason;
};

constexpr std::string_view kFixedTimes = msg("the times for an engine's start and its answers to `isready` are fixed");
constexpr std::string_view kNoSuchOutput = msg("the league has no such output");
constexpr std::string_view kNoPvChecks = msg("the league does not check principal variations");

constexpr UnsupportedFlag kUnsupportedFlags[] = {
    {"-config", true, msg("an event is kept in a database, which `league resume` continues")},
    {"-quick", true, msg("give -engine, -each and -openings")},
    {"-debug", true, msg("-log file=FILE records the dialogue with the engines")},
    {"-engines", true, msg("engines.json is not read; give cmd= and the other keys")},
    {"-bookmode", true, msg("the league keeps no book for an engine; give -openings, or the engine's own option")},
    {"-use-affinity", true, msg("the league binds no engine to a processor; taskset can bind the whole run")},
    {"-strict", true, kNoPvChecks},
    {"-check-mate-pvs", false, kNoPvChecks},
    {"-startup-ms", false, kFixedTimes},
    {"-ucinewgame-ms", false, kFixedTimes},
    {"-ping-ms", false, kFixedTimes},
    {"-show-latency", false, kNoSuchOutput},
    {"-crc32", false, kNoSuchOutput},
    {"-outcomeinterval", false, kNoSuchOutput},
    {"-resultformat", false, kNoSuchOutput},
};

constexpr std::string_view kCommentFigures[] = {"nodes",  "seldepth", "nps",     "hashfull",
                                                "tbhits", "timeleft", "latency", "pv"};

/// cutechess-cli writes `-pgnout FILE min fi`. Only finished games are ever written.
void add_keys_to_bare_words(std::string_view flag, Words& words) {
  if ((flag != "-pgnout" && flag != "-epdout") || words.empty() || !client::key_of(words[0]).empty()) return;
  words[0].insert(0, "file=");
  std::erase(words, "fi");
  std::ranges::replace(words, std::string("min"), "min=true");
}

Result<> check_words(const Flag& flag, const Words& words) {
  if (flag.takes == Takes::Nothing && !words.empty())
    return fail("it takes no value, but {} follows it", in_quotes(words[0]));
  if (flag.takes == Takes::OneValue && words.size() != 1) return fail("it takes one value, not {}", words.size());
  const std::vector<std::string_view> keys = split_words(flag.keys);
  for (const std::string& word : words)
    if (!keys.empty() && std::ranges::count(keys, client::key_of(word)) == 0)
      return fail("{} is not KEY=VALUE with one of the keys {}", in_quotes(word), join(keys, ", "));
  return {};
}

/// The book is read again for its openings, which a pipe does not allow.
Result<GameKind> game_of_book(const std::string& path) {
  if (std::error_code ignored; path == "-" || std::filesystem::is_other(path, ignored))
    return fail("{} can be read only once, so it cannot tell the game; give -variant xiangqi or chess",
                in_quotes(path));
  return game_of_openings(path);
}

/// Collects the flags, and then translates them. Only the first fault is kept.
class FlagTranslator {
 public:
  Result<Translation> run(std::span<const std::string> words) && {
    for (auto next = words.begin(); next != words.end();) {
      const auto end = std::find_if(next + 1, words.end(),
                                    [](const std::string& word) { return is_flag(word) || word.starts_with("--"); });
      collect(*next, {next + 1, end});
      next = end;
    }
    if (fault_) return fail(*fault_);
    const GameKind game = choose_game();
    translate_engines(game);
    translate_schedule();
    translate_openings();
    translate_rules(game);
    translate_reports();
    translate_files();
    if (fault_) return fail(*fault_);
    return std::move(result_);
  }

 private:
  void collect(const std::string& name, Words words) {
    if (name.starts_with("--")) {
      if (name == "--game" || name.starts_with("--game=")) refuse(tr("give -variant in place of --game"));
      native_.insert(name.substr(0, name.find('=')));
      result_.words.push_back(name);
      std::ranges::move(words, std::back_inserter(result_.words));
    } else if (const Flag* const flag = std::ranges::find(kFlags, name, &Flag::name); flag != std::end(kFlags)) {
      add_keys_to_bare_words(name, words);
      check(name, check_words(*flag, words));
      std::ranges::move(words, std::back_inserter(name == "-engine" ? engines_.emplace_back() : given_[name]));
    } else {
      reject(name);
    }
  }

  void reject(const std::string& name) {
    const auto* const flag = std::ranges::find(kUnsupportedFlags, name, &UnsupportedFlag::name);
    if (flag == std::end(kUnsupportedFlags)) {
      std::vector<std::string_view> names;
      std::ranges::transform(kFlags, std::back_inserter(names), &Flag::name);
      std::ranges::transform(kUnsupportedFlags, std::back_inserter(names), &UnsupportedFlag::name);
      refuse(cli::unknown_option(name, names));
    } else if (flag->is_refused) {
      refuse_for(name, translate(flag->reason));
    } else {
      ignore_for(name, translate(flag->reason));
    }
  }

  void refuse(std::string message) {
    if (!fault_) fault_ = Error{std::move(message)};
  }
  void refuse_for(std::string_view what, std::string_view reason) {
    refuse(tr("{} is not supported: {}", printable(what), reason));
  }
  void ignore_for(std::string_view what, std::string_view reason) {
    result_.notes.push_back(tr("note: {} is ignored: {}", what, reason));
  }

  template <class T>
  void check(std::string_view place, const Result<T>& result) {
    if (!result) refuse(fmt::format("{}: {}", place, result.error().message));
  }

  bool has(std::string_view flag) const { return given_.contains(flag); }

  std::span<const std::string> words_after(std::string_view flag) const {
    const auto found = given_.find(flag);
    return found == given_.end() ? std::span<const std::string>() : found->second;
  }

  /// The last value of a flag, or of one of its keys.
  std::optional<std::string> value(std::string_view flag, std::string_view key = "") const {
    std::optional<std::string> last;
    for (const std::string& word : words_after(flag))
      if (key.empty() || client::key_of(word) == key) last = word.substr(key.empty() ? 0 : key.size() + 1);
    return last;
  }

  template <class T, class Parse>
  T parsed(std::string_view flag, std::string_view key, T usual, Parse parse) {
    const std::optional<std::string> text = value(flag, key);
    if (!text) return usual;
    const auto result = parse(*text);
    check(trim(fmt::format("{} {}", flag, key)), result);
    return result.value_or(usual);
  }

  std::int64_t number(std::string_view flag, std::string_view key, std::int64_t usual, std::int64_t low,
                      std::int64_t high) {
    return parsed(flag, key, usual, [&](const std::string& text) { return parse_integer(text, low, high); });
  }

  bool is_on(std::string_view flag, std::string_view key, bool usual = false) {
    return parsed(flag, key, usual, client::parse_switch);
  }

  /// One of `names`, of which the first is the default.
  std::string_view choice(std::string_view flag, std::string_view key, std::initializer_list<std::string_view> names) {
    return names.begin()[parsed(
        flag, key, 0, [&](const std::string& text) { return parse_choice<int>(text, names, tr("supported")); })];
  }

  /// Adds an option of the league, unless the user has given that very option.
  void emit(std::string_view option, const auto& text) {
    if (!native_.contains(option)) result_.words.push_back(fmt::format("{}={}", option, text));
  }

  GameKind choose_game() {
    const std::string_view variant = choice("-variant", "", {"standard", "xiangqi", "chess"});
    Result<GameKind> game = variant == "xiangqi" || !has("-variant") ? GameKind::Xiangqi : GameKind::Chess;
    if (const std::optional<std::string> book = value("-openings", "file"); book && variant == "standard")
      game = game_of_book(*book);
    check("-openings", game);
    emit("--game", to_string(game.value_or(GameKind::Xiangqi)));
    return game.value_or(GameKind::Xiangqi);
  }

  void translate_engines(GameKind game) {
    if (engines_.size() < 2) refuse(tr("give -engine for each of at least two engines"));
    Words names;
    for (Words& engine : engines_) {
      std::ranges::copy(words_after("-each"), std::back_inserter(engine));
      const std::string place = tr("engine {}", names.size() + 1);
      const Result<Words> keys = translate_engine(engine, game, names);
      check(place, keys);
      result_.words.emplace_back("--engine");
      if (keys) std::ranges::copy(*keys, std::back_inserter(result_.words));
    }
    // Both runners drop the fraction of a millisecond.
    emit("--margin", 1);
  }

  void translate_schedule() {
    const bool is_gauntlet = choice("-tournament", "", {"roundrobin", "round-robin", "gauntlet"}) == "gauntlet";
    if (engines_.size() > 2) result_.format = is_gauntlet ? Format::Gauntlet : Format::RoundRobin;
    if (number("-seeds", "", 1, 0, kMostPlayers) > 1)
      refuse_for("-seeds", tr("a gauntlet has one engine against the others"));

    const std::int64_t repeats = number("-repeat", "", 2, 1, 2);
    const std::int64_t games = number("-games", "", repeats, 1, kMostGames);
    const std::int64_t rounds = number("-rounds", "",
                                       has("-sprt") && games <= 2 ? 0
                                       : games <= 2               ? 2
                                                                  : 1,
                                       has("-sprt") ? 0 : 1, kMostGames);
    if (rounds > 0) emit("--games", games * rounds);
    if (has("-repeat") ? repeats == 1 : games != 2) emit("--repeat", "off");
    if (has("-noswap")) emit("--swap", "off");
    if (has("-reverse")) emit("--reverse", "on");

    const std::int64_t boards = number("-concurrency", "", 1, -kMostConcurrency, kMostConcurrency);
    emit("--concurrency", boards > 0 ? boards : std::max<std::int64_t>(usable_processors() + boards, 1));
    result_.output.wait = milliseconds(number("-wait", "", 0, 0, 86'400'000));
    result_.output.recovers = has("-recover");
  }

  void translate_openings() {
    emit("--seed", parsed("-srand", "", std::uint64_t(std::random_device()()),
                          [](const std::string& text) -> Result<std::uint64_t> {
                            std::uint64_t seed = 0;
                            const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
                            if (error != std::errc() || end != text.data() + text.size())
                              return fail("{} is not a number of 64 bits", in_quotes(text));
                            return seed & INT64_MAX;
                          }));
    if (!has("-openings")) return;
    // The format is not needed: a file is known by its content.
    result_.output.book = value("-openings", "file").value_or("");
    if (result_.output.book.empty()) refuse(tr("{} needs file=FILE", "-openings"));
    emit("--openings", result_.output.book);
    emit("--order", choice("-openings", "order", {"sequential", "random"}) == "random" ? "random" : "file");
    emit("--opening-start", number("-openings", "start", 1, 1, INT64_MAX));
    if (const std::int64_t plies = number("-openings", "plies", -1, -1, INT32_MAX); plies >= 0)
      emit("--opening-plies", std::min<std::int64_t>(plies, 10'000));
    choice("-openings", "policy", {"round", "default"});
  }

  void translate_rules(GameKind game) {
    if (has("-sprt")) {
      std::string test = "model=normalized";
      for (const std::string& word : words_after("-sprt")) test += ' ' + word;
      emit("--sprt", test);
    }
    if (has("-resign"))
      emit("--resign", fmt::format("score={} moves={} twosided={}", number("-resign", "score", 0, 0, 100'000),
                                   number("-resign", "movecount", 1, 1, 1000), is_on("-resign", "twosided")));
    if (const std::int64_t moves = number("-draw", "movecount", 1, 0, 1000); has("-draw") && moves > 0)
      emit("--draw", fmt::format("score={} moves={} after={}", number("-draw", "score", 0, 0, 100'000), moves,
                                 number("-draw", "movenumber", 0, 0, 10'000)));
    if (const std::int64_t moves = number("-maxmoves", "", 0, 0, 500'000); moves > 0) emit("--max-plies", 2 * moves);
    if (has("-tb") && game == GameKind::Chess) refuse_for("-tb", tr("the league does not adjudicate by tablebases"));
    if (has("-tb") && game != GameKind::Chess) ignore_for("-tb", tr("Syzygy's tables are for chess"));
  }

  void translate_reports() {
    OutputOptions& output = result_.output;
    output.as_cutechess = choice("-output", "format", {"fastchess", "cutechess"}) == "cutechess";
    output.rating_interval = number("-ratinginterval", "", output.rating_interval, 0, INT32_MAX);
    output.score_interval = number("-scoreinterval", "", output.score_interval, 0, INT32_MAX);
    if (!is_on("-report", "penta", true))
      refuse_for("-report penta=false", tr("all error bars and tests here come from pairs of games"));
    for (const std::string_view flag : {"-event", "-site"}) {
      const std::span<const std::string> words = words_after(flag);
      if (has(flag))
        emit(fmt::format("-{}", flag), join(std::vector<std::string_view>(words.begin(), words.end()), " "));
    }
    if (!native_.contains("--verbose")) result_.words.emplace_back("--quiet");
  }

  GameFileName game_file(std::string_view flag) {
    GameFileName name{value(flag, "file").value_or(""), is_on(flag, "append", true)};
    if (has(flag) && name.path.empty()) refuse(tr("{} needs file=FILE", flag));
    return name;
  }

  void translate_files() {
    OutputOptions& output = result_.output;
    output.pgn = game_file("-pgnout");
    output.epd = game_file("-epdout");
    output.is_minimal = is_on("-pgnout", "min");
    output.notation =
        parsed("-pgnout", "notation", output.notation, [](const std::string& text) -> Result<std::optional<Notation>> {
          return parse_notation(text == "uci" ? "iccs" : text);
        });
    for (const std::string_view figure : kCommentFigures)
      if (is_on("-pgnout", figure)) output.figures.emplace(figure);
    for (const std::string& word : words_after("-pgnout"))
      if (client::key_of(word) == "match_line") output.line_patterns.push_back(word.substr(word.find('=') + 1));
    // OpenBench runs several at once, and clears its folder of PGN files but no other.
    if (has("-testEnv") && has("-pgnout")) result_.database_stem = output.pgn.path;

    const GameFileName log = game_file("-log");
    if (has("-log")) emit("--log", log.path);
    if (!log.appends || is_on("-log", "compress"))
      ignore_for(log.appends ? "compress=true" : "append=false", tr("the log is plain text, and is appended to"));
  }

  std::map<std::string, Words, std::less<>> given_;
  std::vector<Words> engines_;
  std::set<std::string, std::less<>> native_;  // the options with two dashes
  Translation result_;
  std::optional<Error> fault_;
};

}  // namespace

bool is_flag(std::string_view word) {
  return word.size() > 1 && word[0] == '-' && to_lower(word[1]) != to_upper(word[1]);
}

Result<Translation> translate_flags(std::span<const std::string> words) { return FlagTranslator().run(words); }

}  // namespace chuhe::league::fastchess
