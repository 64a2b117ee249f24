#include "common/record/entry.h"

#include <algorithm>

#include "common/core/strings.h"

namespace chuhe {

bool RecordEntry::has_errors() const {
  return std::ranges::any_of(faults, [](const Fault& fault) { return fault.severity == Severity::Error; });
}

std::size_t RecordEntry::move_count() const {
  return record ? std::visit([](const auto& game) { return game.tree.move_count(); }, *record) : 0;
}

std::string describe(std::string_view path, FilePlace place) {
  if (place.unit == FilePlace::Unit::File) return printable(path);
  return fmt::format("{}:{}{}", printable(path), place.unit == FilePlace::Unit::Offset ? " offset " : "", place.number);
}

std::string describe(std::string_view path, std::size_t game, const Fault& fault) {
  return fmt::format("{}: {}: game {}: {}", describe(path, fault.place),
                     fault.severity == Severity::Error ? "error" : "warning", game, fault.message);
}

}  // namespace chuhe
