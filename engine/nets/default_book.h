#pragma once

#include "common/book/book.h"

namespace chuhe::engine {

/// The book that is built into the programs; `bytes()` are those of its file. For chess it is empty.
template <Game G>
const book::Book<G>& default_book();

}  // namespace chuhe::engine
