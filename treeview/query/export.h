#pragma once

#include "treeview/query/walk.h"

namespace chuhe::treeview {

/// Graphviz, JSON, or PGN with variations.
enum class ExportFormat : std::uint8_t { Dot, Json, Pgn };

/// Takes a format's name, or an extension without its dot.
Result<ExportFormat> parse_export_format(std::string_view name);

/// Takes the next piece of the output.
using TextSink = std::function<Result<>(std::string_view)>;

/// Writes the subtree at `from`, without holding all of its text.
Result<> export_tree(Tree& tree, const TreeNode& from, const SubtreeLimits& limits, ExportFormat format,
                     unsigned threads, const TextSink& write);

}  // namespace chuhe::treeview
