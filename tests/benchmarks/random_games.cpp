// Prints seeded games for scripts/benchmark: a few likely plies, and then random ones. Nearly all their positions are
// different, which is the worst case for a book maker and for an index.

#include <cstdio>

#include "common/book/choice.h"
#include "common/core/strings.h"
#include "common/core/utf8.h"
#include "common/notation/move_text.h"
#include "common/rules/games.h"
#include "engine/nets/default_book.h"

namespace chuhe {
namespace {

constexpr int kPlayers = 50'000;
constexpr int kEvents = 20'000;

/// Three Chinese characters. Low numbers are the likelier ones, as a few players have most games.
std::string random_name(Random& random, int count) {
  Random letters(random.below(random.below(count) + 1));
  std::string name;
  for (int i = 0; i < 3; ++i) append_utf8(name, char32_t(0x4E00 + letters.below(2000)));
  return name;
}

/// Draws up to four times, until the move is a capture.
template <Game G>
typename G::Move random_move(Random& random, const Position<G>& pos) {
  const MoveList<G> legal = pos.legal_moves();
  typename G::Move move;
  for (int i = 0; i < 4 && !legal.empty() && (!move || pos.is_quiet(move)); ++i)
    move = legal[int(random.below(legal.size()))];
  return move;
}

Xiangqi::Move opening_move(Random& random, const Position<Xiangqi>& pos) {
  return book::pick_by_weight(engine::default_book<Xiangqi>().probe(pos), random);
}

/// Chess has no built-in book, so each position gets three favourite moves.
Chess::Move opening_move(Random& random, const Position<Chess>& pos) {
  Random favourite(pos.key() + random.below(random.below(3) + 1));
  return random_move(favourite, pos);
}

template <Game G>
std::string random_moves(Random& random, int opening_plies, int plies) {
  std::string text;
  auto pos = Position<G>::start();
  for (int ply = 0; ply < plies; ++ply) {
    typename G::Move move;
    if (ply < opening_plies) move = opening_move(random, pos);
    if (!move) move = random_move(random, pos);
    if (!move) break;
    if (ply % 2 == 0) text += fmt::format("{}. ", ply / 2 + 1);
    text += write_move(pos, move, std::same_as<G, Chess> ? Notation::San : Notation::Chinese);
    text += ply % 10 == 9 ? '\n' : ' ';
    pos = pos.after(move);
  }
  return text;
}

/// It has tags like those of real collections, is as long as a master game, and often reaches an ending.
template <Game G>
std::string random_game(Random& random) {
  const std::string_view result = to_string(Outcome(random.between(1, 3)));
  const int year = random.between(1960, 2025);
  std::string text = fmt::format("[Event \"{}年{}杯全国象棋公开赛\"]\n", year, random_name(random, kEvents / 66));
  text += fmt::format("[Site \"{}\"]\n", random_name(random, 100));
  text += fmt::format("[Date \"{}.{:02}", year, random.between(1, 12));
  text += fmt::format(".{:02}\"]\n", random.between(1, 28));
  text += fmt::format("[Round \"{}\"]\n", random.between(1, 11));
  for (const std::string_view side : {G::color_name(Color::White), G::color_name(Color::Black)}) {
    text += fmt::format("[{}Team \"{}\"]\n", side, random_name(random, 100));
    text += fmt::format("[{} \"{}\"]\n", side, random_name(random, kPlayers));
  }
  text += fmt::format("[Result \"{}\"]\n\n", result);
  const int opening_plies = random.between(4, 24);
  return fmt::format("{}{}{}\n\n", text, random_moves<G>(random, opening_plies, random.between(30, 134)), result);
}

/// One line of coordinates, without a capture or a check, so that it can have any length.
std::string long_game(Random& random, std::int64_t plies) {
  std::string text;
  auto pos = Position<Xiangqi>::start();
  while (plies > 0) {
    const MoveList<Xiangqi> legal = pos.legal_moves();
    const Xiangqi::Move move = legal[int(random.below(legal.size()))];
    if (!pos.is_quiet(move) || pos.after(move).in_check()) continue;
    text.append(move.name()) += --plies > 0 ? ' ' : '\n';
    pos = pos.after(move);
  }
  return text;
}

}  // namespace
}  // namespace chuhe

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  using namespace chuhe;
  const std::string_view kind = argc == 3 ? argv[1] : "";
  const auto count = parse_integer(argc == 3 ? argv[2] : "", 1, 1'000'000'000);
  if (!count || (kind != "xiangqi" && kind != "chess" && kind != "plies")) {
    std::fputs("usage: chuhe-random-games xiangqi|chess|plies COUNT\n", stderr);
    return kExitNothingDone;
  }
  Random random(1);
  if (kind == "plies") return std::fputs(long_game(random, *count).c_str(), stdout) < 0 ? kExitNothingDone : kExitDone;
  for (std::int64_t game = 0; game < *count; ++game)
    std::fputs((kind == "chess" ? random_game<Chess>(random) : random_game<Xiangqi>(random)).c_str(), stdout);
}
