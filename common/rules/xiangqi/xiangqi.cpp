#include "common/rules/xiangqi/xiangqi.h"

#include "common/core/strings.h"
#include "common/core/translation.h"

namespace chuhe::xiangqi {
namespace {

constexpr std::string_view kRuleSetNames[] = {"asian", "computer", "eleeye"};

}  // namespace

std::string_view to_string(RuleSet set) { return kRuleSetNames[int(set)]; }

Result<RuleSet> parse_rule_set(std::string_view name) {
  return parse_choice<RuleSet>(name, kRuleSetNames, translate("a rule set"));
}

}  // namespace chuhe::xiangqi
