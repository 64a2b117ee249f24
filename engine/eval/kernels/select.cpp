#include "engine/eval/kernels/select.h"

#include "common/core/strings.h"

namespace chuhe::engine {

const std::vector<const Kernels*>& available_kernels() {
  static const std::vector<const Kernels*> available = [] {
    std::vector<const Kernels*> found;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni")) found.push_back(&kAvx512Kernels);
    if (__builtin_cpu_supports("avx2")) found.push_back(&kAvx2Kernels);
#elif defined(__aarch64__)
    found.push_back(&kNeonKernels);
#endif
    found.push_back(&kScalarKernels);
    return found;
  }();
  return available;
}

Result<const Kernels*> find_kernels(std::string_view name) {
  if (equal_ignoring_case(name, "auto")) return available_kernels().front();
  std::vector<std::string_view> names;
  for (const Kernels* kernels : available_kernels()) {
    if (equal_ignoring_case(name, kernels->name)) return kernels;
    names.emplace_back(kernels->name);
  }
  return fail("this processor has no kernel {}; choose auto, {}", in_quotes(name), join(names, ", "));
}

}  // namespace chuhe::engine
