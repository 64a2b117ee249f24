#include "common/language/catalogue.h"

#include <algorithm>
#include <optional>

#include "common/core/strings.h"

namespace chuhe {
namespace {

/// The index and the specification of each argument that a format uses, such as "0" and ":.1f", in order.
using Placeholders = std::vector<std::pair<std::string, std::string_view>>;

std::size_t find_brace(std::string_view text, std::size_t from = 0) {
  return std::min(text.find('{', from), text.find('}', from));
}

/// Nothing if the braces do not pair, or if `{}` is mixed with `{0}`, which fmt refuses.
std::optional<Placeholders> placeholders_of(std::string_view format) {
  Placeholders found;
  int unnumbered = 0;
  bool numbered = false;
  for (std::size_t at = 0; (at = find_brace(format)) != std::string_view::npos;) {
    format.remove_prefix(at);
    const std::size_t end = find_brace(format, 1);
    if (!format.starts_with("{{") && !format.starts_with("}}")) {
      if (format[0] == '}' || end == std::string_view::npos || format[end] == '{') return std::nullopt;
      const std::string_view field = format.substr(1, end - 1);
      const std::string_view index = field.substr(0, field.find(':'));
      numbered = numbered || !index.empty();
      found.emplace_back(index.empty() ? std::to_string(unnumbered++) : std::string(index), field.substr(index.size()));
    }
    format.remove_prefix(end + 1);
  }
  if (numbered && unnumbered > 0) return std::nullopt;
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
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

std::size_t hash_of(std::string_view english) { return std::hash<std::string_view>()(english); }

}  // namespace

Catalogue::Catalogue(std::string_view po) : entries_(read_po(po)) {
  std::erase_if(entries_, [&](const PoEntry& entry) {
    const std::string_view fault = fault_of(entry);
    if (!fault.empty()) faults_.push_back(fmt::format("{}: {} {}", entry.line, in_quotes(entry.english), fault));
    return !fault.empty();
  });
  index_.reserve(entries_.size());
  for (const PoEntry& entry : entries_) index_.emplace_back(hash_of(entry.english), index_.size());
  std::ranges::sort(index_);
}

std::string_view Catalogue::find(Phrase phrase) const {
  const auto hash = &std::pair<std::size_t, std::size_t>::first;
  for (const auto& candidate : std::ranges::equal_range(index_, hash_of(phrase.english), {}, hash))
    if (const PoEntry& entry = entries_[candidate.second];
        entry.english == phrase.english && entry.context == phrase.context)
      return entry.translation;
  return {};
}

}  // namespace chuhe
