#include "engine/play/saved/saved_games.h"

#include "common/core/strings.h"

namespace chuhe::web_play {
namespace {

constexpr std::size_t kLongestEntryName = 64;

Error error_in(const Store& store, std::string_view key, const Error& error) {
  return {fmt::format("{}{}{}: {}", printable(store.place()), store.place().empty() ? "" : "/", key, error.message)};
}

template <class Parse>
auto read_part(Store& store, const std::string& key, Parse parse) -> decltype(parse(std::declval<std::string&>())) {
  Result<std::optional<std::string>> bytes = store.read(key);
  if (!bytes) return fail(bytes.error());
  if (!*bytes) return fail(error_in(store, key, {tr("it is missing")}));
  return parse(**bytes).map_error([&](const Error& error) { return error_in(store, key, error); });
}

/// The clock is saved with the place, since it runs while nothing changes.
void restore_clock(AnyGameState& any, const SavedPlace& place) {
  std::visit(
      [&](auto& game) {
        if (place.clock && game.is_playing() && game.match->plies == place.clock->second)
          game.match->clock.wind_down(game.match->to_move, place.clock->first);
      },
      any);
}

}  // namespace

bool is_entry_name(std::string_view text) {
  return !text.empty() && text.size() <= kLongestEntryName && std::ranges::all_of(text, [](char c) {
    return is_digit(c) || c == '-' || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
  });
}

std::string index_key(std::string_view entry) { return fmt::format("{}/index", entry); }
std::string files_key(std::string_view entry) { return fmt::format("{}/files", entry); }
std::string chapter_key(std::string_view entry, std::size_t chapter) {
  return fmt::format("{}/game-{}.json", entry, chapter + 1);
}

Result<std::optional<EntryIndex>> find_entry(Store& store, std::string_view entry) {
  if (!is_entry_name(entry)) return std::nullopt;
  const Result<std::optional<std::string>> bytes = store.read(index_key(entry));
  if (!bytes) return fail(bytes.error());
  if (!*bytes) return std::nullopt;
  Result<EntryIndex> index = read_index(**bytes);
  if (!index) return fail(error_in(store, index_key(entry), index.error()));
  return std::move(*index);
}

Result<std::vector<ListedEntry>> list_entries(Store& store) {
  return store.entries().map([&](const std::vector<std::string>& entries) {
    std::vector<ListedEntry> list;
    for (const std::string& entry : entries) {
      Result<std::optional<EntryIndex>> index = find_entry(store, entry);
      if (!index)
        list.push_back({entry, fail(index.error())});
      else if (*index)
        list.push_back({entry, std::move(**index)});
    }
    std::ranges::sort(list, std::greater(), [](const ListedEntry& listed) {
      return std::pair(listed.index ? listed.index->changed : -1, std::string_view(listed.entry));
    });
    return list;
  });
}

Result<Library> load_entry(Store& store, std::string_view entry, const EntryIndex& index, const RulesOfGames& rules,
                           const std::function<void(const std::string&)>& warn) {
  std::optional<Library> library;
  if (index.file_chapters > 0) {
    const Result<> read = read_part(store, files_key(entry), [&](std::string& files) {
      return read_bundle(files).map([&](OpenedFiles opened) {
        library.emplace(index.name, std::move(files), std::move(opened.chapters), rules);
      });
    });
    if (!read) return fail(read.error());
  }
  // If a later reader finds other games in the files, the changed chapters go after them and hide none.
  const bool is_in_step = !library || library->size() == index.file_chapters;
  for (const std::size_t chapter : index.written) {
    Result<AnyGameState> game = read_part(store, chapter_key(entry, chapter), read_game_state);
    if (!game && index.file_chapters > 0) {
      warn(tr("the changes to game {} are left out: {}", chapter + 1, game.error().message));
      continue;
    }
    if (!game) return fail(game.error());
    restore_clock(*game, index.place);
    if (library)
      library->restore(is_in_step ? std::min(chapter, library->size()) : library->size(), std::move(*game));
    else
      library.emplace(std::move(*game), rules, index.name);
  }
  library->show(std::min(index.place.chapter, library->size() - 1));
  std::visit([&](auto& session) { session.navigate().go_to_place(index.place.node); }, library->session());
  return std::move(*library);
}

}  // namespace chuhe::web_play
