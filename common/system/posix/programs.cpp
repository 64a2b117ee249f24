// Where the programs of process.h are found.

#include <filesystem>

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/system/file_system.h"
#include "common/system/process.h"

namespace chuhe {

Result<std::string> find_program(const std::string& program) {
  std::error_code ignored;
  if (program.find('/') != std::string::npos) {
    if (is_executable(program)) return std::filesystem::absolute(program, ignored).string();
    return std::filesystem::exists(program, ignored) ? fail("{}: not an executable file", printable(program))
                                                     : fail("{}: no such program", printable(program));
  }
  // Debian keeps its engines in /usr/games, which root's PATH lacks.
  const char* const path = std::getenv("PATH");
  const std::string folders = fmt::format("{}:/usr/games", path != nullptr ? path : "/usr/bin:/bin");
  for (const std::string_view folder : split(folders, ':'))
    if (const std::filesystem::path found = std::filesystem::path(folder) / program; is_executable(found))
      return std::filesystem::absolute(found, ignored).string();
  if (!is_executable(program)) return fail("{}: no such program on PATH", in_quotes(program));
  return fail("{}: no such program on PATH; for the one in this folder, write ./{}", in_quotes(program),
              printable(program));
}

std::string default_engine() { return beside_program("chuhe"); }

}  // namespace chuhe
