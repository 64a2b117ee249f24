#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "common/core/translation.h"

namespace chuhe {

enum class Language : std::uint8_t { English, SimplifiedChinese, TraditionalChinese, Vietnamese };

/// `en`, `zh-Hans`, `zh-Hant` or `vi`.
std::string_view to_string(Language language);
/// Reads those, a browser's tags such as `zh-HK`, and locales such as `zh_TW.UTF-8`.
Result<Language> parse_language(std::string_view name);

/// The language of a program's help and messages: the one that `--lang` names, or else the locale's. A locale that is
/// not Chinese, or whose terminal does not take UTF-8, gives English.
Result<Language> parse_program_language(std::string_view name);
Language language_of_locale(std::string_view locale);

/// For this thread and all that start later.
void set_process_language(Language language);

/// While it lives, this thread's `tr` and `fail` speak the language. Scopes may nest.
class LanguageScope {
 public:
  explicit LanguageScope(Language language, PointNames points = PointNames::Coordinates);
  /// None means English.
  explicit LanguageScope(const Translator* translator, PointNames points = PointNames::Coordinates);
  ~LanguageScope();
  LanguageScope(const LanguageScope&) = delete;
  LanguageScope& operator=(const LanguageScope&) = delete;

 private:
  Wording outer_;
};

/// Calls `work` in English, for a text that a program reads or that is stored.
template <class Work>
auto in_english(Work work) {
  const LanguageScope english(nullptr);
  return work();
}

/// The English and the translation of each text that the pages' JavaScript uses. English has none.
std::vector<std::pair<std::string_view, std::string_view>> page_words(Language language);

}  // namespace chuhe
