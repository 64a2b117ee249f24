#pragma once

#include "common/protocol/replies.h"
#include "engine/frontend/core/engine_slot.h"

namespace chuhe::engine {

/// Turns one search's progress into `info` lines.
class UciReporter : public AnyObserver {
 public:
  UciReporter(const Output& output, protocol::Protocol protocol, const EngineSlot& engine);

  void on_lines(std::span<const AnyLine> lines, const Progress& progress) override;
  void on_mates_incomplete() override;
  void on_root_move(AnyMove move, int number, int depth) override;
  void on_node(const protocol::trace::Node& node) override;

 private:
  const Output& output_;
  protocol::Protocol protocol_;
  ProtocolSettings protocol_settings_;
  bool numbered_;
  AnyGame notation_game_;  // only for writing moves
  Instant start_ = now();
  std::string last_explanation_;
  std::string trace_;  // not written yet
};

}  // namespace chuhe::engine
