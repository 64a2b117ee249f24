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

struct Material {
  ByColor<chess::ByType<int>> counts{};

  /// From a table's name, such as `KRvKP`.
  static std::optional<Material> parse(std::string_view name);
  static Material of(const Position<Chess>& pos);

  int pieces() const;
  /// Whether captures and promotions can lead to the other, with the colours either way round.
  bool may_become(const Material& other) const;
};

struct Inventory {
  std::vector<std::string> folders;  ///< those that could be read
  std::vector<Material> results;     ///< of the sound .rtbw files
  int distances = 0;                 ///< sound .rtbz files
  std::vector<Material> damaged_results;
  std::vector<Material> damaged_distances;
  std::vector<Error> faults;
};

/// `folders` are separated by kFolderSeparator or `;`.
Inventory take_inventory(std::string_view folders);

}  // namespace chuhe::engine::syzygy
