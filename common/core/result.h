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

template <class... Args>
[[nodiscard]] tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

/// Passes an error on to the caller.
[[nodiscard]] inline tl::unexpected<Error> fail(Error error) { return tl::unexpected(std::move(error)); }

/// The exit statuses of every program.
inline constexpr int kExitDone = 0;
inline constexpr int kExitSomeRejected = 1;
inline constexpr int kExitNothingDone = 2;

}  // namespace chuhe
