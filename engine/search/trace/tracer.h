#pragma once

#include <functional>

#include "common/protocol/trace.h"
#include "engine/search/score.h"

namespace chuhe::engine {

namespace trace = protocol::trace;

/// Gathers what the steps of the search say of each node, and hands the node on when it ends. It only listens.
class Tracer {
 public:
  using Sink = std::function<void(const trace::Node&)>;

  explicit Tracer(Sink sink) : sink_(std::move(sink)) {}

  /// A search starts within the present one. Of several in a row for one move, the later become re-searches.
  void open(trace::Role role, int depth, Score alpha, Score beta, std::uint64_t key);
  /// The innermost node that is open.
  trace::Node& node() { return calls_[open_ - 1].node; }
  /// Names the move that the next searches are of.
  void begin_move(std::string move, int number, int extension = 0, trace::Rule extended_by = trace::Rule::None);
  void close(Score score, bool stopped);

 private:
  struct Call {
    trace::Node node;
    trace::Node next;  // what is known of the move in hand
    bool searched = false;
  };

  Sink sink_;
  std::vector<Call> calls_;  // those beyond `open_` are kept for their memory
  std::size_t open_ = 0;
};

}  // namespace chuhe::engine
