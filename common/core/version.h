#pragma once

#include <string_view>

namespace chuhe {

std::string_view version();

}  // namespace chuhe
