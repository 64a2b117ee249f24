#pragma once

#include "common/protocol/replies.h"
#include "engine/frontend/core/engine_slot.h"

namespace chuhe::engine {

/// What every protocol tells of a line.
protocol::SearchInfo to_info(const AnyGame& game, const AnyLine& line, const Progress& progress,
                             std::optional<int> first_rank);

/// Turns one search's progress into `info` lines.
class Reporter : public AnyObserver {
 public:
  Reporter(const Output& output, protocol::Protocol protocol, const EngineSlot& engine);

  void on_lines(std::span<const AnyLine> lines, const Progress& progress) override;
  void on_mates_incomplete() override;
  void on_root_move(AnyMove move, int number, int depth) override;
  void on_node(const protocol::trace::Node& node) override;

 private:
  const Output& output_;
  protocol::Protocol protocol_;
  Manners manners_;
  bool numbered_;
  AnyGame speller_;
  Instant start_ = now();
  std::string last_explanation_;
  std::string trace_;  // not written yet
};

}  // namespace chuhe::engine
