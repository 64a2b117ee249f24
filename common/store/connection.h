#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/core/result.h"

struct sqlite3;

namespace chuhe::store {

/// An open file and its first fault, which a database shares with its statements.
struct Connection {
  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  /// Takes a result code of SQLite.
  void check(int code);
  /// Makes it a fault if the file has lost its name, or has been written over since `watch_header`.
  void check_file();
  void watch_header();
  void stop_watching_header() { header_.reset(); }

  std::string path;
  sqlite3* handle = nullptr;
  std::optional<Error> fault;
  bool guards_file = false;  ///< whether `check_file` does anything
  bool is_sole_writer = false;

 private:
  bool has_moved() const;
  std::string read_header() const;
  bool is_overwritten() const { return header_ && *header_ != read_header(); }
  std::string wal_path() const;
  void remove_orphaned_wal();

  std::optional<std::string> header_;
  std::optional<std::uint64_t> wal_inode_;
};

}  // namespace chuhe::store
