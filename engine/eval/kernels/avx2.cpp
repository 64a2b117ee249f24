#include "engine/eval/kernels/generic.h"
#include "engine/eval/kernels/x86.h"

namespace chuhe::engine {

constinit const Kernels kAvx2Kernels = GenericKernels<Avx2>::named("avx2");

}  // namespace chuhe::engine
