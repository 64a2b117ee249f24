// fmt's implementation, compiled once. Other files include only the light <fmt/core.h>, and no program needs libfmt.
#include <fmt/format-inl.h>

// fmt declares these two as instantiated by its library.
template auto fmt::detail::thousands_sep_impl<char>(locale_ref) -> thousands_sep_result<char>;
template char fmt::detail::decimal_point_impl<char>(locale_ref);
