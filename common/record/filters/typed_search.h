#pragma once

#include "common/record/filter.h"

namespace chuhe {

/// The filter that a line in a search box means. The line is a FEN, or words that must all match. A word is a result
/// (`1-0`), an opening (`C45`, 屏风马), a date or range (`1990..1999`), material in capitals or Chinese (`R-NAA`), or
/// else a part of a player's name, the event or the title. Of several results, openings, dates or materials, one is
/// enough.
Result<RecordFilter> parse_typed_search(std::string_view text);

}  // namespace chuhe
