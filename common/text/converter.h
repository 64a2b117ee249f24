#pragma once

#include <functional>
#include <string>
#include <string_view>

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
  void* handle_;  // an iconv_t
  /// In a browser, a `CodePage` does iconv's work for the legacy encodings.
  std::function<void(std::string_view&, std::string&)> by_tables_;
};

}  // namespace chuhe
