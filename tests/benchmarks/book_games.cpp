// Prints games for book.py and collection.py: a few plies from the built-in book, and then random ones. Nearly all
// their positions are different, which is the worst case for a book maker and for an index.

#include <cstdio>

#include "common/book/choice.h"
#include "common/core/strings.h"
#include "common/core/utf8.h"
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

/// A random move is drawn up to `tries` times, until it is a capture.
std::string random_moves(Random& random, int book_plies, int plies, int tries) {
  std::string text;
  auto pos = Position<Xiangqi>::start();
  for (int ply = 0; ply < plies; ++ply) {
    Xiangqi::Move move;
    if (ply < book_plies) move = book::pick_by_weight(engine::default_book<Xiangqi>().probe(pos), random);
    if (!move) {
      const MoveList<Xiangqi> legal = pos.legal_moves();
      if (legal.empty()) break;
      for (int i = 0; i < tries && (!move || pos.is_quiet(move)); ++i) move = legal[random.below(legal.size())];
    }
    text.append(move.name()) += ' ';
    pos = pos.after(move);
  }
  return text;
}

std::string book_game(Random& random) {
  const std::string_view result = to_string(Outcome(random.between(1, 3)));
  const std::string moves = random_moves(random, random.between(0, 16), 50, 1);
  return fmt::format("[Game \"Chinese Chess\"]\n[Result \"{0}\"]\n\n{1}{0}\n\n", result, moves);
}

/// It has tags like those of real collections, is as long as a master game, and often reaches an ending.
std::string collection_game(Random& random) {
  const std::string_view result = to_string(Outcome(random.between(1, 3)));
  const int year = random.between(1960, 2025);
  std::string text = fmt::format("[Event \"{}年{}杯全国象棋公开赛\"]\n", year, random_name(random, kEvents / 66));
  text += fmt::format("[Site \"{}\"]\n", random_name(random, 100));
  text += fmt::format("[Date \"{}.{:02}", year, random.between(1, 12));
  text += fmt::format(".{:02}\"]\n", random.between(1, 28));
  text += fmt::format("[Round \"{}\"]\n", random.between(1, 11));
  for (const std::string_view side : {"Red", "Black"}) {
    text += fmt::format("[{}Team \"{}\"]\n", side, random_name(random, 100));
    text += fmt::format("[{} \"{}\"]\n", side, random_name(random, kPlayers));
  }
  text += fmt::format("[Result \"{}\"]\n\n", result);
  const int book_plies = random.between(4, 24);
  return fmt::format("{}{}{}\n\n", text, random_moves(random, book_plies, random.between(30, 134), 4), result);
}

}  // namespace
}  // namespace chuhe

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  const bool tagged = argc == 3 && std::string_view(argv[2]) == "--tagged";
  const auto count = chuhe::parse_integer(argc == 2 || tagged ? argv[1] : "", 1, 1'000'000'000);
  if (!count) {
    std::fputs("usage: chuhe-random-games COUNT [--tagged]\n", stderr);
    return chuhe::kExitNothingDone;
  }
  chuhe::Random random(1);
  for (std::int64_t game = 0; game < *count; ++game)
    std::fputs((tagged ? chuhe::collection_game(random) : chuhe::book_game(random)).c_str(), stdout);
}
