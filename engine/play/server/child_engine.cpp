#include "engine/play/server/child_engine.h"

#include "common/client/detect.h"
#include "common/core/strings.h"
#include "common/engine_interface/find_option.h"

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

Result<EngineConfig> use_child_engine(PlayConfig& config, const client::EngineSettings& settings) {
  return with_game(config.first_game, [&]<Game G>() -> Result<EngineConfig> {
    const auto engine = child_engine_factory<G>(settings)();
    if (!engine) return fail(engine.error());
    const client::EngineInfo& info = (*engine)->info();
    config.engine_name = settings.name.empty() ? printable(info.name) : settings.name;
    if (config.engine_name.empty()) config.engine_name = client::program_name(settings);
    const protocol::OptionDeclaration* style = client::find_option(info.options, "Style");
    config.has_styles = style && std::ranges::count(style->choices, "risky") > 0;
    for (const std::string_view name : {Xiangqi::kName, Chess::kName})
      if (name == G::kName || std::ranges::count(info.variants, name) > 0) config.games.push_back(name);
    return EngineConfig{{child_engine_factory<Xiangqi>(settings), child_engine_factory<Chess>(settings)},
                        settings.options,
                        config.engine_name,
                        config.rules};
  });
}

}  // namespace chuhe::web_play
