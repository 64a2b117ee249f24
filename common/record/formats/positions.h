#pragma once

#include "common/record/writer.h"

namespace chuhe {

/// A line for each position of the main line, from the start to the end. In `OutputFormat::Fen` that is a FEN. In
/// `OutputFormat::Epd` it has the counters, the move played (`sm`) and the game's result (`c9`) as operations.
template <Game G>
std::string write_positions(const Record<G>& record, OutputFormat format, std::vector<FormatLoss>& losses);

}  // namespace chuhe
