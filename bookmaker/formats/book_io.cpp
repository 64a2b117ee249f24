#include "bookmaker/formats/book_io.h"

#include <unordered_set>

#include "bookmaker/formats/book_writer.h"
#include "common/book/text.h"
#include "common/bookmaking/canonical_key.h"
#include "common/cli/inputs.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/rules/names.h"
#include "common/text/byte_source.h"
#include "common/text/detect.h"

namespace chuhe::bookmaker {
namespace {

template <Game G>
Result<AnyBook> parse_native(std::string_view bytes) {
  return book::Book<G>::view(bytes).map([](const book::Book<G>& book) {
    std::vector<book::Row> rows(book.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const book::Entry entry = book.entry(i);
      rows[i] = {entry.key, entry.weight, entry.learning, entry.move};
    }
    return AnyBook(
        BookFile<G>(std::same_as<G, Chess> ? book::BookKind::Polyglot : book::BookKind::Dat, std::move(rows)));
  });
}

template <Game G>
Result<AnyBook> parse_text(std::string_view bytes, const std::string& path) {
  // A text that is too large will be refused, so it is not decoded.
  const auto entries = book::read_text_book<G>(bytes.size() > book::kLargestText ? bytes : decode_text(bytes), path);
  if (!entries) return fail(entries.error());
  std::vector<Position<G>> positions;
  std::unordered_set<std::uint64_t> seen;
  for (const book::TextEntry<G>& entry : *entries)
    if (seen.insert(book::canonical_key(entry.position)).second) positions.push_back(entry.position);
  Result<AnyBook> parsed = parse_native<G>(book::to_book_bytes(*entries));
  if (parsed) std::get<BookFile<G>>(*parsed).state_positions(std::move(positions));
  return parsed;
}

/// The content decides. The name only says which game an empty book is for.
Result<AnyBook> parse_either(std::string_view bytes, const std::string& path) {
  const bool chess_first = book::book_kind_of(path) == book::BookKind::Polyglot;
  Result<AnyBook> first = chess_first ? parse_native<Chess>(bytes) : parse_native<Xiangqi>(bytes);
  if (first) return first;
  Result<AnyBook> second = chess_first ? parse_native<Xiangqi>(bytes) : parse_native<Chess>(bytes);
  if (second) return second;
  if (const int ranks = book::text_book_ranks(decode_text(bytes.substr(0, book::kTextHead))); ranks > 0)
    return ranks == Chess::Square::kRanks ? parse_text<Chess>(bytes, path) : parse_text<Xiangqi>(bytes, path);
  for (const bool chess : {chess_first, !chess_first})
    if (chess ? book::has_format_of<Chess>(bytes) : book::has_format_of<Xiangqi>(bytes))
      return fail("{}: {}", printable(path), (chess == chess_first ? first : second).error().message);
  return fail("{}: not a BOOK.DAT, OBK or Polyglot book, nor text with lines of MOVE WEIGHT FEN", printable(path));
}

// A pipe's length shows only as it is read, so it has a lower limit than a file.
Result<std::string> read_piped_book() {
  Result<ByteSource> source = ByteSource::open("-");
  const auto bytes = source.and_then([](ByteSource& input) { return input.rest(book::kLargestFile); });
  if (!bytes) return fail("<stdin>: {}", bytes.error().message);
  return std::string(*bytes);
}

Result<AnyBook> load_obk(const std::string& path) {
  return read_obk(path).map([&](ObkContents contents) {
    if (contents.keyless > 0)
      cli::print_message(tr_plural("{}: warning: left out {} row without a readable key or move",
                                   "{}: warning: left out {} rows without a readable key or move", contents.keyless,
                                   printable(path), contents.keyless));
    return AnyBook(BookFile<Xiangqi>(book::BookKind::Obk, std::move(contents.rows), std::move(contents.details)));
  });
}

}  // namespace

Result<AnyBook> load_book(const std::string& path) {
  if (is_database(path)) return load_obk(path);
  const Result<std::string> bytes = path == "-" ? read_piped_book() : book::read_book_file(path);
  if (!bytes) return fail(bytes.error());
  if (book::is_sqlite(*bytes)) return fail("an OBK book cannot be read from a pipe; name its file");
  if (bytes->empty() && book::book_kind_of(path) == book::BookKind::Obk)
    return fail("{}: truncated OBK book: the file is empty", printable(path));
  return parse_either(*bytes, path == "-" ? "<stdin>" : path);
}

template <Game G>
Result<BookFile<G>> load_book_for(const std::string& path) {
  Result<AnyBook> book = load_book(path);
  if (!book) return fail(book.error());
  if (auto* file = std::get_if<BookFile<G>>(&*book)) return std::move(*file);
  return fail("{}: this book is not for {}, as the first is", printable(path), game_name<G>());
}

template <Game G>
Result<> check_not_overwritten(const BookFile<G>& book, const std::string& source, const std::string& output) {
  if ((book.kind() != book::BookKind::Obk && !book.is_text()) || output == "-" ||
      cli::identify(source) != cli::identify(output))
    return {};
  if (book.is_text())
    return fail("{}: a text book is never changed in place; name a new file with -o", printable(output));
  return fail("{}: an OBK book is never changed in place; name a new file with -o", printable(output));
}

template <Game G>
Result<std::string> output_for_changes(cli::Arguments& arguments, const BookFile<G>& book) {
  const std::optional<book::BookKind> named = get_book_kind(arguments);
  if (named && named != book.kind())
    arguments.refuse(
        tr("--output: the new book is {}; 'bookmaker convert' makes another format", to_string(book.kind())));
  if (arguments.fault()) return fail(*arguments.fault());
  const std::string& source = arguments.operands().front();
  std::string output = arguments.value("output").value_or(source);
  return check_not_overwritten(book, source, output).map([&] { return std::move(output); });
}

template Result<BookFile<Xiangqi>> load_book_for(const std::string&);
template Result<BookFile<Chess>> load_book_for(const std::string&);
template Result<> check_not_overwritten(const BookFile<Xiangqi>&, const std::string&, const std::string&);
template Result<> check_not_overwritten(const BookFile<Chess>&, const std::string&, const std::string&);
template Result<std::string> output_for_changes(cli::Arguments&, const BookFile<Xiangqi>&);
template Result<std::string> output_for_changes(cli::Arguments&, const BookFile<Chess>&);

}  // namespace chuhe::bookmaker
