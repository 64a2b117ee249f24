#include "engine/frontend/genfens.h"

#include <set>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "engine/frontend/core/engine_slot.h"

namespace chuhe::engine {
namespace {

constexpr std::size_t kMaxGenfensBookBytes = 512 << 20;
constexpr int kMaxRejectionsInARow = 2000;

Result<> set_genfens_word(GenfensPlan& plan, std::string_view name, std::string_view value) {
  const auto set = [&](std::int64_t& field, std::int64_t low, std::int64_t high) {
    return parse_integer(value, low, high).map([&](std::int64_t number) { field = number; });
  };
  if (name == "genfens") return set(plan.count, 0, 10'000'000);
  if (name == "seed") return set(plan.seed, 0, INT64_MAX);
  if (name == "plies") return set(plan.plies, 0, 200);
  if (name == "nodes") return set(plan.nodes, 1, 100'000'000);
  if (name == "maxscore") return set(plan.max_score, 0, 10'000);
  if (name == "game") return parse_game_kind(value).map([&](GameKind kind) { plan.kind = kind; });
  if (name != "book") return fail("it is not one of {}", "seed, book, plies, nodes, maxscore, game");
  plan.book = value == "None" ? "" : value;
  return {};
}

/// The positions that the random moves start from. A book may have millions of lines, so only those drawn are parsed.
class StartPositions {
 public:
  /// `text` must outlive it.
  StartPositions(const GenfensPlan& plan, std::string_view text)
      : path_(plan.book), kind_(plan.kind), lines_(text_lines(text)) {
    for (std::size_t index = 0; index < lines_.size(); ++index)
      if (const std::string_view line = trim(lines_[index]); !line.empty() && !protocol::is_comment(line))
        used_.push_back(index);
    // As in the match that follows, the book decides the game.
    const GameKind other = kind_ == GameKind::Chess ? GameKind::Xiangqi : GameKind::Chess;
    if (!used_.empty() && !read(used_.front(), kind_) && read(used_.front(), other)) kind_ = other;
  }

  GameKind kind() const { return kind_; }

  Result<AnyGame> draw(Random& random) const {
    if (path_.empty()) return AnyGame(kind_);
    if (used_.empty()) return fail("{}: there is no position in it", printable(path_));
    return read(used_[random.below(used_.size())], kind_);
  }

 private:
  Result<AnyGame> read(std::size_t index, GameKind kind) const {
    std::vector<Error> ignored;  // warnings, such as about EPD's operations
    Result<AnyGame> game =
        AnyGame::from_command(kind, protocol::parse_set_position(trim(lines_[index])), std::nullopt, ignored);
    if (!game) return fail("{}:{}: {}", printable(path_), index + 1, game.error().message);
    return game;
  }

  std::string path_;
  GameKind kind_;
  std::vector<std::string_view> lines_;
  std::vector<std::size_t> used_;  // the lines that have a position
};

/// Plays the random moves. False if the game has ended, or is too one-sided.
bool make_opening(AnyGame& game, const GenfensPlan& plan, EngineSlot& engine, Random& random) {
  for (int left = int(plan.plies) + random.between(0, 1); left > 0 && !engine->judge(game).over(); --left) {
    const AnyMoves moves = game.legal_moves();
    game.push(moves[random.below(moves.size())]);
  }
  if (engine->judge(game).over()) return false;
  AnyObserver silent;
  engine->start(game, {.nodes = plan.nodes}, std::nullopt, false, silent);
  return std::abs(engine->finish().score) <= plan.max_score;
}

}  // namespace

Result<GenfensPlan> parse_genfens(std::span<const std::string_view> arguments, GameKind kind) {
  // OpenBench gives all words as one argument. In a separate argument, a book's name may have spaces.
  std::vector<std::string_view> words = split_words(arguments.front());
  words.insert(words.end(), arguments.begin() + 1, arguments.end());
  if (words.back() == "quit") words.pop_back();
  if (words.size() % 2 == 1) return fail("{} needs a value", in_quotes(words.back()));
  GenfensPlan plan{kind};
  for (std::size_t i = 0; i < words.size(); i += 2)
    if (const Result<> set = set_genfens_word(plan, words[i], words[i + 1]); !set)
      return fail("{}: {}", printable(words[i]), set.error().message);
  return plan;
}

Result<> genfens(std::span<const std::string_view> arguments, GameKind kind, const Output& output) {
  const Result<GenfensPlan> plan = parse_genfens(arguments, kind);
  if (!plan) return fail(plan.error());
  const Result<std::string> text = plan->book.empty() ? std::string() : read_file(plan->book, kMaxGenfensBookBytes);
  if (!text) return fail(text.error());
  const StartPositions starts(*plan, without_byte_order_mark(*text));

  Inbox inbox;
  EngineSlot engine(inbox, starts.kind());
  Random random(plan->seed);
  std::set<std::string> made;
  for (int rejections = 0; std::ssize(made) < plan->count;) {
    Result<AnyGame> game = starts.draw(random);
    if (!game) return fail(game.error());
    if (make_opening(*game, *plan, engine, random) && made.insert(game->fen()).second) {
      output(fmt::format("info string genfens {}\n", game->fen()));
      rejections = 0;
    } else if (++rejections == kMaxRejectionsInARow) {
      return fail("only {} different openings were found; raise plies or maxscore", made.size());
    }
  }
  return {};
}

}  // namespace chuhe::engine
