#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <type_traits>

namespace chuhe {

/// Appends an integer, least significant byte first.
template <std::integral T>
void append_little_endian(std::string& bytes, T value) {
  for (std::size_t i = 0; i < sizeof(T); ++i) bytes += char(std::make_unsigned_t<T>(value) >> (8 * i));
}

/// Reads little-endian fields in order. Past the end it gives zeros and sets `overran`, to be checked once.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::size_t count) {
    overran_ |= count > rest_.size();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  template <std::integral T>
  T read() {
    using Unsigned = std::make_unsigned_t<T>;
    const std::string_view bytes = take(sizeof(T));
    Unsigned value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= Unsigned(static_cast<unsigned char>(bytes[i])) << (8 * i);
    return T(value);
  }

  std::size_t remaining() const { return rest_.size(); }
  bool overran() const { return overran_; }

 private:
  std::string_view rest_;
  bool overran_ = false;
};

}  // namespace chuhe
