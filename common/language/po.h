#pragma once

#include <string>
#include <string_view>
#include <vector>

// Reads gettext's .po files, in UTF-8.
namespace chuhe {

struct PoEntry {
  int line = 0;  ///< where it starts
  std::string context;
  std::string english;
  std::string english_plural;
  std::string translation;  ///< of a text with a plural, the first form
  bool fuzzy = false;
  bool in_page = false;  ///< a JavaScript file uses it
  bool damaged = false;  ///< one of its lines cannot be read
};

/// All entries but the header and the obsolete ones. Blank lines part them, as gettext's tools write them.
std::vector<PoEntry> read_po(std::string_view text);

}  // namespace chuhe
