#pragma once

#include "common/store/database.h"

// The file of a game database. docs/collection.md describes its tables.
namespace chuhe::collection {

/// Games are numbered from 1 without gaps, and keep their numbers.
using GameNumber = std::uint32_t;
inline constexpr GameNumber kMostGames = 1'000'000'000;

/// The index has a part of its own, a segment, for each run of this many numbers.
inline constexpr GameNumber kSegmentGames = 1 << 14;

Result<store::Database> open_game_tables(const std::string& path, store::Access access);

/// Fails if the numbers cannot be those of a sound database.
Result<GameNumber> count_games(store::Database& database);

Error damaged_database(const store::Database& database);

}  // namespace chuhe::collection
