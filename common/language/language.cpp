#include "common/language/language.h"

#include <algorithm>

#include "common/core/process_language.h"
#include "common/core/strings.h"
#include "common/language/catalogue.h"

namespace chuhe {
namespace embedded {

std::string_view po_zh_hans();
std::string_view po_zh_hant();
std::string_view po_vi();

}  // namespace embedded

namespace {

constexpr std::string_view kLanguageTags[] = {"en", "zh-Hans", "zh-Hant", "vi"};

/// Read when first needed.
template <std::string_view (*Po)()>
const Catalogue* catalogue_from() {
  static const Catalogue kCatalogue(Po());
  return &kCatalogue;
}

}  // namespace

const Catalogue* catalogue_of(Language language) {
  switch (language) {
    case Language::English: break;
    case Language::SimplifiedChinese: return catalogue_from<embedded::po_zh_hans>();
    case Language::TraditionalChinese: return catalogue_from<embedded::po_zh_hant>();
    case Language::Vietnamese: return catalogue_from<embedded::po_vi>();
  }
  return nullptr;
}

std::string_view to_string(Language language) { return kLanguageTags[int(language)]; }

Result<Language> parse_language(std::string_view name) {
  std::string tag = to_lower(name.substr(0, name.find_first_of(".@")));
  std::ranges::replace(tag, '_', '-');
  const std::vector<std::string_view> parts = split(tag, '-');
  if (parts[0] != "zh") {
    const Result<Language> language = parse_choice<Language>(parts[0], kLanguageTags, "");
    return language ? language : parse_choice<Language>(name, kLanguageTags, translate("a language"));
  }
  // A script comes before a region, and overrules it.
  const std::string_view kind = parts.size() > 1 ? parts[1] : "";
  const bool traditional = kind == "hant" || kind == "tw" || kind == "hk" || kind == "mo";
  return traditional ? Language::TraditionalChinese : Language::SimplifiedChinese;
}

Result<Language> parse_program_language(std::string_view name) {
  // Only the board has Vietnamese.
  const Result<Language> language = parse_language(name);
  if (language && *language != Language::Vietnamese) return language;
  return parse_choice<Language>(name, std::span(kLanguageTags).first(3), translate("a language"));
}

Language language_of_locale(std::string_view locale) {
  const std::size_t dot = locale.find('.');
  if (dot != std::string_view::npos && !to_lower(locale.substr(dot + 1)).starts_with("utf")) return Language::English;
  return parse_program_language(locale).value_or(Language::English);
}

void set_process_language(Language language) { set_process_translator(catalogue_of(language)); }

LanguageScope::LanguageScope(Language language, PointNames points)
    : outer_(std::exchange(thread_wording(), {catalogue_of(language), points})) {}

LanguageScope::~LanguageScope() { thread_wording() = outer_; }

std::vector<std::pair<std::string_view, std::string_view>> page_words(Language language) {
  std::vector<std::pair<std::string_view, std::string_view>> words;
  if (const Catalogue* const catalogue = catalogue_of(language))
    for (const PoEntry& entry : catalogue->entries())
      if (entry.in_page) words.emplace_back(entry.english, entry.translation);
  return words;
}

}  // namespace chuhe
