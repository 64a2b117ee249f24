#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/result.h"

namespace chuhe::web_play {

/// Where the user's games are kept: a folder, or a browser's storage. Other tabs may use it at the same time.
/// A key is `ENTRY/NAME`, and both parts have only ASCII letters, digits, dots and hyphens.
class Store {
 public:
  virtual ~Store() = default;

  /// Each ENTRY that has a key, in any order.
  virtual Result<std::vector<std::string>> entries() = 0;
  /// None if there is no such key.
  virtual Result<std::optional<std::string>> read(std::string_view key) = 0;
  /// The key gets all of `bytes`, or keeps what it had. Writes take effect in order.
  virtual Result<> write(std::string_view key, std::string_view bytes) = 0;
  /// Removes all keys of an entry.
  virtual Result<> remove(std::string_view entry) = 0;

  /// Runs `work` while no other tab runs any for the same entry. A browser's worker locks around each step instead.
  virtual void with_lock(std::string_view /*entry*/, const std::function<void()>& work) { work(); }

  /// The folder, to tell the user. Empty for a browser's storage.
  virtual std::string place() const { return {}; }
  /// Why what `write` accepted is not stored yet, for a store that writes later. It keeps the bytes, and tries again.
  virtual std::string late_failure() const { return {}; }
};

}  // namespace chuhe::web_play
