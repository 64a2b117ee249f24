#pragma once

#include <map>
#include <set>

#include "engine/play/saved/store.h"

namespace chuhe::test {

/// The board's saved games in memory. It can be made to refuse writes, as a full disk or a killed program would.
class MemoryStore final : public web_play::Store {
 public:
  Result<std::vector<std::string>> entries() override {
    std::set<std::string> names;
    for (const auto& [key, bytes] : files) names.insert(key.substr(0, key.find('/')));
    return std::vector(names.begin(), names.end());
  }
  Result<std::optional<std::string>> read(std::string_view key) override {
    const auto found = files.find(std::string(key));
    return found == files.end() ? std::nullopt : std::optional(found->second);
  }
  Result<> write(std::string_view key, std::string_view bytes) override {
    if (writes_left == 0) return fail("the disk is full");
    --writes_left;
    files[std::string(key)] = bytes;
    return {};
  }
  Result<> remove(std::string_view entry) override {
    std::erase_if(files, [&](const auto& file) { return file.first.starts_with(std::string(entry) + '/'); });
    return {};
  }

  std::map<std::string, std::string> files;
  std::size_t writes_left = SIZE_MAX;
};

}  // namespace chuhe::test
