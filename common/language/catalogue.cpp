#include "common/language/catalogue.h"

#include <algorithm>
#include <optional>
#include <set>

#include "common/core/strings.h"

namespace chuhe {
namespace {

/// The index and the specification of each argument that a format uses, such as "0" and ":.1f".
using Placeholders = std::set<std::pair<std::string, std::string_view>>;

/// Nothing if the braces do not pair, or if `{}` is mixed with `{0}`, which fmt refuses.
std::optional<Placeholders> placeholders_of(std::string_view format) {
  Placeholders found;
  int unnumbered = 0;
  bool numbered = false;
  for (std::size_t at = 0; (at = format.find_first_of("{}")) != std::string_view::npos;) {
    format.remove_prefix(at);
    const std::size_t end = format.find_first_of("{}", 1);
    if (!format.starts_with("{{") && !format.starts_with("}}")) {
      if (format[0] == '}' || end == std::string_view::npos || format[end] == '{') return std::nullopt;
      const std::string_view field = format.substr(1, end - 1);
      const std::string_view index = field.substr(0, field.find(':'));
      numbered = numbered || !index.empty();
      found.emplace(index.empty() ? std::to_string(unnumbered++) : std::string(index), field.substr(index.size()));
    }
    format.remove_prefix(end + 1);
  }
  return numbered && unnumbered > 0 ? std::nullopt : std::optional(found);
}

/// Empty if the entry is sound.
std::string_view fault_of(const PoEntry& entry) {
  if (entry.damaged) return "cannot be read";
  if (entry.translation.empty()) return "is not translated";
  if (entry.fuzzy) return "is marked fuzzy";
  const auto used = placeholders_of(entry.translation);
  if (!used || used != placeholders_of(entry.english) ||
      (!entry.english_plural.empty() && used != placeholders_of(entry.english_plural)))
    return "has other placeholders than its translation";
  return {};
}

std::pair<std::string_view, std::string_view> key_of(const PoEntry& entry) { return {entry.context, entry.english}; }

}  // namespace

Catalogue::Catalogue(std::string_view po) {
  for (PoEntry& entry : read_po(po)) {
    if (const std::string_view fault = fault_of(entry); fault.empty())
      entries_.push_back(std::move(entry));
    else
      faults_.push_back(fmt::format("{}: {} {}", entry.line, in_quotes(entry.english), fault));
  }
  std::ranges::sort(entries_, {}, key_of);
}

std::string_view Catalogue::find(Phrase phrase) const {
  const std::pair key(phrase.context, phrase.english);
  const auto found = std::ranges::lower_bound(entries_, key, {}, key_of);
  return found != entries_.end() && key_of(*found) == key ? found->translation : std::string_view();
}

}  // namespace chuhe
