#include "common/store/connection.h"

#include <cerrno>
#include <filesystem>

#include <sqlite3.h>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/core/windows/errors.h"

namespace chuhe::store {
namespace {

constexpr std::size_t kHeaderBytes = 100;
/// This byte is 2 in WAL mode. Any reader's checkpoint may then change the counters that follow it.
constexpr std::size_t kReadVersionByte = 19;

/// SQLite's reasons that the catalogues have. Rarer ones stay in its words.
[[maybe_unused]] constexpr std::string_view kSqliteReasons[] = {
    msg("database disk image is malformed"),     msg("database or disk is full"),     msg("file is not a database"),
    msg("attempt to write a readonly database"), msg("unable to open database file"), msg("disk I/O error")};

Error moved_error(std::string_view path) {
  return {tr("{}: it was deleted, moved or replaced while it was being written", printable(path))};
}

/// The cause of SQLite's last failed system call, as a value of `errno`.
int system_cause(sqlite3* handle) {
#ifdef _WIN32
  return sqlite3_system_errno(handle) == 0 ? 0 : errno_of_windows_error(sqlite3_system_errno(handle));
#else
  return sqlite3_system_errno(handle);
#endif
}

bool is_over_quota() {
#ifdef EDQUOT
  if (errno == EDQUOT) return true;
#endif
  return errno == EFBIG;
}

}  // namespace

Connection::~Connection() {
  if (wal_identity_ && (has_moved() || is_overwritten())) remove_orphaned_wal();
  sqlite3_close_v2(handle);
}

void Connection::check(int code) {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE || fault) return;
  fault_code = code;
  // SQLite's own words, such as "disk I/O error", leave out the system's reason. After a rollback it has forgotten it.
  const bool lacks_room = code == SQLITE_IOERR && is_over_quota();
  const int cause = code == SQLITE_READONLY && is_for_writing         ? EACCES
                    : lacks_room                                      ? errno
                    : code == SQLITE_CANTOPEN || code == SQLITE_IOERR ? system_cause(handle)
                                                                      : 0;
  if (sqlite3_extended_errcode(handle) == SQLITE_READONLY_DBMOVED) {
    fault = moved_error(path);
  } else if (code == SQLITE_BUSY) {
    fault = Error{tr("{}: another program is using it, and the database is locked", printable(path))};
  } else if (cause != 0) {
    errno = cause;
    fault = system_error(path);
  } else {
    fault = Error{tr("{}: {}", printable(path), printable(translate(sqlite3_errmsg(handle))))};
  }
}

void Connection::check_file() {
  if (fault || !guards_file) return;
  if (has_moved())
    fault = moved_error(path);
  else if (is_overwritten())
    fault = Error{tr("{}: another program changed it while it was being written", printable(path))};
}

void Connection::watch_header() {
  header_ = read_header();
  if (header_->size() == kHeaderBytes)
    wal_identity_.reset();
  else if (!wal_identity_)
    wal_identity_ = file_identity(wal_path());
}

bool Connection::has_moved() const {
  int moved = 0;
  sqlite3_file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

/// Through SQLite's descriptor, since closing another one would drop SQLite's locks.
std::string Connection::read_header() const {
  std::string header(kHeaderBytes, '\0');
  sqlite3_file* file = nullptr;
  sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  // A temporary database may have no file yet.
  if (file != nullptr && file->pMethods != nullptr) file->pMethods->xRead(file, header.data(), kHeaderBytes, 0);
  if (header[kReadVersionByte] == 2) header.resize(kReadVersionByte + 1);
  return header;
}

std::string Connection::wal_path() const { return sqlite3_filename_wal(sqlite3_db_filename(handle, "main")); }

/// SQLite would apply the write-ahead log (WAL) to the next file with this name. If the database was only moved, the
/// log is written into it first.
void Connection::remove_orphaned_wal() {
  sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  if (!is_overwritten()) {
    sqlite3_exec(handle, "ROLLBACK", nullptr, nullptr, nullptr);
    sqlite3_wal_checkpoint_v2(handle, "main", SQLITE_CHECKPOINT_FULL, nullptr, nullptr);
  }
  if (file_identity(wal_path()) != wal_identity_) return;  // it is a new database's
  std::error_code ignored;
  std::filesystem::remove(wal_path(), ignored);
  std::filesystem::remove(fmt::format("{}-shm", sqlite3_db_filename(handle, "main")), ignored);
}

}  // namespace chuhe::store
