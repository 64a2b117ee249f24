#pragma once

#include "common/core/bytes.h"
#include "common/core/result.h"
#include "common/core/strings.h"
#include "common/core/translation.h"

// The header of networks and shards: 8 magic bytes, a 32-bit version, and the game's name in 12 bytes.
namespace chuhe::engine {

/// What identifies one of these binary formats.
struct FileFormat {
  std::string_view magic;
  std::string_view name;  ///< for messages
  std::uint32_t version;
};

inline constexpr std::size_t kGameNameBytes = 12;

inline std::string file_header(const FileFormat& format, std::string_view game) {
  std::string bytes(format.magic);
  append_little_endian(bytes, format.version);
  return bytes.append(game).append(kGameNameBytes - game.size(), '\0');
}

/// Gives the file's version. Fails on another format, a newer version or another game.
inline Result<std::uint32_t> read_file_header(ByteReader& reader, const FileFormat& format, std::string_view game) {
  if (reader.take(format.magic.size()) != format.magic) return fail("not a Chuhe {}", translate(format.name));
  const auto version = reader.read<std::uint32_t>();
  std::string_view name = reader.take(kGameNameBytes);
  name = name.substr(0, name.find('\0'));
  if (reader.overran()) return fail("the {} is cut short, in its header", translate(format.name));
  if (version == 0 || version > format.version)
    return fail("the {} has version {}, and this program reads up to {}; it needs a newer Chuhe",
                translate(format.name), version, format.version);
  if (name != game) return fail("the {} is for {}, not for {}", translate(format.name), in_quotes(name), game);
  return version;
}

}  // namespace chuhe::engine
