#include "engine/play/saved/autosave.h"

#include <atomic>
#include <random>

namespace chuhe::web_play {
namespace {

std::uint32_t version_of(const AnySession& session) {
  return std::visit([](const auto& game) { return game.version(); }, session);
}

bool is_changed(const AnySession& session) {
  return std::visit([](const auto& game) { return game.is_changed(); }, session);
}

SavedPlace place_in(const Library& library) {
  return std::visit(
      [&](const auto& game) {
        SavedPlace place{library.index(), game.cursor().place()};
        if (const std::optional<Match>& match = game.match(); game.is_playing() && match->has_clock())
          place.clock.emplace(match->clock.left(match->to_move, steady_clock::now()), match->plies);
        return place;
      },
      library.session());
}

/// Each is later than the one before, so that two changes in one millisecond are listed in their order.
std::int64_t time_of_change() {
  static std::atomic<std::int64_t> last = 0;
  std::int64_t before = last;
  std::int64_t now = 0;
  do now = std::max<std::int64_t>(unix_milliseconds(), before + 1);
  while (!last.compare_exchange_weak(before, now));
  return now;
}

std::string new_entry_name() { return fmt::format("game-{}-{:08x}", unix_milliseconds(), std::random_device()()); }

}  // namespace

std::string entry_name_for(std::string_view bundle) {
  return fmt::format("file-{:x}-{:x}", std::hash<std::string_view>()(bundle), bundle.size());
}

Autosave::Autosave(Store& store, std::string entry, EntryIndex index, const Library& library)
    : store_(&store), entry_(std::move(entry)), index_(std::move(index)), is_stored_(true), has_files_(true) {
  // Chapters that have moved, since the files read differently now, get a new entry at the first save.
  const bool is_in_step = library.size() == index_.chapters;
  if (!is_in_step) start_entry("");
  for (const auto& [chapter, session] : library.sessions())
    if (library.is_restored(chapter) && is_in_step) versions_[chapter] = version_of(session);
}

std::vector<std::size_t> Autosave::unsaved_chapters(const Library& library) const {
  std::vector<std::size_t> chapters;
  for (const auto& [chapter, session] : library.sessions()) {
    const bool needs_file = library.is_restored(chapter) || is_changed(session);
    const auto saved = versions_.find(chapter);
    if (needs_file && (saved == versions_.end() || saved->second != version_of(session))) chapters.push_back(chapter);
  }
  return chapters;
}

bool Autosave::has_unsaved_changes(const Library& library) const { return !unsaved_chapters(library).empty(); }

bool Autosave::is_entry_ours() const {
  const Result<std::optional<EntryIndex>> stored = find_entry(*store_, entry_);
  return stored && (*stored ? (*stored)->revision == index_.revision : !is_stored_);
}

bool Autosave::is_entry_deleted() const {
  if (!is_stored_) return false;
  const Result<std::optional<EntryIndex>> stored = find_entry(*store_, entry_);
  return stored && !*stored;
}

void Autosave::start_entry(std::string entry) {
  entry_ = std::move(entry);
  index_ = {};
  is_stored_ = has_files_ = false;
  versions_.clear();
}

void Autosave::save_opened(const Library& library, std::string_view stem) {
  constexpr int kMostCopies = 1000;
  for (int copy = 1; copy <= kMostCopies; ++copy) {
    start_entry(fmt::format("{}-{}", stem, copy));
    if (is_entry_ours()) return note(write(library));
  }
  start_entry(new_entry_name());
  note(write(library));
}

void Autosave::touch(const Library& library) {
  store_->with_lock(entry_, [&] {
    if (is_stored_ && is_entry_ours()) note(write(library));
  });
}

bool Autosave::save_changes(const Library& library) {
  if (!has_unsaved_changes(library) && failure_.empty()) return false;
  bool is_copy = false;
  store_->with_lock(entry_, [&] {
    const bool is_ours = !entry_.empty() && is_entry_ours();
    is_copy = !entry_.empty() && !is_ours && !is_entry_deleted();
    if (!is_ours) start_entry(new_entry_name());
    const std::int64_t revision = index_.revision++;
    note(write(library));
    if (!failure_.empty()) index_.revision = revision;
  });
  return is_copy && failure_.empty();
}

void Autosave::save_place(const Library& library) {
  save_changes(library);
  if (failure_.empty() && place_in(library) != index_.place) touch(library);
}

void Autosave::discard() {
  if (!entry_.empty() && is_entry_ours()) (void)store_->remove(entry_);
  start_entry("");
}

/// The index comes last, so that an entry never lists what is not there.
Result<> Autosave::write(const Library& library) {
  if (!has_files_ && !library.files().empty())
    if (Result<> written = store_->write(files_key(entry_), library.files()); !written) return written;
  has_files_ = true;
  std::map<std::size_t, std::uint32_t> versions = versions_;
  for (const std::size_t chapter : unsaved_chapters(library)) {
    const AnySession& session = library.sessions().at(chapter);
    const std::string bytes = std::visit([](const auto& game) { return write_game_state(game.game()); }, session);
    if (Result<> written = store_->write(chapter_key(entry_, chapter), bytes); !written) return written;
    versions[chapter] = version_of(session);
  }
  EntryIndex index{.revision = index_.revision,
                   .changed = time_of_change(),
                   .name = library.name(),
                   .chapters = library.size(),
                   .file_chapters = library.file_chapters(),
                   .place = place_in(library),
                   .listed = library.listed(library.index()),
                   .is_chess = std::holds_alternative<Session<Chess>>(library.session()),
                   .is_unfinished = std::visit([](const auto& game) { return game.is_playing(); }, library.session())};
  if (library.size() > 1)
    index.listed = {.title = library.name()};
  else if (index.listed.title.empty())
    index.listed.title = library.name();
  for (const auto& [chapter, version] : versions) index.written.push_back(chapter);
  return store_->write(index_key(entry_), write_index(index)).map([&] {
    index_ = std::move(index);
    versions_ = std::move(versions);
    is_stored_ = true;
  });
}

}  // namespace chuhe::web_play
