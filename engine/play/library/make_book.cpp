#include "engine/play/library/make_book.h"

#include "common/book/eleeye.h"
#include "common/book/polyglot.h"
#include "common/bookmaking/book_cutter.h"
#include "common/bookmaking/game_counter.h"

namespace chuhe::web_play {

template <Game G>
Result<MadeBook> make_book(std::span<const Chapter> chapters, int max_plies, int min_games) {
  constexpr bool kIsChess = std::same_as<G, Chess>;
  MadeBook made{.name = kIsChess ? "book.bin" : "BOOK.DAT"};
  book::GameCounter counter;
  std::size_t unusable = 0;
  for (const Chapter& chapter : chapters) {
    const auto* record = std::get_if<Record<G>>(&chapter.record);
    if (!record || chapter.is_damaged || !Position<G>::from_setup(record->start)) {
      ++unusable;
      continue;
    }
    if (record->tree.move_count() == 0) continue;
    const Result<book::AddedGame> added =
        book::to_countable(chapter.record, {.max_ply = max_plies}).and_then([&](const book::CountableGame& game) {
          return counter.add(game);
        });
    if (!added) return fail(added.error());
    made.games += added->status == book::AddedGame::Status::Counted;
  }
  book::BookCutter cutter(
      {.min_games = min_games > 0 ? min_games : book::default_min_games(made.games)},
      kIsChess ? book::BookKind::Polyglot : book::BookKind::Dat,
      [&](const book::Row& row, const book::ObkDetails&) { book::Format<G>::append(made.bytes, row.entry()); });
  if (const Result<> counted = counter.finish([&](const book::MoveCount& count) { cutter.add(count); }); !counted)
    return fail(counted.error());
  made.moves = cutter.finish().moves_kept;
  if (made.moves == 0) return fail("the book would be empty: no move was played often enough, or scored well enough");
  if (unusable > 0)
    made.warnings.push_back(tr("left out for damaged moves, an impossible start or another game: {}", unusable));
  return made;
}

template Result<MadeBook> make_book<Xiangqi>(std::span<const Chapter>, int, int);
template Result<MadeBook> make_book<Chess>(std::span<const Chapter>, int, int);

}  // namespace chuhe::web_play
