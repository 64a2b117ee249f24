#include "common/book/book.h"

#include <algorithm>
#include <cmath>

#include "common/book/eleeye.h"
#include "common/book/polyglot.h"
#include "common/book/text.h"
#include "common/book/twins.h"
#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/rules/xiangqi/symmetry.h"

namespace chuhe::book {
namespace {

/// What the whole entries of a file are like. The formats have no header to go by.
struct Survey {
  std::size_t entries = 0;
  std::size_t unsound = 0;
  std::size_t first_unsound = 0;  // these count from 1
  std::size_t first_unsorted = 0;
  std::size_t keys = 0;
  std::uint64_t last_key = 0;

  bool perfect() const { return entries > 0 && unsound == 0 && first_unsorted == 0; }
};

template <Game G>
Survey survey(std::string_view bytes) {
  Survey found;
  for (; bytes.size() >= Format<G>::kEntrySize; bytes.remove_prefix(Format<G>::kEntrySize)) {
    const Entry entry = Format<G>::read(bytes);
    ++found.entries;
    if (!Format<G>::is_sound(entry) && found.unsound++ == 0) found.first_unsound = found.entries;
    if (entry.key < found.last_key && found.first_unsorted == 0) found.first_unsorted = found.entries;
    found.keys += entry.key != found.last_key ? 1 : 0;
    found.last_key = entry.key;
  }
  return found;
}

/// The share of a whole book's keys that would lie above this one's last. Keys are hashes, and BOOK.DAT files a
/// position under the lesser of two.
template <Game G>
double share_beyond(const Survey& found) {
  const auto last = double(found.last_key);
  return std::same_as<G, Xiangqi> ? std::pow(1 - last / 0x1p32, 2) : 1 - last / 0x1p64;
}

/// A copy that is cut short mostly ends at a disk block, and so between entries. Only its keys show it: they stop
/// earlier than chance can explain.
template <Game G>
bool stops_early(const Survey& found) {
  constexpr std::size_t kLeastKeys = 100;
  constexpr double kLeastChance = 1e-18;
  return found.keys >= kLeastKeys && std::pow(1 - share_beyond<G>(found), double(found.keys)) < kLeastChance;
}

template <Game G>
Result<> check(std::string_view bytes) {
  using Other = std::conditional_t<std::same_as<G, Xiangqi>, Chess, Xiangqi>;
  constexpr std::string_view kName = Format<G>::kName;
  if (is_sqlite(bytes))
    return fail("not a {} book, but an SQLite database; `bookmaker convert` turns an OBK book into BOOK.DAT", kName);
  const Survey found = survey<G>(bytes);
  if (!found.perfect() && survey<Other>(bytes).perfect())
    return fail("not a {} book, but a {} book for {}", kName, Format<Other>::kName, Other::kName);
  if (found.unsound * 4 > found.entries) return fail("not a {} book", kName);
  if (found.unsound > 0)
    return fail("damaged {} book: entry {} of {} holds no move", kName, found.first_unsound, found.entries);
  if (found.first_unsorted > 0)
    return fail("unsorted {} book: entry {} of {} is out of order", kName, found.first_unsorted, found.entries);
  if (bytes.size() % Format<G>::kEntrySize != 0)
    return fail("truncated {} book: it ends inside entry {}", kName, found.entries + 1);
  if (stops_early<G>(found))
    return fail("truncated {} book: about {:.0f} % of it is missing after entry {}", kName,
                std::ceil(100 * share_beyond<G>(found)), found.entries);
  return {};
}

}  // namespace

Result<std::string> read_book_file(const std::string& path) {
  const std::optional<FileStatus> status = file_status(path);
  if (!status) return fail(system_error(path));
  if (!status->regular) return fail("{}: not a book, but a folder or a device", printable(path));
  if (status->size > kLargestFile)
    return fail("{}: larger than the limit of {} GB for a book", printable(path), kLargestFile >> 30);
  return read_file(path, kLargestFile);
}

bool is_sqlite(std::string_view bytes) { return bytes.starts_with(std::string_view("SQLite format 3\0", 16)); }

template <Game G>
Result<Book<G>> Book<G>::view(std::string_view bytes) {
  return check<G>(bytes).map([&] {
    Book book;
    book.bytes_ = bytes;
    return book;
  });
}

template <Game G>
Result<Book<G>> Book<G>::parse(std::string bytes) {
  auto storage = std::make_shared<const std::string>(std::move(bytes));
  Result<Book> book = view(*storage);
  if (book) book->storage_ = std::move(storage);
  return book;
}

template <Game G>
Result<Book<G>> Book<G>::load(const std::string& path) {
  Result<std::string> bytes = read_book_file(path);
  if (!bytes) return fail(bytes.error());
  if (is_text_book(*bytes)) bytes = read_text_book<G>(*bytes, path).map(to_book_bytes<G>);
  if (!bytes) return fail(bytes.error());
  Result<Book> book = parse(std::move(*bytes));
  return book ? book : fail("{}: {}", printable(path), book.error().message);
}

template <Game G>
std::size_t Book<G>::size() const {
  return bytes_.size() / Format<G>::kEntrySize;
}

template <Game G>
Entry Book<G>::entry(std::size_t index) const {
  return Format<G>::read(bytes_.substr(index * Format<G>::kEntrySize));
}

template <Game G>
Run Book<G>::find_key(std::uint64_t key) const {
  Run run;
  for (std::size_t end = size(); run.first < end;) {
    const std::size_t middle = run.first + (end - run.first) / 2;
    if (entry(middle).key < key)
      run.first = middle + 1;
    else
      end = middle;
  }
  while (run.first + run.count < size() && entry(run.first + run.count).key == key) ++run.count;
  return run;
}

template <Game G>
Run Book<G>::find(const Position<G>& pos) const {
  Run run = find_key(Format<G>::key(pos));
  if constexpr (std::same_as<G, Xiangqi>) {
    // Entries without a legal move are those of another position with the same key.
    bool answers = false;
    for (std::size_t index = run.first; index < run.first + run.count && !answers; ++index)
      answers = bool(move_of(pos, run, index));
    if (!answers) {
      run = find_key(Locks::of(pos).mirror >> 32);
      run.mirrored = true;
    }
  }
  return run;
}

template <Game G>
typename G::Move Book<G>::move_of(const Position<G>& pos, [[maybe_unused]] const Run& run, std::size_t index) const {
  auto move = Format<G>::decode(pos, entry(index).move);
  if constexpr (std::same_as<G, Xiangqi>)
    if (run.mirrored) move = mirrored(move);
  return pos.is_legal(move) ? move : typename G::Move();
}

template <Game G>
std::vector<BookMove<G>> Book<G>::probe(const Position<G>& pos) const {
  const Run run = find(pos);
  std::vector<BookMove<G>> moves;
  for (std::size_t index = run.first; index < run.first + run.count; ++index)
    if (const auto move = move_of(pos, run, index)) moves.push_back({move, entry(index).weight});
  return ranked(pos, std::move(moves));
}

template <Game G>
std::vector<BookMove<G>> ranked(const Position<G>& pos, std::vector<BookMove<G>> moves) {
  std::ranges::stable_sort(moves, std::greater(), &BookMove<G>::weight);
  std::vector<BookMove<G>> distinct;
  for (const BookMove<G>& known : moves)
    if (std::ranges::find(distinct, known.move, &BookMove<G>::move) == distinct.end()) distinct.push_back(known);
  for (auto known = distinct.begin(); known != distinct.end(); ++known) {
    if (!is_unusual_twin(pos, known->move)) continue;
    const auto twin = std::find(known, distinct.end(), BookMove<G>{twin_of(pos, known->move), known->weight});
    if (twin != distinct.end()) std::iter_swap(known, twin);
  }
  return distinct;
}

template std::vector<BookMove<Xiangqi>> ranked(const Position<Xiangqi>&, std::vector<BookMove<Xiangqi>>);
template std::vector<BookMove<Chess>> ranked(const Position<Chess>&, std::vector<BookMove<Chess>>);
template class Book<Xiangqi>;
template class Book<Chess>;

}  // namespace chuhe::book
