#include "engine/frontend/core/options.h"

#include <algorithm>

#include "common/core/strings.h"

namespace chuhe::engine {
namespace {

using Type = protocol::OptionDeclaration::Type;

std::string canonical(std::string_view name) {
  std::string plain = to_lower(name);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '_'; });
  return plain;
}

}  // namespace

Option Option::check(std::string name, bool& flag) {
  return check(std::move(name), flag, [&flag](bool on) { flag = on; });
}

Option Option::check(std::string name, bool initial, std::function<void(bool)> apply) {
  auto parse = [apply = std::move(apply)](std::string_view value) -> Result<> {
    const std::string word = to_lower(value);
    const bool on = word == "true" || word == "on" || word == "1";
    if (!on && word != "false" && word != "off" && word != "0")
      return fail("{} is neither true nor false", in_quotes(value));
    apply(on);
    return {};
  };
  return {{std::move(name), Type::Check, initial ? "true" : "false"}, std::move(parse)};
}

Option Option::spin(std::string name, int initial, int min, int max, std::function<Result<>(int)> apply) {
  return {
      {std::move(name), Type::Spin, std::to_string(initial), min, max},
      [=, apply = std::move(apply)](std::string_view value) { return parse_integer(value, min, max).and_then(apply); }};
}

Option Option::combo(std::string name, protocol::Words choices, int initial, std::function<void(int)> apply) {
  auto choose = [choices, apply = std::move(apply)](std::string_view value) -> Result<> {
    for (std::size_t index = 0; index < choices.size(); ++index) {
      // Other engines' users know the rule sets as AsianRule and ComputerRule.
      if (canonical(value) != choices[index] && canonical(value) != choices[index] + "rule") continue;
      apply(int(index));
      return {};
    }
    return fail("{} is not one of {}", in_quotes(value),
                join(std::vector<std::string_view>(choices.begin(), choices.end()), ", "));
  };
  std::string chosen = choices[initial];
  return {{std::move(name), Type::Combo, std::move(chosen), 0, 0, std::move(choices)}, std::move(choose)};
}

Option Option::text(std::string name, std::function<Result<>(std::string_view)> apply) {
  return {{std::move(name), Type::String},
          [apply = std::move(apply)](std::string_view value) { return apply(value == "<empty>" ? "" : value); }};
}

Option Option::button(std::string name, std::function<void()> press) {
  return {{std::move(name), Type::Button}, [press = std::move(press)](std::string_view) {
            press();
            return Result<>();
          }};
}

Option Option::with_visibility(Visibility chosen) && {
  visibility = chosen;
  return std::move(*this);
}

Option Option::with_ucci_name(std::string name) && {
  ucci_name = std::move(name);
  return std::move(*this);
}

void Options::ignore(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) ignored_.push_back(canonical(name));
}

std::vector<protocol::OptionDeclaration> Options::declarations(protocol::Protocol protocol) const {
  const bool ucci = protocol == protocol::Protocol::Ucci;
  const auto only_here = ucci ? Option::Visibility::UcciOnly : Option::Visibility::UciOnly;
  std::vector<protocol::OptionDeclaration> advertised;
  for (const Option& option : options_) {
    if (option.visibility != Option::Visibility::Everywhere && option.visibility != only_here) continue;
    advertised.push_back(option.declaration);
    if (ucci) advertised.back().name = option.ucci_name.empty() ? canonical(option.declaration.name) : option.ucci_name;
  }
  return advertised;
}

Result<> Options::set(std::string_view name, std::string_view value) const {
  const std::string wanted = canonical(name);
  if (wanted.empty()) return fail("setoption needs the name of an option");
  if (const Option* option = find(name)) {
    const Result<> applied = option->apply(value);
    return applied ? applied : fail("option {} is unchanged: {}", name, applied.error().message);
  }
  if (std::find(ignored_.begin(), ignored_.end(), wanted) != ignored_.end()) return {};
  return fail("there is no option {}", in_quotes(name));
}

bool Options::is_button(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr && option->declaration.type == Type::Button;
}

std::string Options::key_of(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr ? option->declaration.name : canonical(name);
}

const Option* Options::find(std::string_view name) const {
  const std::string wanted = canonical(name);
  for (const Option& option : options_)
    if (wanted == canonical(option.declaration.name) || (!wanted.empty() && wanted == option.ucci_name)) return &option;
  return nullptr;
}

}  // namespace chuhe::engine
