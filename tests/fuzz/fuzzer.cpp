// The entry points of libFuzzer, which scripts/fuzz drives.
//
//   chuhe-fuzzer                            lists the targets
//   chuhe-fuzzer --TARGET --seeds FOLDER    writes its seeds there
//   chuhe-fuzzer --TARGET ARGUMENT...       runs libFuzzer, which passes over words with two dashes

#include <cstdint>
#include <cstdlib>

#include "common/core/files.h"
#include "common/system/atomic_file.h"
#include "tests/fuzz/targets.h"

namespace {

chuhe::fuzz::Target chosen;

int write_seeds(const std::string& folder) {
  int number = 0;
  for (const std::string& seed : chosen.seeds())
    if (const auto written = chuhe::write_file_atomically(fmt::format("{}/seed-{}", folder, ++number), seed);
        !written) {
      fmt::print(stderr, "{}\n", written.error().message);
      return chuhe::kExitNothingDone;
    }
  return chuhe::kExitDone;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const std::vector<std::string> words(*argv + 1, *argv + *argc);
  for (const chuhe::fuzz::Target& target : chuhe::fuzz::all_targets()) {
    if (words.empty())
      fmt::print("{}\n", target.name);
    else if (words[0] == fmt::format("--{}", target.name))
      chosen = target;
  }
  if (words.empty()) std::exit(chuhe::kExitDone);
  if (!chosen.run) {
    fmt::print(stderr, "{} is not a target; run without arguments for their names\n", words[0]);
    std::exit(chuhe::kExitNothingDone);
  }
  if (words.size() == 3 && words[1] == "--seeds") std::exit(write_seeds(words[2]));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
