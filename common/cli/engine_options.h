#pragma once

#include "common/cli/command_line.h"
#include "common/client/engine.h"

// The options of a command that asks one engine about positions. Its program links Chuhe::client.
namespace chuhe::cli {

inline constexpr Option kEngineOption{
    "engine", "CMD", "the engine (default: chuhe); repeat it for settings, as in --engine option.Hash=256", 0, true};

inline client::EngineSettings get_engine(Arguments& arguments) {
  Result<client::EngineSettings> engine = client::parse_engine(arguments.values("engine"));
  if (!engine) arguments.refuse("--engine: " + engine.error().message);
  return std::move(engine).value_or(client::EngineSettings());
}

/// The search limits for each position: `--depth`, `--nodes` and `--movetime`.
struct SearchLimits {
  std::optional<int> depth;
  std::optional<std::int64_t> nodes;
  std::optional<client::milliseconds> move_time;
};

inline SearchLimits get_search_limits(Arguments& arguments) {
  return {arguments.integer("depth", 1, 128), arguments.integer("nodes", 1, 1'000'000'000'000),
          std::optional<client::milliseconds>(arguments.integer("movetime", 1, 86'400'000))};
}

}  // namespace chuhe::cli
