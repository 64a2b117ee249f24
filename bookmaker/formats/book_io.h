#pragma once

#include <variant>

#include "bookmaker/formats/book_file.h"
#include "common/cli/command_line.h"

// Loading the book that a command names, and choosing where its changes go.
namespace chuhe::bookmaker {

/// A book of either game.
using AnyBook = std::variant<BookFile<Xiangqi>, BookFile<Chess>>;

/// Detects the format from the content. `-` is the standard input. Warns of rows that cannot be read.
Result<AnyBook> load_book(const std::string& path);

/// Like `load_book`, but fails if the book is not for the game `G`.
template <Game G>
Result<BookFile<G>> load_book_for(const std::string& path);

/// Loads the command's one operand, and calls `use` with its `BookFile`.
template <class Use>
Result<int> with_book(cli::Arguments& arguments, Use use) {
  if (arguments.operands().size() != 1) arguments.refuse(tr("name one book; a value with spaces goes in quotes"));
  if (arguments.fault()) return fail(*arguments.fault());
  Result<AnyBook> book = load_book(arguments.operands().front());
  if (!book) return fail(book.error());
  return std::visit([&](auto& file) -> Result<int> { return use(file); }, *book);
}

/// Fails if `output` is the file `source`, from which `book` was read, and that is an OBK or text book.
template <Game G>
Result<> check_not_overwritten(const BookFile<G>& book, const std::string& source, const std::string& output);

/// Where a changed book is written: to --output, or else over the command's one operand.
template <Game G>
Result<std::string> output_for_changes(cli::Arguments& arguments, const BookFile<G>& book);

}  // namespace chuhe::bookmaker
