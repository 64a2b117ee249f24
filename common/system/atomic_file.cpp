#include "common/system/atomic_file.h"

#include <filesystem>
#include <system_error>

#include "common/core/system.h"
#include "common/system/file_system.h"
#include "common/system/unfinished_files.h"

namespace chuhe {

namespace fs = std::filesystem;

AtomicFile::AtomicFile(std::string path, std::string temporary, FileHandle file)
    : path_(std::move(path)), temporary_(std::move(temporary)), file_(std::move(file)) {}

Result<AtomicFile> AtomicFile::create(const std::string& path) {
  std::error_code ignored;
  const std::optional<FileStatus> old = file_status(path);
  if (old && !old->regular)
    return open_file(path, "wb").map([&](FileHandle file) { return AtomicFile(path, "", std::move(file)); });

  // Renaming would replace even a file that is protected from writing.
  if (old && !is_writable(path)) return fail(system_error(path));

  // Replace what a link points to, not the link.
  const fs::path target = old && fs::is_symlink(path, ignored) ? fs::canonical(path, ignored) : fs::path(path);
  const fs::path temporary = target.parent_path() / unfinished_file_name();
  FileHandle file = create_unfinished_file(temporary.string());
  if (!file) return fail(system_error(path));
  if (old) fs::permissions(temporary, fs::status(path, ignored).permissions(), ignored);
  return AtomicFile(target.string(), temporary.string(), std::move(file));
}

AtomicFile::~AtomicFile() {
  if (!file_ || temporary_.empty()) return;
  file_.reset();
  std::error_code ignored;
  fs::remove(temporary_, ignored);
  forget_unfinished_file(temporary_);
}

Result<> AtomicFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
    return fail(system_error(path_));
  return {};
}

Result<> AtomicFile::commit() {
  if (std::fflush(file_.get()) != 0 || std::ferror(file_.get())) return fail(system_error(path_));
  if (!temporary_.empty()) {
    // Syncing is slow, so it is done only where a power cut could destroy an older file.
    if (file_exists(path_) && !sync_file(file_.get())) return fail(system_error(path_));
    if (Result<> replaced = replace_file(temporary_, path_); !replaced) return replaced;
    forget_unfinished_file(temporary_);
  }
  file_.reset();
  return {};
}

Result<> write_file_atomically(const std::string& path, std::string_view bytes) {
  Result<AtomicFile> file = AtomicFile::create(path);
  if (!file) return fail(file.error());
  return file->write(bytes).and_then([&] { return file->commit(); });
}

}  // namespace chuhe
