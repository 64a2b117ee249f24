// What engine_worker.js can call. modules.d.ts has the same in JavaScript's terms.
#include <emscripten/bind.h>

#include "common/notation/fen.h"
#include "engine/frontend/bench.h"
#include "engine/play/jobs/job_runner.h"
#include "engine/play/wasm/engine_name.h"
#include "engine/play/wasm/local_engine.h"
#include "engine/play/wasm/messages.h"

using emscripten::val;

namespace chuhe::embedded {

std::string_view xiangqi_network() {
  static const auto bytes = val::module_property("xiangqiNetwork").as<std::string>();
  return bytes;
}

std::string_view chess_network() {
  static const auto bytes = val::module_property("chessNetwork").as<std::string>();
  return bytes;
}

std::string_view xiangqi_policy() {
  static const auto bytes = val::module_property("xiangqiPolicy").as<std::string>();
  return bytes;
}

}  // namespace chuhe::embedded

namespace chuhe::web_play {
namespace {

template <Game G>
Result<std::unique_ptr<client::EngineInterface<G>>> start_engine() {
  auto engine = std::make_unique<LocalEngine<G>>();
  const std::string threads = std::to_string(val::module_property("threads").as<int>());
  if (const auto set = engine->set_option({"Threads", threads}); !set) return fail(Error{set.error().message});
  return engine;
}

/// Asyncify takes the search off the stack here, until the worker has read its messages.
bool ask(const val& is_wanted) { return is_wanted().await().as<bool>(); }

void run_job(const std::string& job, const val& is_wanted, const val& report) {
  static JobRunner runner({.factories = {start_engine<Xiangqi>, start_engine<Chess>}, .name = local_engine_name()});
  runner.run(job_from_message(job), {.is_wanted = [&] { return ask(is_wanted); },
                                     .report = [&](const Report& news) { report(to_message(news)); }});
}

/// The nodes of `chuhe bench`, searched as a job's would be.
double bench(const val& is_wanted) {
  const auto engine = start_engine<Xiangqi>().value();
  double nodes = 0;
  for (const std::string_view fen : engine::bench_positions(GameKind::Xiangqi)) {
    (void)engine->new_game();
    const auto answer = engine->search(History<Xiangqi>(*parse_position<Xiangqi>(fen)), {.depth = engine::kBenchDepth},
                                       std::chrono::hours(1), {.is_wanted = [&] { return ask(is_wanted); }});
    if (answer) nodes += double(answer->lines[0].nodes.value_or(0));
  }
  return nodes;
}

EMSCRIPTEN_BINDINGS(engine) {
  emscripten::function("runJob", run_job);
  emscripten::function("bench", bench);
}

}  // namespace
}  // namespace chuhe::web_play
