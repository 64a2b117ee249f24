#pragma once

#include <filesystem>

#include "engine/play/saved/store.h"

namespace chuhe::web_play {

/// A folder with a folder for each entry. It is made at the first write. Any thread may use it.
class FolderStore final : public Store {
 public:
  explicit FolderStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  Result<std::vector<std::string>> entries() override;
  Result<std::optional<std::string>> read(std::string_view key) override;
  Result<> write(std::string_view key, std::string_view bytes) override;
  Result<> remove(std::string_view entry) override;
  void with_lock(std::string_view entry, const std::function<void()>& work) override;
  std::string place() const override { return folder_.string(); }

 private:
  std::filesystem::path folder_;
};

}  // namespace chuhe::web_play
