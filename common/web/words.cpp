#include "common/web/words.h"

#include <algorithm>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/core/strings.h"
#include "common/language/catalogue.h"

namespace chuhe::web {
namespace {

Language thread_language() {
  const Translator* const translator = thread_wording().translator;
  for (const Language language : {Language::SimplifiedChinese, Language::TraditionalChinese, Language::Vietnamese})
    if (translator != nullptr && translator == catalogue_of(language)) return language;
  return Language::English;
}

}  // namespace

Language accepted_language(std::string_view header) {
  // Browsers list them in the order of preference, so the weights can be ignored.
  for (const std::string_view range : split(header, ','))
    if (const Result<Language> language = parse_language(trim(range.substr(0, range.find(';'))))) return *language;
  return Language::English;
}

std::string translations_json(const Assets& assets, Language language) {
  boost::json::object translations;
  for (const auto& [english, translation] : page_words(language)) {
    const std::string call = fmt::format("('{}'", english);
    const auto uses = [&](const Asset& asset) { return asset.bytes.find(call) != std::string_view::npos; };
    if (std::ranges::any_of(assets, uses)) translations[english] = translation;
  }
  return boost::json::serialize(translations);
}

std::string words_json(const Assets& assets) {
  const Language language = thread_language();
  return fmt::format(R"({{"language":"{}","texts":{}}})", to_string(language), translations_json(assets, language));
}

}  // namespace chuhe::web
