// Checks each kernel of this processor. It needs no test framework, so it can be cross-built and run under an emulator.

#include <cstdio>

#include "tests/engine/eval/incremental_check.h"
#include "tests/engine/eval/random_network.h"

int main() {  // NOLINT(bugprone-exception-escape): an exception fails the test, as it should
  using namespace chuhe;
  int failures = 0;
  for (const engine::Kernels* kernels : engine::available_kernels()) {
    const int mismatches =
        test::incremental_mismatches<Xiangqi>({engine::embedded_network<Xiangqi>(), kernels}, 2000) +
        test::incremental_mismatches<Xiangqi>({test::random_network<Xiangqi>(192, 30'000, true), kernels}, 500) +
        test::incremental_mismatches<Xiangqi>({test::random_network<Xiangqi>(64, 30, true), kernels}, 500) +
        test::incremental_mismatches<Chess>({test::random_network<Chess>(64, 60), kernels}, 2000);
    std::printf("%s: %d mismatches\n", kernels->name, mismatches);
    failures += mismatches;
  }
  return failures == 0 ? 0 : 1;
}
