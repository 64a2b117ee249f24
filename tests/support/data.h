#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chuhe::test {

/// The path of a file in the folder that CHUHE_DATA names. Throws if the variable is not set.
std::string data_path(std::string_view relative);

/// The lines of such a file, without empty ones. Throws if it cannot be read.
std::vector<std::string> data_lines(std::string_view relative);

}  // namespace chuhe::test
