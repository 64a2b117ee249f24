#include "engine/eval/kernels/select.h"

namespace chuhe::engine {

const std::vector<const Kernels*>& available_kernels() {
  static const std::vector<const Kernels*> available = [] {
    std::vector<const Kernels*> found;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni")) found.push_back(&kAvx512Kernels);
    if (__builtin_cpu_supports("avx2")) found.push_back(&kAvx2Kernels);
#elif defined(__aarch64__)
    found.push_back(&kNeonKernels);
#elif defined(__wasm_simd128__)
    found.push_back(&kSimd128Kernels);
#endif
    found.push_back(&kScalarKernels);
    return found;
  }();
  return available;
}

}  // namespace chuhe::engine
