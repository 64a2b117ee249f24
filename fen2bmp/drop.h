#pragma once

#include "common/cli/desktop/desktop.h"
#include "common/cli/inputs.h"
#include "common/core/strings.h"
#include "common/record/format.h"

namespace chuhe::fen2bmp {

/// Draws each dropped file as PNG, beside it. The records and lists of a folder go to a folder beside that.
inline std::vector<cli::Words> drop_jobs(std::span<const std::string> paths) {
  cli::FreeNames names;
  std::vector<cli::Words> jobs;
  for (const std::string& path : paths) {
    const std::string folder = cli::is_folder(path) ? names.beside(path, "-png/") : "";
    for (const cli::InputFile& file : cli::find_inputs({&path, 1}).files) {
      const std::string name = to_lower(file.path);
      if (!file.named && !has_record_extension(name) && !name.ends_with(".fen") && !name.ends_with(".epd")) continue;
      jobs.push_back(
          {file.path, "-o", names.beside(file.named ? path : folder + std::string(file.relative()), ".png")});
    }
  }
  return jobs;
}

}  // namespace chuhe::fen2bmp
