#include "tests/support/scratch.h"

#include <algorithm>
#include <filesystem>
#include <random>
#include <stdexcept>

#include "common/core/files.h"
#include "common/system/atomic_file.h"
#include "common/system/paths.h"

namespace chuhe::test {

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::random_device random;
  do folder_ = path_text(fs::temp_directory_path() / fmt::format("chuhe 测试-{:08x}", random()));
  while (!fs::create_directory(folder_));
  fs::permissions(folder_, fs::perms::owner_all);
}

Scratch::~Scratch() {
  // On Windows, GCC 12's remove_all never returns if a file cannot be deleted.
  std::error_code error;
  std::vector<fs::path> paths = {folder_};
  for (fs::recursive_directory_iterator entry(folder_, fs::directory_options::skip_permission_denied, error), end;
       entry != end; entry.increment(error))
    paths.push_back(*entry);
  for (; !paths.empty(); paths.pop_back()) fs::remove(paths.back(), error);
}

std::string Scratch::path(std::string_view name) const {
  return name.empty() ? folder_ : path_text(fs::path(folder_) / name);
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  if (const Result<> written = write_file_atomically(path(name), bytes); !written)
    throw std::runtime_error(written.error().message);
  return path(name);
}

std::string Scratch::write_script(std::string_view name, std::string_view lines) const {
  if (!kOnWindows) {
    fs::permissions(write(name, fmt::format("#!/bin/sh\n{}\n", lines)), fs::perms::owner_all);
    return path(name);
  }
  if (name.ends_with(".exe")) name.remove_suffix(4);
  write(fmt::format("{}.sh", name), with_host_paths(std::string(lines)));
  return write(fmt::format("{}.exe", name), read_file(CHUHE_BIN_DIR "/chuhe-host-program.exe", 1 << 30).value());
}

std::string Scratch::link_program(std::string_view name, const std::string& program) const {
  if (kOnWindows) return write(fmt::format("{}.exe", name), read_file(program + ".exe", 1 << 30).value());
  fs::create_symlink(program, path(name));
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
    if (!entry.is_directory()) names.push_back(path_text(entry.path().lexically_relative(folder_)));
  std::sort(names.begin(), names.end());
  return names;
}

std::string with_host_paths(std::string text) {
  for (std::size_t at = 0; (at = text.find("Z:/", at)) != std::string::npos;) text.erase(at, 2);
  return text;
}

}  // namespace chuhe::test
