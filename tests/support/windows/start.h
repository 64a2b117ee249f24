#pragma once

#include <stdexcept>

#include "common/system/windows/spawn.h"

namespace chuhe::test {

/// Throws if the program cannot be started.
inline Spawned start_program(const std::vector<std::string>& words, const std::string& folder, HANDLE input,
                             HANDLE output, HANDLE errors) {
  const Launch launch{words[0], {words.begin() + 1, words.end()}, folder};
  Result<Spawned> child = find_program(launch.program).and_then([&](const std::string& path) {
    return spawn(launch, path, input, output, errors);
  });
  if (!child) throw std::runtime_error(child.error().message);
  return std::move(*child);
}

inline int wait_for_exit(const Spawned& child) {
  DWORD status = 0;
  WaitForSingleObject(child.process.get(), INFINITE);
  GetExitCodeProcess(child.process.get(), &status);
  return int(status);
}

}  // namespace chuhe::test
