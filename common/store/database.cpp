#include "common/store/database.h"

#include <filesystem>

#include <sqlite3.h>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/translation.h"
#include "common/store/connection.h"
#include "common/store/windows/sharing.h"
#include "common/system/file_system.h"

namespace chuhe::store {

namespace {

constexpr int kLockWaitMilliseconds = 10'000;

/// SQLite takes a null pointer for the null value, and an empty view may have one.
const char* never_null(std::string_view text) { return text.empty() ? "" : text.data(); }

}  // namespace

bool has_application_id(const std::string& path, std::int32_t id) {
  constexpr std::size_t kPlace = 68;
  const Result<FileHandle> file = open_file(path, "rb");
  unsigned char start[kPlace + 4];
  if (!file || std::fread(start, sizeof start, 1, file->get()) != 1) return false;
  std::uint32_t found = 0;
  for (const unsigned char byte : std::span(start).subspan(kPlace)) found = found << 8 | byte;
  return found == std::uint32_t(id);
}

void Statement::Finalizer::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

bool Statement::step() {
  if (connection_->fault) return false;
  const int code = sqlite3_step(statement_.get());
  connection_->check(code);
  return code == SQLITE_ROW;
}

void Statement::reset() { sqlite3_reset(statement_.get()); }

bool Statement::is_null(int column) const { return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL; }
std::int64_t Statement::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }
double Statement::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

std::optional<std::int64_t> Statement::optional_integer(int column) const {
  return is_null(column) ? std::nullopt : std::optional(integer(column));
}

std::string_view Statement::text(int column) const {
  const auto* first = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  return {first, std::size_t(sqlite3_column_bytes(statement_.get(), column))};
}

std::string_view Statement::blob(int column) const {
  const auto* first = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {first, std::size_t(sqlite3_column_bytes(statement_.get(), column))};
}

void Statement::bind_integer(int place, std::int64_t value) {
  connection_->check(sqlite3_bind_int64(statement_.get(), place, value));
}

void Statement::bind_one(int place, double value) {
  connection_->check(sqlite3_bind_double(statement_.get(), place, value));
}

