#pragma once

#include "common/protocol/replies.h"
#include "engine/frontend/engine.h"
#include "engine/frontend/output.h"

namespace chuhe::engine {

/// Turns one search's progress into `info` lines.
template <Game G>
class Reporter : public Observer<G> {
 public:
  Reporter(const Output& output, protocol::Protocol protocol, const Engine<G>& engine, const History<G>& game);

  void on_lines(std::span<const Line<G>> lines, const Progress& progress) override;
  void on_root_move(typename G::Move move, int number, int depth) override;
  void on_node(const protocol::trace::Node& node) override;

 private:
  const Output& output_;
  protocol::Protocol protocol_;
  Manners manners_;
  Settings<G> settings_;
  History<G> game_;
  Instant start_ = now();
  std::string last_explanation_;
  std::string trace_;  // not written yet
};

}  // namespace chuhe::engine
