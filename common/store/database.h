#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/core/result.h"

struct sqlite3_stmt;

// A thin wrapper of SQLite. A database remembers its first fault, so that one check serves many statements: after a
// fault, queries have no rows and nothing is committed. One thread at a time may use a database.
namespace chuhe::store {

/// What marks a file as one of ours, and how it is made.
struct Schema {
  std::string_view kind;  ///< for messages, such as `msg("league database")`
  std::int32_t application_id = 0;
  /// Step N is the SQL that makes version N + 1 from version N. A released step never changes.
  std::span<const std::string_view> steps;
};

/// Reads the id from the file's header, so that SQLite never touches another program's database.
bool has_application_id(const std::string& path, std::int32_t id);

/// How a database is opened.
enum class Access : std::uint8_t {
  Read,
  Write,   ///< the file must exist
  Create,  ///< it is made if it does not
};

/// Marks bytes to be bound as a blob instead of as text.
struct Blob {
  std::string_view bytes;
};

struct Connection;

/// A prepared SQL statement. It may not outlive its database.
class Statement {
 public:
  /// Starts over with these values for the `?`s: numbers, text, blobs, or optionals of them. They are copied.
  template <class... Values>
  Statement& bind(const Values&... values) {
    reset();
    [[maybe_unused]] int place = 0;
    (bind_one(++place, values), ...);
    return *this;
  }
  /// Goes to the next row, if there is one.
  bool step();
  template <class... Values>
  void run(const Values&... values) {
    bind(values...);
    while (step()) {
    }
  }
  /// Leaves the remaining rows unread, and so ends the read.
  void reset();

  /// Columns count from 0. Text and blobs are valid until the next step.
  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  std::optional<std::int64_t> optional_integer(int column) const;
  double real(int column) const;
  std::string_view text(int column) const;
  std::string_view blob(int column) const;

 private:
  friend class Database;
  struct Finalizer {
    void operator()(sqlite3_stmt* statement) const;
  };

  Statement(Connection& connection, sqlite3_stmt* statement) : connection_(&connection), statement_(statement) {}

  void bind_integer(int place, std::int64_t value);
  void bind_one(int place, double value);
  void bind_one(int place, std::string_view value);
  void bind_one(int place, Blob value);
  void bind_one(int place, std::nullopt_t);
  void bind_one(int place, std::integral auto value) { bind_integer(place, std::int64_t(value)); }
  template <class T>
  void bind_one(int place, const std::optional<T>& value) {
    value ? bind_one(place, *value) : bind_one(place, std::nullopt);
  }

  Connection* connection_;
  std::unique_ptr<sqlite3_stmt, Finalizer> statement_;
};

/// An open SQLite file. Every error starts with the path.
class Database {
 public:
  /// Refuses a foreign file and a newer version. An older version is upgraded: in place if it is opened for writing,
  /// and else in a temporary copy.
  static Result<Database> open(const std::string& path, const Schema& schema, Access access);
  /// Like `open`. A writer that was killed leaves a transaction that only a writer can roll back, and this does so even
  /// for a reader.
  static Result<Database> open_repaired(const std::string& path, const Schema& schema, Access access);
  /// For another program's format. An empty path makes a temporary database. The file may be deleted while it is open.
  static Result<Database> open_unchecked(const std::string& path, Access access);

  Database(Database&&) noexcept;
  Database& operator=(Database&&) noexcept;
  ~Database();

  const std::string& path() const;
  Statement prepare(std::string_view sql);
  /// Runs statements that have no parameters.
  void execute(std::string_view sql);
  /// The first column of the first row, or 0.
  std::int64_t query_integer(std::string_view sql);

  /// The first fault, if there was one.
  Result<> status() const;
  /// Whether that error is another program's lock, or a missing right to write, rather than damage.
  bool is_unavailable() const;

  /// Whatever is not committed is rolled back when the database closes.
  void begin();
  Result<> commit();

  /// Fails if the file has been deleted, moved or replaced, or written over during a transaction. `begin` and `commit`
  /// check this too.
  Result<> check_file();
  /// From now on, `check_file` also fails if it is written over between transactions. All writes must use `begin`.
  void become_sole_writer();

 private:
  explicit Database(std::unique_ptr<Connection> connection);

  static bool needs_rollback(const std::string& path);
  Result<> upgrade(const Schema& schema);
  Result<Database> temporary_copy();

  std::unique_ptr<Connection> connection_;
};

/// While it exists, all reads see the same state of the database, and no other program can commit.
class Snapshot {
 public:
  explicit Snapshot(Database& database) : database_(database) { database.execute("BEGIN"); }
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot() { database_.execute("COMMIT"); }

 private:
  Database& database_;
};

}  // namespace chuhe::store
