#pragma once

#include <cstdint>

#include "common/core/bytes.h"

// Numbers as LEB128: seven bits a byte, the lowest first, with the top bit set in all bytes but the last.
namespace chuhe::collection {

inline void append_varint(std::string& bytes, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes += char(value | 0x80);
  bytes += char(value);
}

inline std::uint64_t read_varint(ByteReader& reader) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = reader.read<std::uint8_t>();
    value |= std::uint64_t(byte & 0x7F) << shift;
    if (byte < 0x80) break;
  }
  return value;
}

/// Appends the length, and then the bytes.
inline void append_sized(std::string& bytes, std::string_view text) {
  append_varint(bytes, text.size());
  bytes += text;
}

inline std::string_view read_sized(ByteReader& reader) { return reader.take(read_varint(reader)); }

}  // namespace chuhe::collection
