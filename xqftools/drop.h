#pragma once

#include "common/cli/desktop/desktop.h"
#include "common/cli/inputs.h"
#include "xqftools/commands.h"

namespace chuhe::xqftools {

/// Converts each dropped file or folder, beside it. `name` is the program's, as `cli::started_as` gives it.
inline std::vector<cli::Words> drop_jobs(std::string_view name, std::span<const std::string> paths) {
  cli::FreeNames names;
  std::vector<cli::Words> jobs;
  for (const std::string& path : paths) {
    // An XQF file holds one game, so even one input may need a folder.
    const std::string_view ending = name == "pgn2xqf" ? "-xqf/" : cli::is_folder(path) ? "-pgn/" : ".pgn";
    jobs.push_back({path, "-o", names.beside(path, ending)});
    if (!is_alias(name)) jobs.back().insert(jobs.back().begin(), "convert");
  }
  return jobs;
}

}  // namespace chuhe::xqftools
