#include "tests/support/scratch.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "common/core/files.h"
#include "common/system/atomic_file.h"

namespace chuhe::test {

namespace fs = std::filesystem;

Scratch::Scratch() : folder_(fs::temp_directory_path() / "chuhe 测试-XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error(system_error(folder_).message);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::path(std::string_view name) const {
  return name.empty() ? folder_ : (fs::path(folder_) / name).string();
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  if (const Result<> written = write_file_atomically(path(name), bytes); !written)
    throw std::runtime_error(written.error().message);
  return path(name);
}

std::string Scratch::read(std::string_view name) const {
  const Result<std::string> bytes = read_file(path(name), 1 << 30);
  if (!bytes) throw std::runtime_error(bytes.error().message);
  return *bytes;
}

std::vector<std::string> Scratch::files() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder_))
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder_));
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace chuhe::test
