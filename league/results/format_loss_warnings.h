#pragma once

#include <set>

#include "common/cli/output.h"
#include "common/record/writer.h"

namespace chuhe::league {

/// Warns of what a file format cannot hold. An event's games have much in common, so each warning is printed once.
class FormatLossWarnings {
 public:
  void add(const WrittenRecord& written, std::string_view game) {
    for (const FormatLoss& loss : written.losses)
      if (printed_.insert(loss.message).second) cli::print_message(tr("warning: first in {}: {}", game, loss.message));
  }

 private:
  std::set<std::string> printed_;
};

}  // namespace chuhe::league
