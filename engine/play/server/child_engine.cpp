#include "engine/play/server/child_engine.h"

#include "common/client/detect.h"
#include "engine/play/session/engine_thread.h"

namespace chuhe::web_play {
namespace {

template <Game G>
client::EngineFactory<G> child_engine_factory(const client::EngineSettings& settings) {
  return [settings]() -> Result<std::unique_ptr<client::EngineInterface<G>>> {
    Result<client::Engine<G>> engine = client::start_engine<G>(settings);
    if (!engine) return fail(engine.error());
    return std::make_unique<client::Engine<G>>(std::move(*engine));
  };
}

}  // namespace

Result<> use_child_engine(PlayConfig& config, const client::EngineSettings& settings, GameKind game) {
  config.engine_factories = {child_engine_factory<Xiangqi>(settings), child_engine_factory<Chess>(settings)};
  config.engine_options = settings.options;
  config.engine_name = settings.name;
  const Result<> identified = identify_engine(config, game);
  if (config.engine_name.empty()) config.engine_name = client::program_name(settings);
  return identified;
}

}  // namespace chuhe::web_play
