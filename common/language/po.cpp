#include "common/language/po.h"

#include <algorithm>

#include "common/core/strings.h"

namespace chuhe {
namespace {

/// Appends what a quoted string stands for. Returns false if `quoted` is not one.
bool append_unquoted(std::string_view quoted, std::string& text) {
  constexpr std::string_view kEscapes = "\\\"nrt";
  constexpr std::string_view kEscaped = "\\\"\n\r\t";
  std::string_view inner = without_quotes(quoted);
  if (inner.size() == quoted.size()) return false;
  while (true) {
    const std::string_view plain = inner.substr(0, inner.find('\\'));
    if (plain.find('"') != std::string_view::npos) return false;
    text += plain;
    inner.remove_prefix(plain.size());
    if (inner.empty()) return true;
    const std::size_t escape = inner.size() > 1 ? kEscapes.find(inner[1]) : std::string_view::npos;
    if (escape == std::string_view::npos) return false;
    text += kEscaped[escape];
    inner.remove_prefix(2);
  }
}

std::string* field_named(std::string_view keyword, PoEntry& entry) {
  if (keyword == "msgctxt") return &entry.context;
  if (keyword == "msgid") return &entry.english;
  if (keyword == "msgid_plural") return &entry.english_plural;
  return keyword == "msgstr" || keyword == "msgstr[0]" ? &entry.translation : nullptr;
}

void read_po_comment(std::string_view line, PoEntry& entry) {
  if (line.starts_with("#,") && line.find("fuzzy") != std::string_view::npos) entry.fuzzy = true;
  const auto is_script = [](std::string_view file) { return file.ends_with(".js"); };
  if (line.starts_with("#:") && std::ranges::any_of(split_words(line), is_script)) entry.in_page = true;
}

}  // namespace

std::vector<PoEntry> read_po(std::string_view text) {
  std::vector<PoEntry> entries;
  PoEntry entry;
  std::string* field = nullptr;
  std::vector<std::string_view> lines = text_lines(without_byte_order_mark(text));
  lines.emplace_back();
  entries.reserve(lines.size() / 3);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = trim(lines[index]);
    if (line.empty()) {
      if (!entry.english.empty() || entry.damaged) entries.push_back(std::move(entry));
      entry = {};
      field = nullptr;
    } else if (line.starts_with('#')) {
      read_po_comment(line, entry);
    } else {
      if (entry.line == 0) entry.line = int(index) + 1;
      const std::size_t quote = std::min(line.find('"'), line.size());
      if (quote > 0) field = field_named(trim(line.substr(0, quote)), entry);
      if (!field || (quote > 0 && !field->empty()) || !append_unquoted(line.substr(quote), *field))
        entry.damaged = true;
    }
  }
  return entries;
}

}  // namespace chuhe
