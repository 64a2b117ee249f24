#pragma once

#include "common/book/eleeye.h"

namespace chuhe::book {

/// The constants of OBK's position hash.
const Zobrist& obk_zobrist();

}  // namespace chuhe::book
