#include "common/cli/inputs.h"

#include <algorithm>
#include <memory>
#include <set>

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/core/files.h"
#include "common/core/strings.h"

// std::filesystem would parse every path into its parts, which is slow next to reading a small file.
namespace chuhe::cli {
namespace {

struct Child {
  std::string path;
  bool folder;
};

/// In reverse order of name. Pipes and devices are left out, since reading one may never end.
Result<std::vector<Child>> list_folder(const std::string& folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
  if (!listing) return fail(system_error(folder));
  const std::string prefix = folder.ends_with('/') ? folder : folder + '/';
  std::vector<Child> children;
  while (const dirent* item = readdir(listing.get())) {
    if (item->d_name[0] == '.') continue;
    std::string path = prefix + item->d_name;
    struct stat status{};
    const bool resolved = (item->d_type == DT_LNK || item->d_type == DT_UNKNOWN) && stat(path.c_str(), &status) == 0;
    const int type = resolved ? IFTODT(status.st_mode) : item->d_type;
    if (type == DT_DIR || type == DT_REG || type == DT_LNK) children.push_back({std::move(path), type == DT_DIR});
  }
  std::ranges::sort(children, std::greater<>(), &Child::path);
  return children;
}

void walk(const std::string& top, std::set<FileIdentity>& listed, Inputs& inputs) {
  const std::size_t relative_start = top.size() + (top.ends_with('/') ? 0 : 1);
  for (std::vector<Child> pending = {{top, true}}; !pending.empty();) {
    Child next = std::move(pending.back());
    pending.pop_back();
    if (!next.folder) {
      inputs.files.push_back({std::move(next.path), relative_start, false});
    } else if (const auto identity = identify(next.path);
               !identity || listed.insert(*identity).second || next.path == top) {
      if (Result<std::vector<Child>> children = list_folder(next.path))
        std::ranges::move(*children, std::back_inserter(pending));
      else
        inputs.errors.push_back(children.error());
    }
  }
}

}  // namespace

std::optional<FileIdentity> identify(const std::string& path) {
  struct stat status{};
  if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) != 0) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

bool is_folder(const std::string& path) {
  struct stat status{};
  return path != "-" && stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

Result<> spare_inputs(std::span<const std::string> outputs, std::span<const std::string> inputs) {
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
  if (isatty(STDIN_FILENO) != 0) return fail("name a file, or - to read the terminal");
  return std::vector<std::string>{"-"};
}

}  // namespace chuhe::cli
