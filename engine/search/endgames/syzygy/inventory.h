#pragma once

#include <optional>
#include <vector>

#include "common/rules/games.h"

// Which tables some folders hold. Fathom trusts what it reads, so they are checked before it does.
namespace chuhe::engine::syzygy {

#ifdef _WIN32
inline constexpr char kFolderSeparator = ';';
#else
inline constexpr char kFolderSeparator = ':';
#endif
inline constexpr int kMostTablePieces = 7;

/// How many there are of each piece.
struct Material {
  ByColor<chess::ByType<int>> counts{};

  /// From a table's name, such as `KRvKP`.
  static std::optional<Material> parse(std::string_view name);
  static Material of(const Position<Chess>& pos);

  int pieces() const;
  /// Whether captures and promotions can lead to the other, with the colours either way round.
  bool may_become(const Material& other) const;
};

/// The sound and the damaged tables that were found.
struct Inventory {
  std::vector<std::string> folders;  ///< those that could be read
  std::vector<Material> wdl_tables;  ///< of the sound .rtbw files
  int dtz_count = 0;                 ///< sound .rtbz files
  std::vector<Material> damaged_wdl_tables;
  std::vector<Material> damaged_dtz_tables;
  std::vector<Error> faults;
};

/// `folders` are separated by kFolderSeparator or `;`.
Inventory take_inventory(std::string_view folders);

}  // namespace chuhe::engine::syzygy
