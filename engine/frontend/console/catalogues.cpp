#include "engine/frontend/console/catalogues.h"

#include "common/language/catalogue.h"

namespace chuhe::embedded {

std::string_view engine_po_zh_hans();
std::string_view engine_po_zh_hant();

}  // namespace chuhe::embedded

namespace chuhe::engine {

const Translator* engine_catalogue(Language language) {
  if (language == Language::SimplifiedChinese) return catalogue_from<embedded::engine_po_zh_hans>();
  if (language == Language::TraditionalChinese) return catalogue_from<embedded::engine_po_zh_hant>();
  return nullptr;
}

}  // namespace chuhe::engine
