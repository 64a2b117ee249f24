#include "common/core/translation.h"

#include <atomic>

#include "common/core/process_language.h"

namespace chuhe {
namespace {

constinit std::atomic<const Translator*> process_translator = nullptr;

std::string_view translation_or(Phrase phrase, std::string_view english) {
  const Translator* const translator = thread_wording().translator;
  const std::string_view found = translator ? translator->find(phrase) : std::string_view();
  return found.empty() ? english : found;
}

std::string_view to_view(fmt::string_view text) { return {text.data(), text.size()}; }

}  // namespace

Wording& thread_wording() {
  thread_local Wording wording{.translator = process_translator.load()};
  return wording;
}

void set_process_translator(const Translator* translator) {
  process_translator = translator;
  thread_wording().translator = translator;
}

std::string_view translate(Phrase phrase) { return translation_or(phrase, phrase.english); }

std::string vtr(fmt::string_view format, fmt::format_args args) {
  return fmt::vformat(translate(to_view(format)), args);
}

std::string vtr_plural(fmt::string_view one, fmt::string_view many, bool is_one, fmt::format_args args) {
  return fmt::vformat(translation_or({.english = to_view(one)}, to_view(is_one ? one : many)), args);
}

}  // namespace chuhe
