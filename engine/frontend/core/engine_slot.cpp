#include "engine/frontend/core/engine_slot.h"

namespace chuhe::engine {

EngineSlot::EngineSlot(Inbox& inbox, GameKind kind)
    : inbox_(inbox), kind_(kind), promotion_(kind == GameKind::Promotion) {
  const protocol::Words variants{std::string(Xiangqi::kName), std::string(Chess::kName)};
  game_options_.add(Option::combo("UCI_Variant", variants, int(kind == GameKind::Chess), [this](int chess) {
                      switch_to(chess != 0 ? GameKind::Chess : xiangqi_kind());
                    }).uci_only());
  game_options_.add(Option::check("promotion", promotion_, [this](bool on) {
                      promotion_ = on;
                      if (kind_ != GameKind::Chess) switch_to(xiangqi_kind());
                    }).ucci_only());
  create_engine();
}

void EngineSlot::switch_to(GameKind kind) {
  if (kind == kind_) return;
  kind_ = kind;
  if (kind != GameKind::Chess) promotion_ = kind == GameKind::Promotion;
  create_engine();
}

void EngineSlot::create_engine() {
  engine_.reset();
  engine_ = AnyEngine::make(kind_, inbox_);
  engine_->set_protocol(protocol_);
  for (const auto& [name, value] : settings_) {
    if (!engine_->options().has(name)) continue;
    if (const Result<> set = engine_->options().set(name, value); !set)
      notices_.push_back(tr("in {}, {}; playing on without it", to_string(kind_), set.error().message));
  }
}

void EngineSlot::set_protocol(protocol::Protocol protocol) {
  protocol_ = protocol;
  engine_->set_protocol(protocol);
}

Result<> EngineSlot::set_option(std::string_view name, std::string_view value) {
  if (game_options_.has(name)) return game_options_.set(name, value);
  return engine_->options().set(name, value).map([&] {
    if (engine_->options().is_button(name)) return;
    const std::string key = engine_->options().key_of(name);
    std::erase_if(settings_, [&](const protocol::SetOption& earlier) { return earlier.name == key; });
    settings_.push_back({key, std::string(value)});
  });
}

Result<> EngineSlot::restore_option(std::string_view name) {
  const auto last = std::ranges::find(settings_, engine_->options().key_of(name), &protocol::SetOption::name);
  return last != settings_.end() ? engine_->options().set(name, last->value) : engine_->options().reset(name);
}

bool EngineSlot::was_set(std::string_view name) const {
  return std::ranges::find(settings_, engine_->options().key_of(name), &protocol::SetOption::name) != settings_.end();
}

std::vector<protocol::OptionDeclaration> EngineSlot::declarations(protocol::Protocol protocol) const {
  // The game comes first: hosts set options in this order, and a book or network has to fit the game.
  std::vector<protocol::OptionDeclaration> all = game_options_.declarations(protocol);
  const bool ucci = protocol == protocol::Protocol::Ucci;
  all.front().default_value = ucci ? (promotion_ ? "true" : "false")
                                   : to_string(kind_ == GameKind::Chess ? GameKind::Chess : GameKind::Xiangqi);
  for (protocol::OptionDeclaration& own : engine_->options().declarations(protocol)) {
    // A host that sends the defaults back must not undo how the engine was started.
    if (own.name == "First Rank") own.default_value = std::to_string(engine_->protocol_settings().first_rank);
    all.push_back(std::move(own));
  }
  return all;
}

std::vector<std::string> EngineSlot::take_notices() {
  for (std::string& notice : engine_->take_notices()) notices_.push_back(std::move(notice));
  return std::exchange(notices_, {});
}

}  // namespace chuhe::engine
