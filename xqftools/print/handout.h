#pragma once

#include <span>

#include "common/record/record.h"
#include "xqftools/print/document.h"

namespace chuhe::xqftools::print {

/// Sets games like a book, one after the other. If there are several, each has an entry in the PDF's outline.
Result<Document> handout(std::span<const AnyRecord> games, const Options& options = {});

}  // namespace chuhe::xqftools::print
