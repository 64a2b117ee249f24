#pragma once

#include "treeview/query/walk.h"

namespace chuhe::treeview {

enum class ExportFormat : std::uint8_t { Dot, Json, Pgn };

/// Takes a format's name, or an extension without its dot.
Result<ExportFormat> parse_export_format(std::string_view name);

using Sink = std::function<Result<>(std::string_view)>;

/// Hands the text over piece by piece.
Result<> export_tree(Tree& tree, const Spot& from, const Extent& extent, ExportFormat format, const Sink& write);

}  // namespace chuhe::treeview
