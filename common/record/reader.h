#pragma once

#include <optional>
#include <string>

#include "common/record/entry.h"
#include "common/record/format.h"
#include "common/rules/game_kind.h"

// Reads games from a file of any format.
namespace chuhe {

/// What the user has said about the input. Whatever is not set is detected.
struct ReadOptions {
  std::optional<Encoding> encoding;  ///< ignored by formats that have a fixed one
  std::optional<GameKind> game;      ///< for PGN whose tags do not say
  bool game_per_line = false;        ///< unnumbered lines are separate games, even if they would play as one
  bool promotion = false;            ///< text may have moves of the Promotion variant
  /// Reads a game database by its path. That needs SQLite, which this library does without. If unset, one is refused.
  Result<> (*read_database)(const std::string& path, const RecordSink& sink) = nullptr;
};

/// The longest file of any format but text, tables and JSON, which are streamed and may have any length.
inline constexpr std::size_t kMaxRecordFile = std::size_t(1) << 30;

/// The mark of a game database, as SQLite's application id.
inline constexpr std::string_view kGameDatabaseMark = "CHGD";
/// Whether the bytes ahead are those of a game database. `read_records` counts one as a table.
bool is_game_database(ByteSource& source);

/// Hands each game to `sink` in order. A game's faults are in its entry; the error is for a fault of the file as a
/// whole, and may come after some games. It does not name the file. `path` is only a hint, and may be empty.
Result<RecordFormat> read_records(ByteSource& source, std::string_view path, const ReadOptions& options,
                                  const RecordSink& sink);

/// Opens `path`, or the standard input for `-`, and reads it as above.
Result<RecordFormat> read_records(const std::string& path, const ReadOptions& options, const RecordSink& sink);

}  // namespace chuhe
