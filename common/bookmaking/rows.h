#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/book/format.h"
#include "common/core/result.h"

// What the three book formats have in common.
namespace chuhe::book {

/// A format in which books are written.
enum class BookKind : std::uint8_t { Dat, Obk, Polyglot };

/// "BOOK.DAT", "OBK" or "Polyglot".
std::string_view to_string(BookKind kind);
std::string_view extension_of(BookKind kind);
/// Reads `dat`, `obk` or `polyglot`.
Result<BookKind> parse_book_kind(std::string_view name);
/// By the extension: `.dat`, `.obk` or `.bin`.
std::optional<BookKind> book_kind_of(std::string_view path);

/// One move of one position.
struct Row {
  std::uint64_t key = 0;
  std::int64_t weight = 0;
  std::uint32_t extra = 0;  ///< Polyglot's learning field; in OBK, the number of its `ObkDetails`, from 1
  std::uint16_t move = 0;   ///< as `Format` codes it
  bool enabled = true;      ///< only OBK can turn a move off
  bool removed = false;     ///< marked for removal by an edit

  /// The entry of a BOOK.DAT or Polyglot file. The weight must fit 16 bits.
  Entry entry() const { return {key, move, std::uint16_t(weight), extra}; }
};

/// The columns of an OBK row that play no part in probing.
struct ObkDetails {
  std::optional<std::int64_t> wins = 0;  ///< for the side that moves
  std::optional<std::int64_t> draws = 0;
  std::optional<std::int64_t> losses = 0;
  std::optional<std::int64_t> index;
  std::optional<std::string> memo;
  bool memo_is_text = false;
  bool key_is_integer = false;  ///< stored as an INTEGER even if its top bit is set
  /// The engine's score, which the file then has in place of the weight.
  std::optional<int> score;
  bool score_is_assumed = false;  ///< the move was not searched, but others of its position were
};

/// Takes the rows of a book, position by position.
using RowSink = std::function<void(const Row&, const ObkDetails&)>;

/// Scales one position's weights down together until they fit 16 bits. No move falls to 0. True if it had to.
bool fit_weights(std::span<Row> rows);

/// Among one Xiangqi position's rows, puts the customary one of two mirror moves first. GUIs list OBK rows of equal
/// weight in their stored order.
void put_customary_moves_first(std::span<Row> rows);

}  // namespace chuhe::book
