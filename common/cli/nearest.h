#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

// Suggestions for a mistyped name.
namespace chuhe::cli {

/// The name that `given` is likeliest to stand for: one with few letters changed, or one that starts with it. None if
/// all are far. Case and leading dashes are ignored. Of two that are as near, the first wins.
std::optional<std::string_view> nearest(std::string_view given, std::span<const std::string_view> names);

/// The message for an unknown option, with the nearest known one. All are written with their dashes.
std::string unknown_option(std::string_view given, std::span<const std::string_view> options);

}  // namespace chuhe::cli
