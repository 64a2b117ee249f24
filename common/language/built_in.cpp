// All that needs the built-in catalogues.
#include "common/core/process_language.h"
#include "common/language/catalogue.h"

namespace chuhe {
namespace embedded {

std::string_view po_zh_hans();
std::string_view po_zh_hant();
std::string_view po_vi();

}  // namespace embedded

const Catalogue* catalogue_of(Language language) {
  switch (language) {
    case Language::English: break;
    case Language::SimplifiedChinese: return catalogue_from<embedded::po_zh_hans>();
    case Language::TraditionalChinese: return catalogue_from<embedded::po_zh_hant>();
    case Language::Vietnamese: return catalogue_from<embedded::po_vi>();
  }
  return nullptr;
}

void set_process_language(Language language) { set_process_translator(catalogue_of(language)); }

LanguageScope::LanguageScope(Language language, PointNames points) : LanguageScope(catalogue_of(language), points) {}

std::vector<std::pair<std::string_view, std::string_view>> page_words(Language language) {
  std::vector<std::pair<std::string_view, std::string_view>> words;
  if (const Catalogue* const catalogue = catalogue_of(language))
    for (const PoEntry& entry : catalogue->entries())
      if (entry.in_page) words.emplace_back(entry.english, entry.translation);
  return words;
}

}  // namespace chuhe
