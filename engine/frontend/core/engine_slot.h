#pragma once

#include "engine/frontend/core/any_engine.h"

namespace chuhe::engine {

/// Holds the engine of the game that is being played. A change of game replaces it, so only one game's tables take
/// memory, and gives the new one the options that were set.
class EngineSlot {
 public:
  EngineSlot(Inbox& inbox, GameKind kind);
  EngineSlot(const EngineSlot&) = delete;
  EngineSlot& operator=(const EngineSlot&) = delete;

  AnyEngine* operator->() const { return engine_.get(); }
  GameKind kind() const { return kind_; }
  /// Xiangqi, or the Promotion variant if the option `promotion` is on.
  GameKind xiangqi_kind() const { return promotion_ ? GameKind::Promotion : GameKind::Xiangqi; }
  /// Returns and clears the messages for the user. Those that report a fault contain "; playing on".
  std::vector<std::string> take_notices();
  std::vector<protocol::OptionDeclaration> declarations(protocol::Protocol protocol) const;

  // Call these only between searches.
  void switch_to(GameKind kind);
  void set_protocol(protocol::Protocol protocol);
  /// `UCI_Variant` and `promotion` may change the game.
  Result<> set_option(std::string_view name, std::string_view value);
  /// Gives an option the value that `set_option` last gave it, or its default.
  Result<> restore_option(std::string_view name);
  bool was_set(std::string_view name) const;

 private:
  void create_engine();

  Inbox& inbox_;
  GameKind kind_;
  bool promotion_;
  protocol::Protocol protocol_ = protocol::Protocol::Ucci;
  Options game_options_;
  std::vector<protocol::SetOption> settings_;  // the last value of each option, in the order of arrival
  std::vector<std::string> notices_;
  std::unique_ptr<AnyEngine> engine_;
};

}  // namespace chuhe::engine
