#include "common/core/shared_library.h"

#include <algorithm>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include "common/core/bytes.h"
#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/core/system.h"

namespace chuhe {
namespace {

/// The loader crashes on a truncated 64-bit ELF file. Such a file lacks its section table, which comes last.
Result<> check_whole_library(const std::string& path) {
  const Result<FileHandle> file = open_file(path, "rb");
  if (!file) return fail(file.error());
  std::string header(64, '\0');
  header.resize(std::fread(header.data(), 1, header.size(), file->get()));
  if (!header.starts_with("\177ELF\2\1")) return {};
  ByteReader reader(header);
  reader.take(40);
  const auto sections = reader.read<std::uint64_t>();
  reader.take(10);
  const std::uint64_t each = reader.read<std::uint16_t>();
  const std::uint64_t count = reader.read<std::uint16_t>();
  std::fseek(file->get(), 0, SEEK_END);
  if (reader.overran() || sections + each * count > std::uint64_t(std::ftell(file->get())))
    return fail("{}: the library is cut short", printable(path));
  return {};
}

}  // namespace

Result<SharedLibrary> SharedLibrary::open_file(const std::string& path) {
  // A bare name would be looked for among the system's libraries.
  const bool bare = path.find_first_of("/\\") == std::string::npos;
  return check_whole_library(path).and_then([&] { return open_installed(bare ? "./" + path : path); });
}

#ifdef _WIN32

Result<SharedLibrary> SharedLibrary::open_installed(const std::string& name) {
  std::wstring path = to_wide(name);
  std::ranges::replace(path, L'/', L'\\');
  HMODULE handle = LoadLibraryW(path.c_str());
  if (!handle) return fail("{}: cannot be loaded as a library (error {})", printable(name), GetLastError());
  return SharedLibrary({handle, [](HMODULE loaded) { FreeLibrary(loaded); }});
}

void* SharedLibrary::address_of(const char* symbol) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_.get()), symbol));
}

#else

Result<SharedLibrary> SharedLibrary::open_installed(const std::string& name) {
  void* handle = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle) return SharedLibrary({handle, dlclose});
  const std::string reason = dlerror();
  return fail("{}", printable(reason.starts_with(name) ? reason : name + ": " + reason));
}

void* SharedLibrary::address_of(const char* symbol) const { return dlsym(handle_.get(), symbol); }

#endif

}  // namespace chuhe
