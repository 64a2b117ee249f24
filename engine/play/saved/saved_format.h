#pragma once

#include "engine/play/game/game_state.h"
#include "engine/play/library/listed_game.h"

// The files of a saved entry. docs/play.md describes them.
namespace chuhe::web_play {

inline constexpr int kSavedGamesVersion = 1;

/// Where the user was in an entry.
struct SavedPlace {
  std::size_t chapter = 0;
  int node = 0;  ///< in pre-order
  /// What the clock of the side to move showed, and after how many plies of the match.
  std::optional<std::pair<milliseconds, int>> clock;

  bool operator==(const SavedPlace&) const = default;
};

/// An entry's table of contents. It is written last, and it is all that a list of the entries reads.
struct EntryIndex {
  std::int64_t revision = 0;  ///< grows with each change of a game; 0 for files as they were opened
  std::int64_t changed = 0;   ///< Unix milliseconds
  std::string name;
  std::size_t chapters = 1;
  std::size_t file_chapters = 0;     ///< how many of them the entry's files held; 0 if it has no files
  std::vector<std::size_t> written;  ///< the chapters that have a file of their own, in order
  SavedPlace place;
  ListedGame listed;
  bool is_chess = false;
  bool is_unfinished = false;
};

std::string write_index(const EntryIndex& index);
Result<EntryIndex> read_index(std::string_view bytes);

/// A JSON record, with the match as a further member.
template <Game G>
std::string write_game_state(const GameState<G>& game);
Result<AnyGameState> read_game_state(std::string_view bytes);

}  // namespace chuhe::web_play
