#pragma once

#include "engine/play/library/library.h"
#include "engine/play/saved/saved_format.h"
#include "engine/play/saved/store.h"

// Lists and loads the entries of a store. An error names the entry's file.
namespace chuhe::web_play {

/// An entry, with its index or why that cannot be read.
struct ListedEntry {
  std::string entry;
  Result<EntryIndex> index;
};

/// The latest first, and those that cannot be read last.
Result<std::vector<ListedEntry>> list_entries(Store& store);
/// None if there is no such entry.
Result<std::optional<EntryIndex>> find_entry(Store& store, std::string_view entry);

/// The entry's library, at the place where the user left it. A chapter whose changes cannot be read is taken from
/// the library's files, and `warn` is told.
Result<Library> load_entry(Store& store, std::string_view entry, const EntryIndex& index, const RulesOfGames& rules,
                           const std::function<void(const std::string&)>& warn);

/// Whether the text can name an entry. What the page sends may be anything.
bool is_entry_name(std::string_view text);
std::string index_key(std::string_view entry);
std::string files_key(std::string_view entry);
std::string chapter_key(std::string_view entry, std::size_t chapter);

}  // namespace chuhe::web_play
