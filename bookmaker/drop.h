#pragma once

#include "common/cli/desktop/desktop.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {

/// Makes one BOOK.DAT of all dropped games, beside the first. An OBK book is converted, and a BOOK.DAT described.
inline std::vector<cli::Words> drop_jobs(std::span<const std::string> paths) {
  cli::FreeNames names;
  std::vector<cli::Words> jobs;
  cli::Words build = {"build"};
  for (const std::string& path : paths) {
    if (to_lower(path).ends_with(".obk"))
      jobs.push_back({"convert", path, "-o", names.beside(path, ".dat")});
    else if (to_lower(path).ends_with(".dat"))
      jobs.push_back({"info", path});
    else
      build.push_back(path);
  }
  if (build.size() == 1) return jobs;
  const std::string folder = build[1].substr(0, build[1].rfind('/') + 1);
  build.insert(build.end(), {"-o", names.beside(folder + "BOOK.DAT", ".DAT")});
  jobs.push_back(build);
  return jobs;
}

}  // namespace chuhe::bookmaker
