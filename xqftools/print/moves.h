#pragma once

#include "xqftools/print/pages.h"

namespace chuhe::xqftools::print {

/// Where a game gets diagrams, beyond those that its comments ask for.
struct DiagramChoice {
  bool of_start = true;  ///< unless it is the usual one. If false, the start is never shown
  int every = 0;         ///< moves of the main line
  bool from_black = false;
};

/// Sets a game's introduction, moves, comments, variations, diagrams and result.
void set_moves(Pages& pages, const AnyRecord& record, const DiagramChoice& diagrams);

}  // namespace chuhe::xqftools::print
