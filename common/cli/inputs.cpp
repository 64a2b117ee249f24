#include "common/cli/inputs.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/translation.h"
#include "common/system/paths.h"

namespace chuhe::cli {
namespace {

/// A file or a folder inside a folder.
struct FolderEntry {
  std::string path;
  bool folder;
};

/// In reverse order of name. Pipes and devices are left out, since reading one may never end. A broken link stays, so
/// that it is reported.
Result<std::vector<FolderEntry>> list_folder(const std::string& folder) {
  std::vector<FolderEntry> children;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    std::string path = path_text(entry->path());
    if (path[path.rfind('/') + 1] == '.') continue;
    std::error_code ignored;
    if (entry->is_directory(ignored))
      children.push_back({std::move(path), true});
    else if (entry->is_regular_file(ignored) || !entry->exists(ignored))
      children.push_back({std::move(path), false});
  }
  if (error) return fail("{}: {}", printable(folder), translate(error.message()));
  std::ranges::sort(children, std::greater<>(), &FolderEntry::path);
  return children;
}

void walk(const std::string& top, std::set<FileIdentity>& listed, Inputs& inputs) {
  const std::size_t relative_start = top.size() + (top.ends_with('/') ? 0 : 1);
  for (std::vector<FolderEntry> pending = {{top, true}}; !pending.empty();) {
    FolderEntry next = std::move(pending.back());
    pending.pop_back();
    if (!next.folder) {
      inputs.files.push_back({std::move(next.path), relative_start, false});
    } else if (const auto identity = identify(next.path);
               !identity || listed.insert(*identity).second || next.path == top) {
      if (Result<std::vector<FolderEntry>> children = list_folder(next.path))
        std::ranges::move(*children, std::back_inserter(pending));
      else
        inputs.errors.push_back(children.error());
    }
  }
}

}  // namespace

std::optional<FileIdentity> identify(const std::string& path) {
  return path == "-" ? file_identity(stdin) : file_identity(path);
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return path != "-" && std::filesystem::is_directory(path, ignored);
}

Result<> check_outputs_are_not_inputs(std::span<const std::string> outputs, std::span<const std::string> inputs) {
  std::set<FileIdentity> read;
  for (const std::string& input : inputs)
    if (const auto identity = identify(input)) read.insert(*identity);
  for (const std::string& output : outputs)
    if (const auto identity = identify(output); identity && output != "-" && read.contains(*identity))
      return fail("{}: it is an input too, and would be overwritten", printable(output));
  return {};
}

Inputs find_inputs(std::span<const std::string> paths, const std::string& excluded) {
  Inputs inputs;
  std::set<FileIdentity> listed;
  if (is_folder(excluded)) listed.insert(identify(excluded).value_or(FileIdentity()));
  for (const std::string& path : paths) {
    if (is_folder(path)) {
      inputs.has_folder = true;
      walk(path, listed, inputs);
    } else {
      inputs.files.push_back({path, path.rfind('/') + 1, true});
    }
  }
  return inputs;
}

Result<std::vector<std::string>> paths_or_stdin(std::span<const std::string> operands) {
  if (!operands.empty()) return std::vector(operands.begin(), operands.end());
  if (is_terminal(stdin)) return fail("name a file, or - to read the terminal");
  return std::vector<std::string>{"-"};
}

}  // namespace chuhe::cli
