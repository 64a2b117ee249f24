#pragma once

#include "engine/frontend/core/engine_slot.h"

namespace chuhe::engine {

/// The console's `engine` commands, whose answers are for scripts. They use no book, and forget earlier searches, so
/// that the same question gets the same answer.
class ScriptCommands {
 public:
  /// Searches the position, among the given moves or else among all.
  using Think = std::function<AnyLine(const Limits&, const std::optional<AnyMoves>&)>;

  ScriptCommands(EngineSlot& engine, AnyGame& game, Think think)
      : engine_(engine), game_(game), think_(std::move(think)) {}

  /// Runs the words after `engine`, and returns the lines to print.
  Result<std::string> run(std::string_view text);

 private:
  std::string evaluate(int depth);
  std::string evaluate_moves(int depth);
  std::string play_best(int depth);
  std::string count(int depth) { return fmt::format("{}\n", game_.perft(depth)); }

  EngineSlot& engine_;
  AnyGame& game_;
  Think think_;
};

}  // namespace chuhe::engine
