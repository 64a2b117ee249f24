#pragma once

#include "common/language/language.h"
#include "common/web/assets.h"

// The words of a page in its reader's language.
namespace chuhe::web {

/// The first language of an Accept-Language header that we have, or else English.
Language accepted_language(std::string_view header);

/// A JSON object of the texts that these scripts give to `t` or `msg`, by their English.
std::string translations_json(const Assets& assets, Language language);

/// The same in this thread's language, with its tag, as `useWords` of translation.js takes them.
std::string words_json(const Assets& assets);

}  // namespace chuhe::web
