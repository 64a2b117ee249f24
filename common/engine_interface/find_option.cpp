#include "common/engine_interface/find_option.h"

#include "common/core/strings.h"

namespace chuhe::client {

using protocol::OptionDeclaration;

std::string canonical_option_name(std::string_view name) {
  std::string key = to_lower(name);
  std::erase_if(key, [](char c) { return c == ' ' || c == '_'; });
  if (key == "hashsize" || key == "memory") return "hash";
  if (key == "usebook") return "ownbook";
  return key == "cores" ? "threads" : key;
}

const OptionDeclaration* find_option(std::span<const OptionDeclaration> declared, std::string_view name) {
  for (const OptionDeclaration& option : declared)
    if (equal_ignoring_case(option.name, name)) return &option;
  const std::string key = canonical_option_name(name);
  for (const OptionDeclaration& option : declared)
    if (canonical_option_name(option.name) == key) return &option;
  return nullptr;
}

}  // namespace chuhe::client
