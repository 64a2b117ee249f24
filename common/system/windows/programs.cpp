// Where the programs of process.h are found.

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/system/file_system.h"
#include "common/system/paths.h"
#include "common/system/process.h"

namespace chuhe {

Result<std::string> find_program(const std::string& program) {
  const std::string name = with_slashes(program);
  std::vector<std::string> places = {name};
  const bool is_path = name.find_first_of("/:") != std::string::npos;
  if (!is_path) {
    // As Windows does, and so that the programs of the zip find each other without PATH.
    places.push_back(beside_program(name));
    const wchar_t* const path = _wgetenv(L"PATH");
    const std::string folders = from_wide(path != nullptr ? path : L"");
    for (const std::string_view folder : split(folders, ';'))
      if (!folder.empty()) places.push_back(fmt::format("{}/{}", without_quotes(folder), name));
  }
  for (const std::string& place : places)
    for (const char* extension : {"", ".exe", ".com", ".bat", ".cmd"})
      if (is_executable(place + extension)) return absolute_path(place + extension);
  if (!is_path) return fail("{}: no such program on PATH", in_quotes(program));
  return file_exists(name) ? fail("{}: not an executable file", printable(name))
                           : fail("{}: no such program", printable(name));
}

std::string default_engine() { return with_slashes(beside_program("chuhe.exe")); }

}  // namespace chuhe
