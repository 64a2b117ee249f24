// The one place where a stored event is linked to the code that it follows.

#include "league/eleeye/conventions.h"

namespace chuhe::league {

const Conventions* find_conventions(std::string_view setting) {
  return setting == kEleeyeConventions.setting ? &kEleeyeConventions : nullptr;
}

}  // namespace chuhe::league
