#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/language/language.h"
#include "common/language/po.h"

namespace chuhe {

/// The sound translations of a .po file. The rest stay English, so formatting a translation never throws.
class Catalogue final : public Translator {
 public:
  explicit Catalogue(std::string_view po);

  std::string_view find(Phrase phrase) const override;
  std::span<const PoEntry> entries() const { return entries_; }
  /// For each entry that is left out, its line and why.
  std::span<const std::string> faults() const { return faults_; }

 private:
  std::vector<PoEntry> entries_;
  std::vector<std::pair<std::size_t, std::size_t>> index_;  // the hash of the English and the entry, sorted
  std::vector<std::string> faults_;
};

/// The catalogue of an embedded file, read when first needed. It outlives threads that still run at the exit.
template <std::string_view (*Po)()>
const Catalogue* catalogue_from() {
  static const Catalogue* const kCatalogue = new Catalogue(Po());
  return kCatalogue;
}

/// The built-in catalogue. English has none.
const Catalogue* catalogue_of(Language language);

}  // namespace chuhe
