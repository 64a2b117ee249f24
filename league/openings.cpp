#include "league/openings.h"

#include <set>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"
#include "common/record/pgn_syntax.h"
#include "common/record/typed_moves.h"
#include "common/rules/judge.h"

namespace chuhe::league {
namespace {

/// Builds one opening, move by move.
template <Game G>
class OpeningBuilder {
 public:
  OpeningBuilder(const Position<G>& start, const Settings& settings, std::optional<int> plies)
      : history_(start), rules_(rules_of<G>(settings)), plies_(plies), verdict_(judge(history_, rules_)) {
    if (start.setup() != Position<G>::start().setup()) opening_.fen = to_fen(start);
  }

  const Position<G>& position() const { return history_.current(); }
  bool wants_more() const { return !verdict_.over() && history_.plies() != plies_; }

  void play(typename G::Move move) {
    opening_.moves.append(opening_.moves.empty() ? "" : " ").append(move.name());
    history_.push(move);
    verdict_ = judge(history_, rules_);
  }

  Result<Opening> finish() const {
    if (!verdict_.over()) return opening_;
    return fail("the game is over after {} plies: {}{}", history_.plies(), describe(verdict_),
                history_.plies() > 0 ? "; --opening-plies cuts openings short" : "");
  }

 private:
  History<G> history_;
  typename G::Rules rules_;
  std::optional<int> plies_;
  Verdict<G> verdict_;
  Opening opening_;
};

template <Game G>
Result<Opening> parse_line(std::string_view line, const Settings& settings, std::optional<int> plies) {
  for (const std::string_view keyword : {"position ", "startpos", "fen "})
    if (line.starts_with(keyword)) line = trim(line.substr(keyword.size()));
  Result<Position<G>> start = Position<G>::start();
  if (std::ranges::count(line.substr(0, line.find(' ')), '/') > 1) {
    const auto [fen, rest] = split_off_fen(line);
    start = parse_position<G>(fen);
    if (!start) return fail(start.error());
    // What follows is moves, or else EPD's operations.
    const std::string_view word = rest.substr(0, rest.find(' '));
    const bool may_be_opcode =
        rest.find(';') != std::string_view::npos || word == "bm" || word == "am" || word == "dm" || word == "id";
    line = may_be_opcode && word != "moves" && move_number_length(word) == 0 && !read_move(*start, word) ? "" : rest;
  }
  OpeningBuilder<G> builder(*start, settings, plies);
  for (const std::string& word : typed_move_words(line.substr(0, line.find(';')))) {
    if (word == "moves" || parse_outcome(word) || !builder.wants_more()) continue;
    const auto move = read_move(builder.position(), word);
    if (!move) return fail(move.error());
    builder.play(*move);
  }
  return builder.finish();
}

template <Game G>
Result<Opening> opening_of(const AnyRecord& any, const Settings& settings, std::optional<int> plies) {
  const auto* const record = std::get_if<Record<G>>(&any);
  if (record == nullptr) return fail("it is not a game of {}; --game chooses", G::kName);
  return Position<G>::from_setup(record->start).and_then([&](const Position<G>& start) {
    OpeningBuilder<G> builder(start, settings, plies);
    for (const auto move : record->tree.main_line())
      if (builder.wants_more()) builder.play(move);
    return builder.finish();
  });
}

template <Game G>
Result<std::vector<Opening>> parse_records(std::string_view bytes, const std::string& path, const Settings& settings,
                                           std::optional<int> plies) {
  std::vector<Opening> openings;
  std::optional<Error> error;
  ByteSource source{std::string(bytes)};
  const auto read = read_records(source, path, {.game = settings.game}, [&](RecordEntry&& entry) {
    for (const Fault& fault : entry.faults)
      if (fault.severity == Severity::Error && !error) error = {chuhe::describe(path, entry.index, fault)};
    if (error || !entry.record) return !error;
    const Result<Opening> opening = opening_of<G>(*entry.record, settings, plies);
    if (opening)
      openings.push_back(*opening);
    else
      error = {chuhe::describe(path, entry.index, {Severity::Error, entry.place, opening.error().message})};
    return !error;
  });
  if (error) return fail(*error);
  if (!read) return fail("{}: {}", printable(path), read.error().message);
  return openings;
}

template <Game G>
Result<std::vector<Opening>> parse_lines(std::string_view text, const std::string& path, const Settings& settings,
                                         std::optional<int> plies) {
  std::vector<Opening> openings;
  std::size_t number = 0;
  for (std::string_view line : split(text, '\n')) {
    ++number;
    line = trim(line.substr(0, line.find('#')));
    if (line.empty() || line.starts_with(';') || line.starts_with("//")) continue;
    Result<Opening> opening = parse_line<G>(line, settings, plies);
    if (!opening) return fail("{}:{}: {}", printable(path), number, opening.error().message);
    openings.push_back(std::move(*opening));
  }
  return openings;
}

bool holds_records(std::string_view path, std::string_view text) {
  const std::string name = to_lower(path);
  return name.ends_with(".pgn") || name.ends_with(".wxf") || trim(text).starts_with('[') ||
         trim(text).starts_with('<') || text.find("\n[") != std::string_view::npos ||
         text.find('\0') != std::string_view::npos;
}

}  // namespace

Result<std::vector<Opening>> read_openings(const std::string& path, const Settings& settings,
                                           std::optional<int> plies) {
  const Result<std::string> bytes = read_bytes(path);
  if (!bytes) return fail(bytes.error());
  const std::string text = as_text(*bytes);
  auto openings = with_variant(settings, [&]<Game G>() {
    return holds_records(path, text) ? parse_records<client::PlainGame<G>>(*bytes, path, settings, plies)
                                     : parse_lines<G>(text, path, settings, plies);
  });
  if (openings && openings->empty()) return fail("{}: it holds no opening", printable(path));
  // Openings that become equal when they are cut would give the same games.
  std::set<std::pair<std::string, std::string>> seen;
  if (openings && plies)
    std::erase_if(*openings, [&](const Opening& opening) { return !seen.emplace(opening.fen, opening.moves).second; });
  return openings;
}

void shuffle(std::vector<Opening>& openings, std::uint64_t seed) {
  Random random(seed);
  for (std::size_t i = 0; i + 1 < openings.size(); ++i)
    std::swap(openings[i], openings[i + random.below(openings.size() - i)]);
}

template <Game G>
Result<History<G>> history_of(const Opening& opening) {
  const Result<Position<G>> start = opening.fen.empty() ? Position<G>::start() : parse_position<G>(opening.fen);
  return start.and_then([&](const Position<G>& pos) { return play_moves(pos, split_words(opening.moves)); });
}

template Result<History<Xiangqi>> history_of(const Opening&);
template Result<History<Chess>> history_of(const Opening&);
template Result<History<Promotion>> history_of(const Opening&);

}  // namespace chuhe::league
