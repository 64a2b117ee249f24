#include "common/client/options.h"

#include "common/core/strings.h"

namespace chuhe::client {
namespace {

using protocol::OptionDeclaration;

std::string canonical(std::string_view name) {
  std::string key = to_lower(name);
  std::erase_if(key, [](char c) { return c == ' ' || c == '_'; });
  if (key == "hashsize" || key == "memory") return "hash";
  if (key == "usebook") return "ownbook";
  return key == "cores" ? "threads" : key;
}

std::optional<bool> truth_of(std::string_view text) {
  const std::string word = to_lower(text);
  if (word == "true" || word == "on" || word == "1") return true;
  if (word == "false" || word == "off" || word == "0") return false;
  return std::nullopt;
}

Result<std::string> checked_value(const OptionDeclaration& option, const std::string& value) {
  switch (option.type) {
    case OptionDeclaration::Type::Check:
      if (!truth_of(value)) return fail("{} is not true or false", in_quotes(value));
      return *truth_of(value) ? "true" : "false";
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

const OptionDeclaration* find_option(std::span<const OptionDeclaration> declared, std::string_view name) {
  for (const OptionDeclaration& option : declared)
    if (equal_ignoring_case(option.name, name)) return &option;
  const std::string key = canonical(name);
  for (const OptionDeclaration& option : declared)
    if (canonical(option.name) == key) return &option;
  return nullptr;
}

Result<std::optional<protocol::SetOption>> resolve_option(std::span<const OptionDeclaration> declared,
                                                          const protocol::SetOption& option) {
  if (declared.empty()) return option;
  if (const OptionDeclaration* found = find_option(declared, option.name)) {
    const Result<std::string> value = checked_value(*found, option.value);
    if (!value) return fail("option.{}: {}", printable(option.name), value.error().message);
    return protocol::SetOption{found->name, *value};
  }
  const std::string key = canonical(option.name);
  if (((key == "threads" || key == "multipv") && option.value == "1") ||
      ((key == "ownbook" || key == "ponder") && truth_of(option.value) == false))
    return std::nullopt;
  std::vector<std::string_view> names;
  for (const OptionDeclaration& known : declared) names.push_back(known.name);
  return fail("option.{}: the engine has no such option, only {}; init=LINE sends any line unchecked",
              printable(option.name), printable(join(names, ", ")));
}

}  // namespace chuhe::client
