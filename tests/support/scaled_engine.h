#pragma once

#include <filesystem>

#include <fmt/core.h>

#include "tests/support/scratch.h"

namespace chuhe::test {

/// Makes a UCI engine that is Chuhe with every centipawn score multiplied, and gives its path.
inline std::string scaled_engine(const Scratch& folder, int factor) {
  std::string path = folder.write(fmt::format("times-{}", factor), fmt::format(R"sh(#!/bin/bash
'{}/chuhe' | while read -r line; do
  if [[ $line =~ ^(.*score\ cp\ )(-?[0-9]+)(.*) ]]; then line=${{BASH_REMATCH[1]}}$((BASH_REMATCH[2] * {}))${{BASH_REMATCH[3]}}; fi
  echo "$line"
done
)sh",
                                                                               CHUHE_BIN_DIR, factor));
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  return path;
}

}  // namespace chuhe::test
