#include "bookmaker/formats/obk.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "bookmaker/formats/score_tables.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

constexpr std::int32_t kApplicationId = 0x43484F42;  // "CHOB"

/// OBK has the origin in the high byte, and BOOK.DAT in the low one.
constexpr std::uint16_t swap_bytes(std::uint16_t move) { return std::uint16_t(move << 8 | move >> 8); }

/// `bhobk`, or Pengfei's `pfbook`. Empty if the database has neither.
std::string book_table(store::Database& database) {
  store::Statement query = database.prepare(
      "SELECT lower(name) FROM sqlite_schema WHERE type = 'table' AND lower(name) IN ('bhobk', 'pfbook') ORDER BY 1");
  return query.step() ? std::string(query.text(0)) : "";
}

/// Whether the book has the origin in the low byte, as YFK does. Its first moves tell, if it has any.
bool has_squares_swapped(std::span<const book::Row> rows, bool otherwise) {
  const auto start = Position<Xiangqi>::start();
  const std::uint64_t key = book::obk_zobrist().of(start.board(), start.side_to_move()).own;
  const auto is_legal = [&](std::uint16_t code) { return start.is_legal(book::Format<Xiangqi>::decode(start, code)); };
  int votes = 0;
  for (const book::Row& row : rows)
    if (row.key == key) votes += int(is_legal(swap_bytes(row.move))) - int(is_legal(row.move));
  return votes == 0 ? otherwise : votes > 0;
}

}  // namespace

std::optional<std::uint64_t> obk_alias(std::uint64_t key) {
  const auto real = std::bit_cast<double>(key);
  if (!(real <= -1 && real > -0x1p63) || real != std::floor(real)) return std::nullopt;
  return std::uint64_t(std::int64_t(real));
}

Result<ObkContents> read_obk(const std::string& path) {
  Result<store::Database> database = store::Database::open_unchecked(path, store::Access::Read);
  if (!database) return fail(database.error());
  const std::string table = book_table(*database);
  if (table.empty() && database->status())
    return fail("{}: not an OBK book, but another SQLite database: it has no table bhobk", printable(path));
  const auto column = [&](std::string_view name, std::string_view otherwise) {
    store::Statement query = database->prepare("SELECT 1 FROM pragma_table_info(?) WHERE lower(name) = ?");
    return query.bind(table, name).step() ? name : otherwise;
  };
  for (const std::string_view name : {"vkey", "vmove", "vscore"})
    if (column(name, "").empty() && database->status())
      return fail("{}: not an OBK book: its table {} has no column {}", printable(path), table, name);
  const std::string_view memo = column("vmemo", "NULL");

  const bool has_scores =
      database->query_integer("SELECT count(*) FROM sqlite_schema WHERE name = 'chuhe_weights'") > 0;

  // BingHe orders its index in a way that SQLite cannot search.
  store::Statement scan = database->prepare(fmt::format(
      "SELECT vkey, typeof(vkey), vmove, vscore, {}, {}, {}, {}, {}, typeof({}), {}, {} FROM {} AS book NOT INDEXED {}",
      column("vvalid", "1"), column("vwin", "0"), column("vdraw", "0"), column("vlost", "0"), column("vindex", "NULL"),
      memo, memo, has_scores ? "weight, assumed" : "NULL, NULL", table,
      has_scores ? "LEFT JOIN chuhe_weights ON chuhe_weights.id = book.rowid" : ""));
  ObkContents contents;
  while (scan.step()) {
    const bool integer = scan.text(1) == "integer";
    if ((!integer && scan.text(1) != "real") || scan.integer(2) <= 0 || scan.integer(2) > 0xFFFF) {
      ++contents.keyless;
      continue;
    }
    contents.details.push_back(
        {scan.optional_integer(5), scan.optional_integer(6), scan.optional_integer(7), scan.optional_integer(8),
         scan.is_null(10) ? std::nullopt : std::optional<std::string>(scan.blob(10)), scan.text(9) == "text", integer});
    const bool is_scored = !scan.is_null(11);
    if (is_scored) {
      contents.details.back().score = int(std::clamp<std::int64_t>(scan.integer(3), -kWinScore, kWinScore));
      contents.details.back().score_is_assumed = scan.integer(12) != 0;
    }
    using Limits = std::numeric_limits<std::int32_t>;
    contents.rows.push_back(
        {.key = integer ? std::uint64_t(scan.integer(0)) : std::bit_cast<std::uint64_t>(scan.real(0)),
         .weight = std::clamp<std::int64_t>(scan.integer(is_scored ? 11 : 3), Limits::min(), Limits::max()),
         .extra = std::uint32_t(contents.details.size()),
         .move = swap_bytes(std::uint16_t(scan.integer(2))),
         .enabled = scan.integer(4) != 0});
  }
  const Result<> read = database->status();
  if (read) {
    const bool is_yfk = table == "bhobk" && memo == "NULL";
    if (has_squares_swapped(contents.rows, is_yfk))
      for (book::Row& row : contents.rows) row.move = swap_bytes(row.move);
    // These relatives of OBK store every key as an integer, where OBK's readers look for a real.
    if ((is_yfk || table != "bhobk") && std::ranges::all_of(contents.details, &book::ObkDetails::key_is_integer))
      for (book::ObkDetails& details : contents.details) details.key_is_integer = false;
    return contents;
  }
  const std::string& cause = read.error().message;
  if (cause.ends_with("is locked") || cause.ends_with("readonly database"))
    return fail("{}: another program is changing this OBK book, or was stopped while it did", printable(path));
  return fail("{}; this OBK book is truncated or damaged", cause);
}

