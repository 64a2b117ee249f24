#pragma once

#include "common/core/strings.h"

namespace chuhe::fen2bmp {

/// The place of `text` among `names`, as an enumerator or a number. The error lists what is allowed.
template <class T>
Result<T> parse_choice(std::string_view text, std::span<const std::string_view> names, std::string_view what) {
  for (std::size_t i = 0; i < names.size(); ++i)
    if (equal_ignoring_case(text, names[i])) return T(i);
  return fail("{} is not {}; choose one of {}", in_quotes(text), what, join(names, ", "));
}

}  // namespace chuhe::fen2bmp
