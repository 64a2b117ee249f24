#include "common/rules/xiangqi/xiangqi.h"

#include "common/core/strings.h"

namespace chuhe::xiangqi {

std::string_view to_string(RuleSet set) {
  constexpr std::string_view kNames[] = {"asian", "computer", "eleeye"};
  return kNames[int(set)];
}

Result<RuleSet> parse_rule_set(std::string_view name) {
  for (const RuleSet set : {RuleSet::Asian, RuleSet::Computer, RuleSet::Eleeye})
    if (equal_ignoring_case(name, to_string(set))) return set;
  return fail("{} is not a rule set; choose asian, computer or eleeye", in_quotes(name));
}

}  // namespace chuhe::xiangqi
