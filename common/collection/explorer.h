#pragma once

#include <array>
#include <vector>

#include "common/book/book.h"
#include "common/collection/score.h"
#include "common/notation/move_text.h"
#include "common/record/ecco/ecco.h"
#include "common/rules/history.h"

// The opening explorer: the moves that games played in a position, or that a book has, and the replies to them.
namespace chuhe::collection {

/// What a source knows of a move.
template <Game G>
struct PlayedMove {
  typename G::Move move;
  Score score;                ///< for the side that plays it; empty in a book
  std::int64_t mirrored = 0;  ///< how many of the games had the mirror image of the position
  int weight = 0;             ///< in a book
  /// The numbers of the last win, draw, loss and game without a result, or 0 for each that there is not.
  std::array<std::int64_t, 4> examples{};

  bool operator==(const PlayedMove&) const = default;
};

template <Game G>
using PlayedMoves = std::vector<PlayedMove<G>>;

/// Counts a game that played `move`. If it had the mirror image of the position, `move` is already turned to fit.
template <Game G>
void count_game(PlayedMoves<G>& moves, typename G::Move move, Color mover, bool is_mirrored, Outcome result,
                std::int64_t number) {
  auto played = std::ranges::find(moves, move, &PlayedMove<G>::move);
  if (played == moves.end()) played = moves.insert(played, {move});
  played->score.add(result, mover);
  played->mirrored += is_mirrored ? 1 : 0;
  played->examples[result == Outcome::Ongoing ? 3
                   : result == Outcome::Draw  ? 1
                   : result == win_for(mover) ? 0
                                              : 2] = number;
}

/// Games or a book, as the explorer sees them.
template <Game G>
class MoveSource {
 public:
  virtual ~MoveSource() = default;

  /// The moves of each position. It takes many at once, since some sources go through all their games for an answer.
  virtual Result<std::vector<PlayedMoves<G>>> moves_in(std::span<const Position<G>> positions) = 0;
  /// The main line of one of `PlayedMove::examples`. Empty if it is not known, or has no usual start.
  virtual std::vector<typename G::Move> example_line(std::int64_t /*number*/) { return {}; }
};

/// The moves of an opening book, with their weights.
template <Game G>
class BookMoves final : public MoveSource<G> {
 public:
  explicit BookMoves(book::Book<G> book) : book_(std::move(book)) {}

  Result<std::vector<PlayedMoves<G>>> moves_in(std::span<const Position<G>> positions) override;

 private:
  book::Book<G> book_;
};

/// How much of the tree to give.
struct ExploreOptions {
  int levels = 1;
  std::int64_t min_games = 0;
  std::size_t most_moves = SIZE_MAX;  ///< of each position
  Notation notation = Notation::Chinese;
};

/// The most moves of one tree.
inline constexpr std::size_t kMostExploredMoves = 200'000;

/// A move in the explorer's tree.
template <Game G>
struct ExploredMove : PlayedMove<G> {
  int level = 1;
  Color mover = Color::White;
  int move_number = 1;
  std::string text;                      ///< in the notation that was asked for
  double share = 0;                      ///< in percent, of the position's games or of its weights
  const EccoOpening* opening = nullptr;  ///< after the move; none in chess, or if it cannot be told
  bool transposes = false;               ///< the replies stand under another move, which gives the same position
};

/// The moves in the current position of `game`, most played first, each followed by the tree of its replies.
/// Openings are named from the game's moves, or if it has no usual start, from those of an example.
template <Game G>
Result<std::vector<ExploredMove<G>>> explore(MoveSource<G>& source, const History<G>& game,
                                             const ExploreOptions& options = {});

template <Game G>
std::vector<typename G::Move> moves_of(const History<G>& game) {
  std::vector<typename G::Move> moves;
  for (const Position<G>& pos : game.since(1)) moves.push_back(pos.last_move());
  return moves;
}

/// The game's moves, if it has the usual start.
template <Game G>
std::optional<std::vector<typename G::Move>> line_from_start(const History<G>& game) {
  return game.at(0).key() == Position<G>::start().key() ? std::optional(moves_of(game)) : std::nullopt;
}

/// Such as "C45 中炮过河车互进七兵对屏风马平炮兑车". Empty for none.
inline std::string code_and_name(const EccoOpening* opening) {
  return opening ? fmt::format("{} {}", opening->code, full_name(*opening)) : "";
}

}  // namespace chuhe::collection
