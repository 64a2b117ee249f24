#pragma once

#include "common/core/bytes.h"
#include "common/core/result.h"
#include "common/core/strings.h"

// The engine's binary files start alike: 8 bytes that name the kind, a 32-bit version, and the game's name in 12.
namespace chuhe::engine {

struct FileKind {
  std::string_view magic;
  std::string_view name;
  std::uint32_t version;
};

inline constexpr std::size_t kGameNameBytes = 12;

inline std::string file_header(const FileKind& kind, std::string_view game) {
  std::string bytes(kind.magic);
  append_little_endian(bytes, kind.version);
  return bytes.append(game).append(kGameNameBytes - game.size(), '\0');
}

inline Result<> read_file_header(ByteReader& reader, const FileKind& kind, std::string_view game) {
  if (reader.take(kind.magic.size()) != kind.magic) return fail("not a Chuhe {}", kind.name);
  const auto version = reader.read<std::uint32_t>();
  std::string_view name = reader.take(kGameNameBytes);
  name = name.substr(0, name.find('\0'));
  if (reader.overran()) return fail("the {} is cut short, in its header", kind.name);
  if (version == 0 || version > kind.version)
    return fail("the {} has version {}, and this program reads up to {}; it needs a newer Chuhe", kind.name, version,
                kind.version);
  if (name != game) return fail("the {} is for {}, not for {}", kind.name, in_quotes(name), game);
  return {};
}

}  // namespace chuhe::engine
