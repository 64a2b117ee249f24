// The one place where a stored event is linked to the code that it follows.

#include "league/eleeye/conventions.h"
#include "league/fastchess/conventions.h"

namespace chuhe::league {

const Conventions* find_conventions(std::string_view setting) {
  for (const Conventions* known : {&kEleeyeConventions, &kFastchessConventions})
    if (setting == known->setting) return known;
  return nullptr;
}

}  // namespace chuhe::league
