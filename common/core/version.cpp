#include "common/core/version.h"

namespace chuhe {

std::string_view version() { return CHUHE_VERSION; }

}  // namespace chuhe
