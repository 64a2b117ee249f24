#pragma once

#include <string>
#include <utility>

#include <fmt/core.h>
#include <tl/expected.hpp>

namespace chuhe {

/// Why something was refused, in words for the user. The caller adds the file and line.
struct Error {
  std::string message;
};

/// A value, or the reason why there is none.
template <class T = void, class E = Error>
using Result = tl::expected<T, E>;

std::string vtr(fmt::string_view format, fmt::format_args args);

/// Like `fmt::format`, but in the user's language. The English format is the key of its translation.
template <class... Args>
std::string tr(fmt::format_string<Args...> format, Args&&... args) {
  return vtr(format, fmt::make_format_args(args...));
}

/// An error in the user's language.
template <class... Args>
[[nodiscard]] tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected(Error{vtr(format, fmt::make_format_args(args...))});
}

/// Passes an error on to the caller.
[[nodiscard]] inline tl::unexpected<Error> fail(Error error) { return tl::unexpected(std::move(error)); }

/// The exit statuses of every program.
inline constexpr int kExitDone = 0;
inline constexpr int kExitSomeRejected = 1;
inline constexpr int kExitNothingDone = 2;

}  // namespace chuhe
