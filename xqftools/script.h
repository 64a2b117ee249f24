#pragma once

#include <memory>
#include <unordered_map>

#include "common/notation/chinese.h"
#include "common/text/encoding.h"

namespace chuhe::xqftools {

/// Converts Chinese text to a script, for an output in some encoding. A character is never replaced by a rarer one,
/// such as fonts and other programs may lack.
class ScriptConverter {
 public:
  /// Fails if OpenCC cannot load its dictionaries.
  static Result<ScriptConverter> open(Script script, Encoding encoding);

  /// The text should consist of whole lines.
  Result<std::string> convert(std::string_view text);

 private:
  using Handle = std::unique_ptr<void, int (*)(void*)>;

  ScriptConverter(Handle handle, Script script, Encoding encoding)
      : handle_(std::move(handle)), script_(script), encoding_(encoding) {}

  Result<> append_run(std::string& text, std::string_view run, bool in_name);
  char32_t choose(char32_t given, char32_t converted, bool in_name);
  int commonness(char32_t code);

  Handle handle_;
  Script script_;
  Encoding encoding_;
  std::unordered_map<char32_t, int> commonness_;
  std::unordered_map<std::string, std::string> known_runs_[2];  // outside and inside players' names
};

}  // namespace chuhe::xqftools
