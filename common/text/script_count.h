#pragma once

#include "common/core/utf8.h"
#include "common/text/encoding.h"

namespace chuhe {

/// Tells whether some Chinese text is simplified or traditional, from the characters that only one script has.
class ScriptCount {
 public:
  void add(std::string_view text) {
    while (!text.empty() && han_ < kEnough) {
      const Character c = first_character(text);
      const std::string_view character = text.substr(0, c.length);
      text.remove_prefix(c.length);
      if (c.code < 0x4E00 || c.code > 0x9FFF) continue;
      ++han_;
      // GBK has both scripts, but its oldest part, GB 2312, only the simplified one.
      const std::string bytes = encode(character, Encoding::Gbk).bytes;
      const bool simplified = bytes.size() == 2 && std::uint8_t(bytes[0]) >= 0xB0 && std::uint8_t(bytes[1]) >= 0xA1;
      traditional_lead_ += int(is_in_code_page(character, Encoding::Big5)) - int(simplified);
    }
  }

  /// Whether there is any Chinese character.
  bool any() const { return han_ > 0; }
  /// Neither holds for text that is the same in both scripts.
  bool is_traditional() const { return traditional_lead_ > 0; }
  bool is_simplified() const { return traditional_lead_ < 0; }

 private:
  static constexpr int kEnough = 2000;

  int han_ = 0;
  int traditional_lead_ = 0;
};

}  // namespace chuhe
