#include "bookmaker/book_io.h"

#include <algorithm>

#include "bookmaker/book_writer.h"
#include "bookmaker/commands.h"
#include "common/cli/inputs.h"
#include "common/core/strings.h"
#include "common/text/byte_source.h"

namespace chuhe::bookmaker {
namespace {

template <Game G>
Result<AnyBook> parse_native(std::string_view bytes) {
  return book::Book<G>::view(bytes).map([](const book::Book<G>& book) {
    std::vector<Row> rows(book.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const book::Entry entry = book.entry(i);
      rows[i] = {entry.key, entry.weight, entry.learning, entry.move};
    }
    return AnyBook(BookFile<G>(std::same_as<G, Chess> ? BookKind::Polyglot : BookKind::Dat, std::move(rows)));
  });
}

/// The content decides. The name only says which game an empty book is for.
Result<AnyBook> parse_either(std::string_view bytes, const std::string& path) {
  const bool chess_first = book_kind_of(path) == BookKind::Polyglot;
  Result<AnyBook> first = chess_first ? parse_native<Chess>(bytes) : parse_native<Xiangqi>(bytes);
  if (first) return first;
  Result<AnyBook> second = chess_first ? parse_native<Xiangqi>(bytes) : parse_native<Chess>(bytes);
  if (second) return second;
  for (const Error& error : {first.error(), second.error()})
    if (!error.message.starts_with("not a")) return fail("{}: {}", printable(path), error.message);
  return fail("{}: not a BOOK.DAT, OBK or Polyglot book", printable(path));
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
      cli::print_message(fmt::format("{}: warning: left out {} without a readable key or move", printable(path),
                                     cli::count_of(contents.keyless, "row")));
    return AnyBook(BookFile<Xiangqi>(BookKind::Obk, std::move(contents.rows), std::move(contents.details)));
  });
}

}  // namespace

Result<AnyBook> load_book(const std::string& path) {
  if (is_database(path)) return load_obk(path);
  const Result<std::string> bytes = path == "-" ? read_piped_book() : book::read_book_file(path);
  if (!bytes) return fail(bytes.error());
  if (book::is_sqlite(*bytes)) return fail("an OBK book has to be named: SQLite cannot read a stream");
  if (bytes->empty() && book_kind_of(path) == BookKind::Obk)
    return fail("{}: truncated OBK book: the file is empty", printable(path));
  return parse_either(*bytes, path == "-" ? "<stdin>" : path);
}

Result<> check_output(const std::string& path, std::span<const std::string> sources) {
  for (const std::string& source : sources)
    if (is_database(source) && cli::identify(source) == cli::identify(path))
      return fail("{}: an OBK book is never changed in place; name a new file with -o", printable(path));
  // A pipe must be opened only once.
  const bool special = cli::identify(path) && !cli::is_folder(path) && !is_plain_file(path);
  return special ? Result<>() : BookWriter::open(path, BookKind::Dat).map([](const BookWriter& /*unused*/) {});
}

template <Game G>
Result<> save_book(const BookFile<G>& book, const std::string& path, std::span<const std::string> sources) {
  if (Result<> usable = check_output(path, sources); !usable) return usable;
  Result<BookWriter> writer = BookWriter::open(path, book.kind());
  if (!writer) return fail(writer.error());
  std::vector<Row> run;
  for (std::span<const Row> rest = book.rows(); !rest.empty(); rest = rest.subspan(run.size())) {
    run.assign(rest.begin(), std::ranges::find_if(rest, [&](const Row& row) { return row.key != rest.front().key; }));
    if (book.kind() != BookKind::Obk) fit_weights(run);
    if (book.kind() == BookKind::Polyglot && run.front().key != 0)
      std::ranges::stable_sort(run, std::greater(), &Row::weight);
    for (const Row& row : run) writer->add(row, book.details(row));
  }
  return writer->commit().map(
      [&] { cli::print_message(describe_written(path, book.kind(), book.rows().size(), book.count_positions())); });
}

Result<std::string> place_for_changes(cli::Arguments& arguments, BookKind kind) {
  const std::optional<BookKind> named = get_book_kind(arguments);
  if (named && named != kind)
    arguments.refuse(
        fmt::format("--output: the book is {}; 'bookmaker convert' makes another format", to_string(kind)));
  if (kind == BookKind::Obk && !arguments.has("output"))
    arguments.refuse("an OBK book is never changed in place; name a new file with -o");
  if (arguments.fault()) return fail(*arguments.fault());
  return arguments.value("output").value_or(arguments.operands().front());
}

template Result<> save_book(const BookFile<Xiangqi>&, const std::string&, std::span<const std::string>);
template Result<> save_book(const BookFile<Chess>&, const std::string&, std::span<const std::string>);

}  // namespace chuhe::bookmaker
