#pragma once

#include <algorithm>

#include "common/book/eleeye.h"
#include "common/book/polyglot.h"
#include "tests/support/positions.h"

namespace chuhe::test {

struct BookItem {
  std::string_view line;  ///< the moves that lead to the position
  std::string_view move;
  std::uint16_t weight = 1;
  std::string_view fen{};
};

/// A book in the game's own format, with each position stored as it stands.
template <Game G = Xiangqi>
std::string book_bytes(std::initializer_list<BookItem> items) {
  using Format = book::Format<G>;
  std::vector<book::Entry> entries;
  for (const BookItem& item : items) {
    const Position<G> pos = game<G>(item.fen, item.line).current();
    entries.push_back({Format::key(pos), Format::encode(pos, move<G>(item.move)), item.weight});
  }
  std::ranges::stable_sort(entries, {}, &book::Entry::key);
  std::string bytes;
  for (const book::Entry& entry : entries) Format::append(bytes, entry);
  return bytes;
}

}  // namespace chuhe::test