bool is_our_obk(const std::string& path) {
  Result<store::Database> database = store::Database::open_unchecked(path, store::Access::Read);
  return database && database->query_integer("PRAGMA application_id") == kApplicationId;
}

Result<std::unique_ptr<ObkWriter>> ObkWriter::create(const std::string& temporary_folder) {
  Result<TemporaryFile> file = TemporaryFile::create(temporary_folder);
  if (!file) return fail(file.error());
  Result<store::Database> database = store::Database::open_unchecked(file->path(), store::Access::Write);
  if (database)
    database->execute(fmt::format(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE; BEGIN; "
        "PRAGMA application_id = {}; "
        "CREATE TABLE bhobk (id INTEGER PRIMARY KEY AUTOINCREMENT, vkey INTEGER, vmove INTEGER, vscore INTEGER, "
        "vwin INTEGER, vdraw INTEGER, vlost INTEGER, vvalid INTEGER, vmemo BLOB, vindex INTEGER)",
        kApplicationId));
  file->drop_name();
  if (!database) return fail(database.error());
  return std::make_unique<ObkWriter>(std::move(*file), std::move(*database));
}

ObkWriter::ObkWriter(TemporaryFile file, store::Database database)
    : file_(std::move(file)),
      database_(std::move(database)),
      insert_(
          database_.prepare("INSERT INTO bhobk VALUES (NULL, coalesce(?, ?), ?, ?, ?, ?, ?, ?, coalesce(?, ?), ?)")) {}

void ObkWriter::add(const book::Row& row, const book::ObkDetails& details) {
  // SQLite cannot hold a NaN, so such a key stays an integer, which some readers look for as well.
  const auto real = std::bit_cast<double>(row.key);
  const bool as_real = std::signbit(real) && !std::isnan(real) && !details.key_is_integer;
  insert_.run(as_real ? std::optional(real) : std::nullopt, row.key, swap_bytes(row.move),
              details.score ? *details.score : row.weight, details.wins, details.draws, details.losses, row.enabled,
              details.memo_is_text ? details.memo : std::nullopt,
              details.memo ? std::optional(store::Blob{*details.memo}) : std::nullopt, details.index);
  if (!details.score) return;
  // GUIs show `vscore` and choose by it, so the score goes there, and the weight into a table that they ignore.
  if (!insert_weight_) {
    database_.execute("CREATE TABLE chuhe_weights (id INTEGER PRIMARY KEY, weight INTEGER, assumed INTEGER)");
    insert_weight_ = database_.prepare("INSERT INTO chuhe_weights VALUES ((SELECT max(id) FROM bhobk), ?, ?)");
  }
  insert_weight_->run(row.weight, details.score_is_assumed);
}

Result<> ObkWriter::copy_to(cli::Output& output) {
  database_.execute("CREATE INDEX idxkey ON bhobk (vkey)");
  if (Result<> committed = database_.commit(); !committed) return committed;
  std::string block(1 << 20, '\0');
  for (std::uint64_t offset = 0;; offset += block.size()) {
    const Result<std::size_t> count = file_.read(offset, std::as_writable_bytes(std::span(block)));
    if (!count) return fail(count.error());
    if (Result<> written = output.write({block.data(), *count}); !written || *count < block.size()) return written;
  }
}

}  // namespace chuhe::bookmaker
