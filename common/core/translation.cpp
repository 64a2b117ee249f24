#include "common/core/result.h"

namespace chuhe {

std::string vtr(fmt::string_view format, fmt::format_args args) { return fmt::vformat(format, args); }

}  // namespace chuhe
