#pragma once

#include <optional>
#include <string>

#include "common/core/result.h"
#include "common/system/file_system.h"

struct sqlite3;

namespace chuhe::store {

/// The SQLite handle and its first error, which a `Database` shares with its statements.
struct Connection {
  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  /// Records a result code of SQLite as the fault, if it is the first error.
  void check(int code);
  /// Records a fault if the file has been deleted or moved, or overwritten since `watch_header`.
  void check_file();
  void watch_header();
  void stop_watching_header() { header_.reset(); }

  std::string path;
  sqlite3* handle = nullptr;
  std::optional<Error> fault;
  int fault_code = 0;        ///< SQLite's, if the fault is one of its own
  bool guards_file = false;  ///< whether `check_file` does anything
  bool is_for_writing = false;
  bool is_sole_writer = false;

 private:
  bool has_moved() const;
  std::string read_header() const;
  bool is_overwritten() const { return header_ && *header_ != read_header(); }
  std::string wal_path() const;
  void remove_orphaned_wal();

  std::optional<std::string> header_;
  std::optional<FileIdentity> wal_identity_;
};

}  // namespace chuhe::store
