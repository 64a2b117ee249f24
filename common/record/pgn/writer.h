#pragma once

#include "common/record/writer.h"

namespace chuhe {

/// The value of the Format tag; empty for Chinese, which needs none.
std::string_view format_tag(Notation notation);

/// A game with a blank line after it. PGN holds all of a record.
template <Game G>
std::string write_pgn(const Record<G>& record, Notation notation);

/// XQWizard's layout, within the limits of ElephantEye's reader.
std::string write_legacy_pgn(const Record<Xiangqi>& record, const WriteOptions& options,
                             std::vector<FormatLoss>& losses);

}  // namespace chuhe
