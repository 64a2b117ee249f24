#pragma once

#include <functional>

#include "common/protocol/trace.h"
#include "engine/search/score.h"

namespace chuhe::engine {

namespace trace = protocol::trace;

/// Collects what the search does at each node, and gives the node to a sink when it ends. It never affects the search.
class Tracer {
 public:
  using Sink = std::function<void(const trace::Node&)>;

  explicit Tracer(Sink sink) : sink_(std::move(sink)) {}

  /// Starts a node inside the current one. A second search of the same move is recorded as a re-search.
  void open(trace::Role role, int depth, Score alpha, Score beta, std::uint64_t key);
  /// The innermost node that is open.
  trace::Node& node() { return calls_[open_ - 1].node; }
  /// Names the move that the next searches are of.
  void begin_move(std::string move, int number, int extension = 0, trace::Rule extended_by = trace::Rule::None);
  void close(Score score, bool stopped);

 private:
  /// An open node.
  struct Call {
    trace::Node node;
    trace::Node next;  // what is known of the move being searched
    bool searched = false;
  };

  Sink sink_;
  std::vector<Call> calls_;  // those beyond `open_` are kept for their memory
  std::size_t open_ = 0;
};

}  // namespace chuhe::engine
