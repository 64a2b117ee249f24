#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/store/database.h"

// The file that holds one search. docs/treeview.md describes its tables.
namespace chuhe::treeview {

/// Nodes are numbered from 1 in the order in which they end, so a subtree is a range of numbers with its top last.
using Id = std::int64_t;

/// How a tree was recorded: from the engine's trace, or by probing its transposition table (TT) afterwards.
enum class Method : std::uint8_t { Trace, Probe };
constexpr std::string_view to_string(Method method) { return method == Method::Trace ? "trace" : "probe"; }

/// The row of the table `search`: what was searched, and with what result.
struct SearchFacts {
  Method method = Method::Trace;
  std::string engine;
  std::string fen;
  std::string limit;                           ///< the words after `go`
  std::string best;                            ///< the move that it played, if any
  std::optional<std::int64_t> reported_nodes;  ///< the engine's own count
  std::int64_t nodes = 0;                      ///< the tree's
};

/// Nodes of at least this depth are in the index `deep_nodes`. Indexing all would slow a recording down.
inline constexpr int kIndexedDepth = 3;

const store::Schema& schema();

}  // namespace chuhe::treeview
