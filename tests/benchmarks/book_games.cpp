// Prints games for book.py: a few plies from the built-in book, and then random ones. Nearly all their positions are
// different, which is the worst case for a book maker.

#include <cstdio>

#include "common/book/choice.h"
#include "common/core/strings.h"
#include "common/rules/games.h"
#include "engine/nets/default_book.h"

namespace chuhe {
namespace {

constexpr int kPlies = 50;
constexpr int kMostBookPlies = 16;

std::string random_game(Random& random) {
  const std::string_view result = to_string(Outcome(random.between(1, 3)));
  std::string text = fmt::format("[Game \"Chinese Chess\"]\n[Result \"{}\"]\n\n", result);
  auto pos = Position<Xiangqi>::start();
  for (int ply = 0, book_plies = random.between(0, kMostBookPlies); ply < kPlies; ++ply) {
    Xiangqi::Move move;
    if (ply < book_plies) move = book::pick_by_weight(engine::default_book<Xiangqi>().probe(pos), random);
    if (!move) {
      const MoveList<Xiangqi> legal = pos.legal_moves();
      if (legal.empty()) break;
      move = legal[random.below(legal.size())];
    }
    text.append(move.name()) += ' ';
    pos = pos.after(move);
  }
  return text.append(result) + "\n\n";
}

}  // namespace
}  // namespace chuhe

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  const auto count = chuhe::parse_integer(argc == 2 ? argv[1] : "", 1, 1'000'000'000);
  if (!count) {
    std::fputs("usage: chuhe-random-games COUNT\n", stderr);
    return chuhe::kExitNothingDone;
  }
  chuhe::Random random(1);
  for (std::int64_t game = 0; game < *count; ++game) std::fputs(chuhe::random_game(random).c_str(), stdout);
}
