#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/core/result.h"

namespace chuhe::web {

/// Makes a ZIP archive in memory, of any number of files with names in UTF-8.
class ZipWriter {
 public:
  /// Fails if the archive would pass 2 GB.
  Result<> add(std::string_view name, std::string_view bytes);
  std::string finish() &&;

 private:
  std::string files_;
  std::string directory_;
  std::uint64_t count_ = 0;
};

}  // namespace chuhe::web