void Statement::bind_one(int place, std::string_view value) {
  connection_->check(
      sqlite3_bind_text64(statement_.get(), place, never_null(value), value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind_one(int place, Blob value) {
  connection_->check(
      sqlite3_bind_blob64(statement_.get(), place, never_null(value.bytes), value.bytes.size(), SQLITE_TRANSIENT));
}

void Statement::bind_one(int place, std::nullopt_t) { connection_->check(sqlite3_bind_null(statement_.get(), place)); }

Database::Database(std::unique_ptr<Connection> connection) : connection_(std::move(connection)) {}
Database::Database(Database&&) noexcept = default;
Database& Database::operator=(Database&&) noexcept = default;
Database::~Database() = default;

Result<Database> Database::open_unchecked(const std::string& path, Access access) {
  constexpr int kFlags[] = {SQLITE_OPEN_READONLY, SQLITE_OPEN_READWRITE, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE};
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored))
    return fail("{}: it is a folder", printable(path));
#ifdef _WIN32
  let_sqlite_open_temporary_files();
#endif
  auto connection = std::make_unique<Connection>();
  connection->path = path;
  connection->is_for_writing = access != Access::Read;
  // SQLite gives names such as `:memory:` and `file:x` a meaning of their own.
  const std::string name = path.empty() || is_absolute_path(path) ? path : "./" + path;
  // Where SQLite cannot create the file, it would report "no such file" instead of the cause.
  if (access == Access::Create && !name.empty() && !file_exists(name) &&
      !is_writable(std::filesystem::path(name).parent_path().string()))
    return fail(system_error(path));
  connection->check(
      sqlite3_open_v2(name.c_str(), &connection->handle, kFlags[int(access)] | SQLITE_OPEN_NOMUTEX, nullptr));
  if (connection->fault) return fail(*connection->fault);
  sqlite3_busy_timeout(connection->handle, kLockWaitMilliseconds);
  Database database(std::move(connection));
  database.execute("PRAGMA trusted_schema = OFF");
  return database;
}

Result<Database> Database::open(const std::string& path, const Schema& schema, Access access) {
  if (path.empty()) return fail("the name of the {} is empty", translate(schema.kind));
  auto database = open_unchecked(path, access);
  if (!database) return database;
  database->connection_->guards_file = true;
  database->execute("BEGIN");  // another program may be making the tables just now
  const bool empty = database->query_integer("SELECT count(*) FROM sqlite_schema") == 0;
  const std::int64_t owner = database->query_integer("PRAGMA application_id");
  const std::int64_t version = database->query_integer("PRAGMA user_version");
  database->execute("COMMIT");
  const bool readable = database->status().has_value();
  if (!readable && sqlite3_errcode(database->connection_->handle) != SQLITE_NOTADB)
    return fail(database->status().error());

  const bool fresh = readable && empty && owner == 0 && version == 0 && access == Access::Create;
  if (!fresh && (owner != schema.application_id || version < 1))
    return fail("{}: not a {}", printable(path), translate(schema.kind));
  if (version > std::ssize(schema.steps))
    return fail("{}: this {} has version {}, and the newest that this program knows is {}", printable(path),
                translate(schema.kind), version, schema.steps.size());
  if (version == std::ssize(schema.steps)) return database;
  if (access == Access::Read) database = database->temporary_copy();
  if (!database) return database;
  return database->upgrade(schema).map([&] { return std::move(*database); });
}

bool Database::needs_rollback(const std::string& path) {
  Result<Database> database = open_unchecked(path, Access::Read);
  if (!database) return false;
  database->query_integer("SELECT count(*) FROM sqlite_schema");
  return database->connection_->fault_code == SQLITE_READONLY;
}

Result<Database> Database::open_repaired(const std::string& path, const Schema& schema, Access access) {
  Result<Database> database = open(path, schema, access);
  if (database || access != Access::Read || !needs_rollback(path)) return database;
  if (!has_application_id(path, schema.application_id))
    return fail("{}: not a {}", printable(path), translate(schema.kind));
  if (const auto repaired = open(path, schema, Access::Write); !repaired)
    return fail("{}; a build was interrupted, and rolling it back needs write access", repaired.error().message);
  return open(path, schema, access);
}

Result<> Database::upgrade(const Schema& schema) {
  begin();
  // Another program may have done it before the lock was ours.
  for (auto step = std::size_t(query_integer("PRAGMA user_version")); step < schema.steps.size(); ++step) {
    execute(schema.steps[step]);
    execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", schema.application_id, step + 1));
  }
  return commit();
}

Result<Database> Database::temporary_copy() {
  auto copy = open_unchecked("", Access::Create);
  if (!copy) return copy;
  Connection& target = *copy->connection_;
  target.path = path();
  sqlite3_backup* backup = sqlite3_backup_init(target.handle, "main", connection_->handle, "main");
  target.check(backup != nullptr ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR);
  target.check(sqlite3_backup_finish(backup));
  return copy->status().map([&] { return std::move(*copy); });
}

const std::string& Database::path() const { return connection_->path; }

Statement Database::prepare(std::string_view sql) {
  sqlite3_stmt* statement = nullptr;
  if (!connection_->fault)
    connection_->check(sqlite3_prepare_v2(connection_->handle, sql.data(), int(sql.size()), &statement, nullptr));
  return {*connection_, statement};
}

void Database::execute(std::string_view sql) {
  if (connection_->fault) return;
  connection_->check(sqlite3_exec(connection_->handle, std::string(sql).c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::query_integer(std::string_view sql) {
  Statement query = prepare(sql);
  return query.step() ? query.integer(0) : 0;
}

bool Database::is_unavailable() const {
  return connection_->fault_code == SQLITE_BUSY || connection_->fault_code == SQLITE_READONLY;
}

Result<> Database::status() const { return connection_->fault ? Result<>(fail(*connection_->fault)) : Result<>(); }

void Database::become_sole_writer() {
  execute("PRAGMA user_version");  // in WAL mode, the first read makes the log
  connection_->is_sole_writer = true;
  connection_->watch_header();
}

Result<> Database::check_file() {
  connection_->check_file();
  return status();
}

void Database::begin() {
  connection_->check_file();
  execute("BEGIN IMMEDIATE");
  if (!connection_->fault) connection_->watch_header();
}

Result<> Database::commit() {
  connection_->check_file();
  execute("COMMIT");
  if (connection_->fault) return status();
  if (connection_->is_sole_writer)
    connection_->watch_header();
  else
    connection_->stop_watching_header();
  return status();
}

}  // namespace chuhe::store
