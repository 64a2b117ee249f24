#pragma once

#include <span>

#include "common/record/record.h"
#include "xqftools/print/document.h"

// A puzzle is a record whose start is the problem, with the solver to move, and whose main line is the solution.
namespace chuhe::xqftools::print {

/// What to find. `Mate in N`, `Win material`, `Win` and `Draw` are printed in the sheet's language; any other text as
/// it is.
inline constexpr std::string_view kTaskTag = "Task";
/// From 1, the easiest, to 5.
inline constexpr std::string_view kGradeTag = "Grade";

/// Whether the record has a task.
bool is_puzzle(const AnyRecord& record);

/// The problems, each seen from its solver's side, and from a new page on their solutions.
Result<Document> puzzle_sheet(std::span<const AnyRecord> puzzles, const Options& options = {});

}  // namespace chuhe::xqftools::print
