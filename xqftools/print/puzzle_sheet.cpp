#include "xqftools/print/puzzle_sheet.h"

namespace chuhe::xqftools::print {

bool is_puzzle(const AnyRecord& record) {
  return std::visit([](const auto& game) { return !game.tags[kTaskTag].empty(); }, record);
}

Result<Document> puzzle_sheet(std::span<const AnyRecord> /*puzzles*/, const Options& /*options*/) {
  return fail("PDF cannot be written yet");
}

}  // namespace chuhe::xqftools::print
