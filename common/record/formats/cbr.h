#pragma once

#include <span>

#include "common/record/entry.h"
#include "common/record/writer.h"

namespace chuhe {

/// Reads one game of XiangQi Bridge 3. `offset` is where it lies in its file, if that is a library.
RecordEntry read_cbr(std::string_view bytes, std::uint64_t offset = 0);

/// A field of UTF-16 text. What follows its terminator is leftover memory.
std::string read_cbr_text(std::string_view field);

/// Writes version 2. No loss is reported for `library_tags`, which a library around the game holds.
WrittenRecord write_cbr(const Record<Xiangqi>& record, std::span<const std::string_view> library_tags = {});

/// Where a tag lies in a header, as UTF-16 text.
struct BridgeField {
  std::string_view tag;
  std::size_t at;
  std::size_t size;
};

/// Puts text into a field of zeros. What does not fit before a terminator is cut, and reported.
void write_cbr_text(WrittenRecord& written, const BridgeField& field, std::string_view text, std::string_view format);

/// Where a game's GUID lies.
inline constexpr std::size_t kCbrGuidAt = 20;
/// The 16 bytes of a GUID that depends on the arguments alone, so that the same games always give the same file.
std::string guid_of(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace chuhe
