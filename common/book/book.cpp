#include "common/book/book.h"

#include <algorithm>
#include <cmath>

#include "common/book/eleeye.h"
#include "common/book/mirror_moves.h"
#include "common/book/polyglot.h"
#include "common/book/text.h"
#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/notation/scanning.h"
#include "common/rules/names.h"
#include "common/rules/xiangqi/symmetry.h"

namespace chuhe::book {
namespace {

/// What a scan of a file's complete entries finds. The formats have no header that would identify them.
struct EntryScan {
  std::size_t entries = 0;
  std::size_t invalid = 0;
  std::size_t first_invalid = 0;  // these count from 1
  std::size_t first_unsorted = 0;
  std::size_t keys = 0;
  std::uint64_t last_key = 0;

  bool perfect() const { return entries > 0 && invalid == 0 && first_unsorted == 0; }
};

template <Game G>
EntryScan scan_entries(std::string_view bytes) {
  EntryScan found;
  for (; bytes.size() >= Format<G>::kEntrySize; bytes.remove_prefix(Format<G>::kEntrySize)) {
    const Entry entry = Format<G>::read(bytes);
    ++found.entries;
    if (!Format<G>::is_sound(entry) && found.invalid++ == 0) found.first_invalid = found.entries;
    if (entry.key < found.last_key && found.first_unsorted == 0) found.first_unsorted = found.entries;
    found.keys += entry.key != found.last_key ? 1 : 0;
    found.last_key = entry.key;
  }
  return found;
}

/// The share of a whole book's keys that would lie above this one's last. Keys are hashes, and BOOK.DAT stores a
/// position under the lesser of two.
template <Game G>
double share_beyond(const EntryScan& found) {
  const auto last = double(found.last_key);
  return std::same_as<G, Xiangqi> ? std::pow(1 - last / 0x1p32, 2) : 1 - last / 0x1p64;
}

/// A copy that is cut short mostly ends at a disk block, and so between entries. Only its keys show it: they stop
/// earlier than chance can explain.
template <Game G>
bool stops_early(const EntryScan& found) {
  constexpr std::size_t kLeastKeys = 100;
  constexpr double kLeastChance = 1e-18;
  return found.keys >= kLeastKeys && std::pow(1 - share_beyond<G>(found), double(found.keys)) < kLeastChance;
}

/// Fails for bytes of another format.
template <Game G>
Result<> check_format(std::string_view bytes, const EntryScan& found) {
  using Other = std::conditional_t<std::same_as<G, Xiangqi>, Chess, Xiangqi>;
  constexpr std::string_view kName = Format<G>::kName;
  if (is_sqlite(bytes))
    return fail("not a {} book, but an SQLite database; `bookmaker convert` turns an OBK book into BOOK.DAT", kName);
  if (!found.perfect() && scan_entries<Other>(bytes).perfect())
    return fail("not a {} book, but a {} book for {}", kName, Format<Other>::kName, game_name<Other>());
  if (found.invalid * 4 > found.entries) {
    const bool has_fens = std::ranges::count(first_line(bytes.substr(0, 256)), '/') >= 7;
    return has_fens ? fail("not a {} book; if it is a text book, save it as UTF-8", kName)
                    : fail("not a {} book", kName);
  }
  return {};
}

template <Game G>
Result<> check(std::string_view bytes) {
  constexpr std::string_view kName = Format<G>::kName;
  const EntryScan found = scan_entries<G>(bytes);
  if (Result<> ours = check_format<G>(bytes, found); !ours) return ours;
  if (found.invalid > 0)
    return fail("damaged {} book: entry {} of {} holds no move", kName, found.first_invalid, found.entries);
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

template <Game G>
bool has_format_of(std::string_view bytes) {
  return check_format<G>(bytes, scan_entries<G>(bytes)).has_value();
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
EntryRange Book<G>::find_key(std::uint64_t key) const {
  EntryRange range;
  for (std::size_t end = size(); range.first < end;) {
    const std::size_t middle = range.first + (end - range.first) / 2;
    if (entry(middle).key < key)
      range.first = middle + 1;
    else
      end = middle;
  }
  while (range.first + range.count < size() && entry(range.first + range.count).key == key) ++range.count;
  return range;
}

template <Game G>
EntryRange Book<G>::find(const Position<G>& pos) const {
  EntryRange range = find_key(Format<G>::key(pos));
  if constexpr (std::same_as<G, Xiangqi>) {
    // Entries without a legal move are those of another position with the same key.
    bool has_legal_move = false;
    for (std::size_t index = range.first; index < range.first + range.count && !has_legal_move; ++index)
      has_legal_move = bool(move_of(pos, range, index));
    if (!has_legal_move) {
      range = find_key(Locks::of(pos).mirror >> 32);
      range.mirrored = true;
    }
  }
  return range;
}

template <Game G>
typename G::Move Book<G>::move_of(const Position<G>& pos, [[maybe_unused]] const EntryRange& range,
                                  std::size_t index) const {
  auto move = Format<G>::decode(pos, entry(index).move);
  if constexpr (std::same_as<G, Xiangqi>)
    if (range.mirrored) move = mirrored(move);
  return pos.is_legal(move) ? move : typename G::Move();
}

template <Game G>
std::vector<BookMove<G>> Book<G>::probe(const Position<G>& pos) const {
  const EntryRange range = find(pos);
  std::vector<BookMove<G>> moves;
  for (std::size_t index = range.first; index < range.first + range.count; ++index)
    if (const auto move = move_of(pos, range, index)) moves.push_back({move, entry(index).weight});
  return ranked(pos, std::move(moves));
}

template <Game G>
std::vector<BookMove<G>> ranked(const Position<G>& pos, std::vector<BookMove<G>> moves) {
  std::ranges::stable_sort(moves, std::greater(), &BookMove<G>::weight);
  std::vector<BookMove<G>> distinct;
  for (const BookMove<G>& known : moves)
    if (std::ranges::find(distinct, known.move, &BookMove<G>::move) == distinct.end()) distinct.push_back(known);
  for (auto known = distinct.begin(); known != distinct.end(); ++known) {
    if (!has_customary_mirror(pos, known->move)) continue;
    const auto mirror_move =
        std::find(known, distinct.end(), BookMove<G>{mirror_move_of(pos, known->move), known->weight});
    if (mirror_move != distinct.end()) std::iter_swap(known, mirror_move);
  }
  return distinct;
}

template std::vector<BookMove<Xiangqi>> ranked(const Position<Xiangqi>&, std::vector<BookMove<Xiangqi>>);
template std::vector<BookMove<Chess>> ranked(const Position<Chess>&, std::vector<BookMove<Chess>>);
template bool has_format_of<Xiangqi>(std::string_view);
template bool has_format_of<Chess>(std::string_view);
template class Book<Xiangqi>;
template class Book<Chess>;

}  // namespace chuhe::book
