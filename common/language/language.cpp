#include "common/language/language.h"

#include <algorithm>

#include "common/core/strings.h"

namespace chuhe {
namespace {

constexpr std::string_view kLanguageTags[] = {"en", "zh-Hans", "zh-Hant", "vi"};

}  // namespace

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
  if (language && *language != Language::Vietnamese) return *language;
  return parse_choice<Language>(name, std::span(kLanguageTags).first(3), translate("a language"));
}

Language language_of_locale(std::string_view locale) {
  const std::size_t dot = locale.find('.');
  if (dot != std::string_view::npos && !to_lower(locale.substr(dot + 1)).starts_with("utf")) return Language::English;
  return parse_program_language(locale).value_or(Language::English);
}

LanguageScope::LanguageScope(const Translator* translator, PointNames points)
    : outer_(std::exchange(thread_wording(), {translator, points})) {}

LanguageScope::~LanguageScope() { thread_wording() = outer_; }

}  // namespace chuhe
