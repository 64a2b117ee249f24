#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The one table of fuzz targets, for the fuzzer and for the test that replays their inputs.
namespace chuhe::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
  std::string_view name;
  /// Takes any bytes. It throws if a property does not hold. Its result says whether the input was taken as sound.
  std::function<bool(std::string_view)> run;
  /// Sound inputs to start from.
  std::function<Seeds()> seeds;
};

using Targets = std::vector<Target>;

Targets all_targets();

Targets binary_targets();
Targets database_targets();
Targets protocol_targets();
Targets record_targets();
Targets text_targets();
Targets web_targets();

}  // namespace chuhe::fuzz
