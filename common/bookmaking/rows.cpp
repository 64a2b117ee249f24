#include "common/bookmaking/rows.h"

#include <algorithm>

#include "common/book/format.h"
#include "common/bookmaking/canonical_key.h"
#include "common/core/strings.h"

namespace chuhe::book {
namespace {

/// How a format is called in messages, in options and in file names.
struct FormatNames {
  BookKind kind;
  std::string_view title;
  std::string_view option;
  std::string_view extension;
};

constexpr FormatNames kNames[] = {{BookKind::Dat, "BOOK.DAT", "dat", ".dat"},
                                  {BookKind::Obk, "OBK", "obk", ".obk"},
                                  {BookKind::Polyglot, "Polyglot", "polyglot", ".bin"}};

}  // namespace

std::string_view to_string(BookKind kind) { return kNames[int(kind)].title; }
std::string_view extension_of(BookKind kind) { return kNames[int(kind)].extension; }

Result<BookKind> parse_book_kind(std::string_view name) {
  for (const FormatNames& names : kNames)
    if (equal_ignoring_case(name, names.option)) return names.kind;
  return fail("{} is not a book format; choose dat, obk or polyglot", in_quotes(name));
}

std::optional<BookKind> book_kind_of(std::string_view path) {
  for (const FormatNames& names : kNames)
    if (to_lower(path).ends_with(names.extension)) return names.kind;
  return std::nullopt;
}

bool fit_weights(std::span<Row> rows) {
  std::int64_t heaviest = 0;
  for (const Row& row : rows) heaviest = std::max(heaviest, row.weight);
  for (Row& row : rows) row.weight = fitted_weight(row.weight, heaviest);
  return heaviest > kMaxWeight;
}

void put_customary_moves_first(std::span<Row> rows) {
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const auto mirror_move = std::ranges::find(row, rows.end(), mirrored_code(row->move), &Row::move);
    if (mirror_move != rows.end() && mirror_move->weight == row->weight && is_customary_code(mirror_move->move))
      std::iter_swap(row, mirror_move);
  }
}

}  // namespace chuhe::book
