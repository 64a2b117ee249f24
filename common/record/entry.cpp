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
  return place.unit == FilePlace::Unit::Offset ? tr("{}: offset {}", printable(path), place.number)
                                               : fmt::format("{}:{}", printable(path), place.number);
}

std::string describe(std::string_view path, std::size_t game, const Fault& fault) {
  const std::string place = describe(path, fault.place);
  return fault.severity == Severity::Error ? tr("{}: error: game {}: {}", place, game, fault.message)
                                           : tr("{}: warning: game {}: {}", place, game, fault.message);
}

}  // namespace chuhe
