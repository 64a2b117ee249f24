#include "common/record/bounds.h"

#include <algorithm>

namespace chuhe {

void add_fault(std::vector<Fault>& faults, Fault fault) {
  if (faults.size() > kMostFaults) {
    faults[kMostFaults].severity = std::max(faults[kMostFaults].severity, fault.severity);
    return;
  }
  if (faults.size() == kMostFaults)
    fault.message = tr("the game has more than the limit of {} faults; the rest are not listed", kMostFaults);
  faults.push_back(std::move(fault));
}

void cut_long_tags(Tags& tags, FilePlace place, std::vector<Fault>& faults) {
  constexpr std::size_t kLongestValue = 32'000;  // which fits even if all of it is escaped
  for (const Tag& tag : tags) {
    if (tag.value.size() <= kLongestValue) continue;
    tags.set(tag.name, prefix_that_fits(tag.value, kLongestValue, Encoding::Utf8));
    add_fault(faults, {Severity::Warning, place, tr("the tag {} is cut to {} bytes", tag.name, tag.value.size())});
  }
}

}  // namespace chuhe
