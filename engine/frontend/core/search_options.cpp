#include "engine/frontend/core/search_options.h"

#include "common/core/strings.h"
#include "engine/frontend/core/eleeye_options.h"
#include "engine/search/endgames/syzygy/tablebases.h"
#include "engine/search/parameters.h"

namespace chuhe::engine {

template <Game G>
SearchOptions<G>::SearchOptions() {
  evaluation_.network = embedded_network<G>();
}

template <Game G>
void SearchOptions<G>::declare(Options& options) {
  declare_evaluation(options);
  declare_techniques(options);
  declare_tables(options);
}

template <Game G>
void SearchOptions<G>::declare_techniques(Options& options) {
  Option driver = Option::combo("SearchDriver", {"pvs", "mtdf"}, 0, [this](int choice) { driver_ = Driver(choice); });
  driver.apply = [choose = std::move(driver.apply)](std::string_view value) {
    return choose(equal_ignoring_case(value, "MTD(f)") ? "mtdf" : value);
  };
  options.add(std::move(driver));
  options.add(Option::check("One Reply Extension", extensions_.one_reply));
  options.add(Option::check("Mate Threat Extension", extensions_.mate_threat));
#ifdef CHUHE_TUNABLE
  for (parameters::Parameter* parameter : parameters::all())
    options.add(Option::spin(fmt::format("Tune {}", parameter->name), *parameter, parameter->least, parameter->most,
                             [parameter](int value) {
                               parameter->value = value;
                               return Result<>();
                             }));
#endif
}

template <Game G>
void SearchOptions<G>::declare_tables(Options& options) {
  // Declared for Xiangqi too: a host reads the options once, and may choose chess later.
  Option path = Option::text("SyzygyPath", [this](std::string_view folders) {
    ++files_loaded_;
    tablebases_ = std::same_as<G, Chess> && !folders.empty() ? syzygy::Tablebases::open(folders, notices_) : nullptr;
    return Result<>();
  });
  options.add(std::move(path).uci_only());
  options.ignore({"useegtb", "egtbpaths"});
}

template <Game G>
void SearchOptions<G>::load_plugin(std::string_view path) {
  ++files_loaded_;
  evaluation_.plugin = nullptr;
  path = without_quotes(path);
  if (path.empty()) return;
  const Result<EvaluationPlugin> loaded = EvaluationPlugin::load(std::string(path), G::kName);
  if (loaded) evaluation_.plugin = std::make_shared<EvaluationPlugin>(*loaded);
  notices_.push_back(loaded ? tr("evaluating with the plug-in {}", loaded->name())
                            : tr("{}; playing on with Chuhe's own evaluation", loaded.error().message));
}

template <Game G>
void SearchOptions<G>::declare_evaluation(Options& options) {
  options.add(eleeye_options::knowledge(evaluation_.detail, full_knowledge_));
  options.add(Option::check("Use NNUE", use_network_));
  options.add(Option::text("EvalFile", [this](std::string_view path) -> Result<> {
    if (path.empty()) {
      evaluation_.network = embedded_network<G>();
      return {};
    }
    if constexpr (std::same_as<G, Promotion>)
      return fail("the Promotion variant has the hand-crafted evaluation only");
    else
      return load_network<G>(std::string(path)).map([&](Network loaded) {
        evaluation_.network = std::make_shared<Network>(std::move(loaded));
      });
  }));
  options.add(Option::text("evalapi", [this](std::string_view path) {
    load_plugin(path);
    return Result<>();
  }));
  protocol::Words kernels{"auto"};
  for (const Kernels* available : available_kernels()) kernels.emplace_back(available->name);
  options.add(Option::combo("Kernel", kernels, 0, [this](int choice) {
    evaluation_.kernels = available_kernels()[std::max(choice - 1, 0)];
  }));
}

template <Game G>
void SearchOptions<G>::apply(Settings<G>& settings) const {
  settings.evaluation = evaluation_;
  settings.driver = driver_;
  settings.extensions = extensions_;
  settings.tablebases = tablebases_;
  if (!use_network_ || !full_knowledge_) settings.evaluation.network = nullptr;
}

template class SearchOptions<Xiangqi>;
template class SearchOptions<Chess>;
template class SearchOptions<Promotion>;

}  // namespace chuhe::engine
