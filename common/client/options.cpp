#include "common/client/options.h"

#include "common/core/strings.h"

namespace chuhe::client {
namespace {

using protocol::OptionDeclaration;

std::optional<bool> parse_boolean(std::string_view text) {
  const std::string word = to_lower(text);
  if (word == "true" || word == "on" || word == "1") return true;
  if (word == "false" || word == "off" || word == "0") return false;
  return std::nullopt;
}

Result<std::string> checked_value(const OptionDeclaration& option, const std::string& value) {
  switch (option.type) {
    case OptionDeclaration::Type::Check:
      if (!parse_boolean(value)) return fail("{} is not true or false", in_quotes(value));
      return *parse_boolean(value) ? "true" : "false";
    case OptionDeclaration::Type::Spin:
      return parse_integer(value, option.min, option.max).map([](std::int64_t n) { return std::to_string(n); });
    case OptionDeclaration::Type::Combo:
      for (const std::string& choice : option.choices)
        if (equal_ignoring_case(choice, value)) return choice;
      if (option.choices.empty()) return value;
      return fail("{} is not one of {}", in_quotes(value),
                  printable(join(std::vector<std::string_view>(option.choices.begin(), option.choices.end()), ", ")));
    case OptionDeclaration::Type::String: return value;
    case OptionDeclaration::Type::Button: break;
  }
  return "";
}

}  // namespace

Result<std::optional<protocol::SetOption>> resolve_option(std::span<const OptionDeclaration> declared,
                                                          const protocol::SetOption& option) {
  if (declared.empty()) return option;
  if (const OptionDeclaration* found = find_option(declared, option.name)) {
    const Result<std::string> value = checked_value(*found, option.value);
    if (!value) return fail("option.{}: {}", printable(option.name), value.error().message);
    return protocol::SetOption{found->name, *value};
  }
  const std::string key = canonical_option_name(option.name);
  if (((key == "threads" || key == "multipv") && option.value == "1") ||
      ((key == "ownbook" || key == "ponder") && parse_boolean(option.value) == false))
    return std::nullopt;
  std::vector<std::string_view> names;
  for (const OptionDeclaration& known : declared) names.push_back(known.name);
  return fail("option.{}: the engine has no such option, only {}; init=LINE sends any line unchecked",
              printable(option.name), printable(join(names, ", ")));
}

}  // namespace chuhe::client
