#pragma once

#include <vector>

#include "common/notation/chinese.h"
#include "common/record/entry.h"
#include "common/text/byte_source.h"

namespace chuhe::xqftools {

/// The changes to text that the command line asks for.
struct TextChanges {
  std::optional<Encoding> from;
  std::optional<Encoding> to;
  std::optional<Script> script;
  std::optional<std::string_view> line_end;
};

/// Takes the next bytes of a result.
using ByteSink = std::function<Result<>(std::string_view bytes)>;

/// Changes a text of any length, block by block. Returns a fault for each kind of character that was lost.
Result<std::vector<Fault>> recode(ByteSource& source, const TextChanges& changes, const ByteSink& sink);

}  // namespace chuhe::xqftools
