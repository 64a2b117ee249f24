#pragma once

#include <string>

#include "common/notation/move_text.h"
#include "common/record/record.h"

namespace chuhe::web {

/// The `Tree` of common/web/page/tree.d.ts. Its nodes are numbered as the record's are.
template <Game G>
std::string tree_json(const Record<G>& record, Notation notation);

}  // namespace chuhe::web
