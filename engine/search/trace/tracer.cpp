#include "engine/search/trace/tracer.h"

#include <algorithm>
#include <utility>

namespace chuhe::engine {

using trace::Role;

static_assert(trace::kMate == kMate && trace::kRuleWin == kRuleWin && trace::kLeastWin == kLeastWin &&
              trace::kInfinite == kInfinite);

void Tracer::open(Role role, int depth, Score alpha, Score beta, std::uint64_t key) {
  if (open_ == calls_.size()) calls_.emplace_back();
  trace::Node& fresh = calls_[open_].node;
  fresh.skipped.clear();
  fresh = {.level = int(open_),
           .role = role,
           .depth = std::max(depth, 0),
           .alpha = alpha,
           .beta = beta,
           .hash = std::int32_t(key >> 33),
           .skipped = std::move(fresh.skipped)};

  if (role == Role::NullMove) fresh.move = trace::kNullMove;
  if (role == Role::Move || role == Role::ProbCut || role == Role::ProbCutCheck) {
    Call& parent = calls_[open_ - 1];
    fresh.move = parent.next.move;
    fresh.number = parent.next.number;
    fresh.extension = parent.next.extension;
    fresh.extended_by = parent.next.extended_by;
    const int due = std::max(parent.node.depth - parent.node.shortened - 1 + fresh.extension, 0);
    if (role == Role::Move) fresh.reduction = due - fresh.depth;
    if (std::exchange(parent.searched, true) && role == Role::Move) fresh.role = Role::Research;
  }
  ++open_;
}

void Tracer::begin_move(std::string move, int number, int extension, trace::Rule extended_by) {
  Call& call = calls_[open_ - 1];
  call.next.move = std::move(move);
  call.next.number = number;
  call.next.extension = extension;
  call.next.extended_by = extension != 0 ? extended_by : trace::Rule::None;
  call.searched = false;
}

void Tracer::close(Score score, bool stopped) {
  node().score = score;
  if (stopped) node().ending = trace::Rule::Stopped;
  sink_(node());
  --open_;
}

}  // namespace chuhe::engine
