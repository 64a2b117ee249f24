#include "engine/play/server/folder_store.h"

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/record/reader.h"
#include "common/system/atomic_file.h"
#include "common/system/file_system.h"
#include "engine/play/saved/saved_games.h"

namespace chuhe::web_play {
namespace {

namespace fs = std::filesystem;

Result<> checked(const fs::path& path, const std::error_code& error) {
  if (error) return fail("{}: {}", printable(path.string()), translate(error.message()));
  return {};
}

}  // namespace

Result<std::vector<std::string>> FolderStore::entries() {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
       entry.increment(error))
    names.push_back(entry->path().filename().string());
  if (error == std::errc::no_such_file_or_directory) error.clear();
  return checked(folder_, error).map([&] { return names; });
}

Result<std::optional<std::string>> FolderStore::read(std::string_view key) {
  const fs::path path = folder_ / key;
  if (std::error_code ignored; fs::status(path, ignored).type() == fs::file_type::not_found) return std::nullopt;
  return read_file(path.string(), kMaxRecordFile).map([](std::string bytes) {
    return std::optional(std::move(bytes));
  });
}

Result<> FolderStore::write(std::string_view key, std::string_view bytes) {
  const fs::path path = folder_ / key;
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  return checked(folder_, error).and_then([&] { return write_file_atomically(path.string(), bytes); });
}

/// An entry that has no folder yet is no other tab's, and a disk that cannot lock must still take the game.
void FolderStore::with_lock(std::string_view entry, const std::function<void()>& work) {
  const Result<FolderLock> lock = FolderLock::acquire((folder_ / entry).string());
  work();
}

/// The user may have given a folder that has other things in it, so only what an entry consists of is removed.
Result<> FolderStore::remove(std::string_view entry) {
  const fs::path folder = folder_ / entry;
  std::vector<fs::path> files = {folder_ / index_key(entry), folder_ / files_key(entry)};
  std::error_code error;
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator(); file.increment(error))
    if (file->path().filename().string().starts_with("game-") && file->path().extension() == ".json")
      files.push_back(file->path());
  for (const fs::path& file : files)
    if (fs::remove(file, error); error) return checked(file, error);
  fs::remove(folder, error);
  return {};
}

}  // namespace chuhe::web_play
