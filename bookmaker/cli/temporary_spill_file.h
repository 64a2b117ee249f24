#pragma once

#include "common/bookmaking/count_sorter.h"
#include "common/system/temporary_file.h"

namespace chuhe::bookmaker {

/// Takes the counts that exceed --memory. The file is made when it is first needed.
class TemporarySpillFile : public book::SpillFile {
 public:
  /// An empty `folder` is the system's.
  explicit TemporarySpillFile(std::string folder) : folder_(std::move(folder)) {}

  std::uint64_t size() const { return size_; }

  Result<> append(std::span<const std::byte> bytes) override {
    if (!file_) {
      Result<TemporaryFile> file = TemporaryFile::create(folder_);
      if (!file) return fail(file.error());
      file_.emplace(std::move(*file));
      file_->drop_name();
    }
    size_ += bytes.size();
    return file_->append(bytes);
  }

  Result<> read(std::uint64_t offset, std::span<std::byte> bytes) override {
    const Result<std::size_t> count = file_->read(offset, bytes);
    if (!count) return fail(count.error());
    if (*count != bytes.size()) return fail("{}: the temporary file was cut short", file_->path());
    return {};
  }

 private:
  std::string folder_;
  std::optional<TemporaryFile> file_;
  std::uint64_t size_ = 0;
};

}  // namespace chuhe::bookmaker
