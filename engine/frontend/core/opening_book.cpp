#include "engine/frontend/core/opening_book.h"

#include <algorithm>

#include "common/book/choice.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "engine/nets/default_book.h"

namespace chuhe::engine {
namespace {

constexpr std::string_view kBuiltIn = "<built-in>";

/// Looks in the working folder, and then beside the program, where ElephantEye's hosts expect paths to start.
std::string locate(const std::string& path) {
  if (is_absolute_path(path) || file_exists(path)) return path;
  const std::string beside = beside_program(path);
  return file_exists(beside) ? beside : path;
}

/// The game since its last irreversible move. That is enough to see repetitions, and contains no promotion.
template <Game G>
History<BookGame<G>> book_history(const History<G>& game) {
  const int first = std::max(0, game.plies() - game.current().reversible_plies());
  History<BookGame<G>> plain(game.at(first));
  for (int ply = first + 1; ply <= game.plies(); ++ply) plain.push(game.at(ply).last_move());
  return plain;
}

}  // namespace

template <Game G>
OpeningBook<G>::OpeningBook(std::uint64_t seed) : books_{default_book<Plain>()}, random_(seed) {}

template <Game G>
void OpeningBook<G>::declare(Options& options) {
  // Both options set the same switch. Only their defaults differ.
  const auto enable = [this](bool on) { enabled_ = on; };
  options.add(Option::check("usebook", true, enable).ucci_only());
  options.add(Option::check("OwnBook", false, enable).uci_only());
  Option files = Option::text("Book File", [this](std::string_view paths) {
    load(paths);
    return Result<>();
  });
  files.declaration.default_value = kBuiltIn;
  options.add(std::move(files).with_ucci_name("bookfiles"));
  options.add(Option::check("UCI_AnalyseMode", analysing_).hidden());
}

template <Game G>
void OpeningBook<G>::load(std::string_view paths) {
  books_.clear();
  for (const std::string_view item : split(paths, ';')) {
    const std::string_view path = without_quotes(trim(item));
    if (path.empty()) continue;
    Result<book::Book<Plain>> loaded =
        path == kBuiltIn ? default_book<Plain>() : book::Book<Plain>::load(locate(std::string(path)));
    if (loaded && loaded->size() == 0 && path != kBuiltIn) loaded = fail("{}: the file is empty", printable(path));
    if (loaded)
      books_.push_back(std::move(*loaded));
    else
      notices_.push_back(tr("{}; playing on without this book", loaded.error().message));
  }
}

template <Game G>
std::optional<BookChoice<G>> OpeningBook<G>::choose(const History<G>& game,
                                                    const std::optional<std::vector<typename G::Move>>& allowed) {
  if (!enabled_.value_or(on_by_default_) || analysing_) return std::nullopt;
  const History<Plain> plain = book_history(game);
  for (const book::Book<Plain>& book : books_) {
    BookChoice<G> choice{.candidates = book::playable_moves(book, plain)};
    std::erase_if(choice.candidates, [&](const book::BookMove<Plain>& known) {
      return allowed && std::ranges::find(*allowed, known.move) == allowed->end();
    });
    if (choice.candidates.empty()) continue;
    choice.line = {book::pick_by_weight(choice.candidates, random_)};
    if (const auto replies = book.probe(plain.current().after(choice.line.front())); !replies.empty())
      choice.line.push_back(replies.front().move);
    return choice;
  }
  return std::nullopt;
}

template class OpeningBook<Xiangqi>;
template class OpeningBook<Chess>;
template class OpeningBook<Promotion>;

}  // namespace chuhe::engine
