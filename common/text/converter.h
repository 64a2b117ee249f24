#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/encoding.h"

namespace chuhe {

/// iconv from one encoding to another. Only common/text uses this; others call `decode` and `encode`.
class Converter {
 public:
  /// This thread's converter. Opening one is slow, so it stays open.
  static Converter& get(Encoding from, Encoding to);

  /// Throws if the system's iconv lacks the conversion.
  Converter(Encoding from, Encoding to);
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter();

  /// Converts up to the first character that cannot be converted, and leaves the rest in `input`.
  void convert(std::string_view& input, std::string& output);
  /// Converts one character. The result is empty if it cannot be converted.
  std::string convert_character(std::string_view input);

 private:
  /// The UTF-8 of a code of two bytes. Its size is 0 until the code has been met.
  struct KnownCode {
    std::array<char, 3> bytes;
    std::uint8_t size;
  };

  void convert_known_codes(std::string_view& input, std::string& output);
  bool learn_code(std::string_view code, KnownCode& known);
  void convert_by_iconv(std::string_view& input, std::string& output);

  /// For reading GBK and Big5, by code without its top bit. Looking a code up is several times as fast as iconv.
  std::vector<KnownCode> known_codes_;
  void* handle_;  // an iconv_t
  /// In a browser, a `CodePage` does iconv's work for the legacy encodings.
  std::function<void(std::string_view&, std::string&)> by_tables_;
};

}  // namespace chuhe
