#pragma once

#include <variant>

#include "bookmaker/formats/book_file.h"
#include "common/cli/command_line.h"

// Books as the commands meet them.
namespace chuhe::bookmaker {

using AnyBook = std::variant<BookFile<Xiangqi>, BookFile<Chess>>;

/// Tells the format by the content. `-` is the standard input. Warns of rows that cannot be read.
Result<AnyBook> load_book(const std::string& path);

/// The same for a book that has to be for the game `G`.
template <Game G>
Result<BookFile<G>> load_book_for(const std::string& path);

/// Loads the command's one operand, and calls `use` with its `BookFile`.
template <class Use>
Result<int> with_book(cli::Arguments& arguments, Use use) {
  if (arguments.operands().size() != 1) arguments.refuse("name one book; a value with spaces goes in quotes");
  if (arguments.fault()) return fail(*arguments.fault());
  Result<AnyBook> book = load_book(arguments.operands().front());
  if (!book) return fail(book.error());
  return std::visit([&](auto& file) -> Result<int> { return use(file); }, *book);
}

/// Refuses to put a new book in the place of `source`, from which `book` was read, if that is OBK or text.
template <Game G>
Result<> spare_source(const BookFile<G>& book, const std::string& source, const std::string& output);

/// Where a command that changes the book of its one operand puts it: --output, or else the book's own place.
template <Game G>
Result<std::string> place_for_changes(cli::Arguments& arguments, const BookFile<G>& book);

}  // namespace chuhe::bookmaker
