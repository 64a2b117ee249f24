#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <future>

#include "tests/engine/train/emulator/warp.h"

// As much of CUDA as the GPU's self-play uses, so that its very source runs on a processor. A launch runs one warp.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's
#define __device__
#define __global__
#define __shared__
#define __noinline__
#define __launch_bounds__(...)

using std::abs;
using std::max;
using std::min;

struct uint2 {
  unsigned x, y;
};
struct uint3 {
  unsigned x, y, z;
};
struct [[gnu::may_alias]] uint4 {
  unsigned x, y, z, w;
};
struct dim3 {
  dim3() = default;
  explicit dim3(int count) : x(count) {}
  unsigned x = 0;
};
#define threadIdx dim3(chuhe::test::current_lane)
#define blockIdx dim3(0)

inline uint2 make_uint2(unsigned x, unsigned y) { return {x, y}; }
inline int __popc(unsigned bits) { return std::popcount(bits); }
inline int __ffs(unsigned bits) { return bits == 0 ? 0 : std::countr_zero(bits) + 1; }
inline int __float2int_rn(float value) { return int(std::lrint(value)); }
#define __logf(value) std::log(float(value))
#define __ldg(pointer) (*(pointer))
#define __ldcg(pointer) (*(pointer))
inline unsigned long long atomicAdd(unsigned long long* count, unsigned long long more) {
  return (*count += more) - more;
}

template <class T, class Combine>
T reduce_lanes(T value, Combine combine) {
  const auto values = chuhe::test::gather_lanes(value);
  T result = T(values[0]);
  for (const auto other : values.subspan(1)) result = combine(result, T(other));
  return result;
}

inline void __syncwarp() { chuhe::test::gather_lanes(0); }
template <class T>
T __shfl_sync(unsigned /*all*/, T value, int lane) {
  return T(chuhe::test::gather_lanes(value)[lane % 32]);
}
inline unsigned __reduce_or_sync(unsigned /*all*/, unsigned value) { return reduce_lanes(value, std::bit_or()); }
inline unsigned __ballot_sync(unsigned all, bool holds) {
  return __reduce_or_sync(all, unsigned(holds) << threadIdx.x);
}
inline bool __any_sync(unsigned all, bool holds) { return __ballot_sync(all, holds) != 0; }
inline bool __all_sync(unsigned all, bool holds) { return __ballot_sync(all, holds) == all; }
template <class T>
T __reduce_add_sync(unsigned /*all*/, T value) {
  return reduce_lanes(value, std::plus());
}
template <class T>
T __reduce_min_sync(unsigned /*all*/, T value) {
  return reduce_lanes(value, std::ranges::min);
}
template <class T>
T __reduce_max_sync(unsigned /*all*/, T value) {
  return reduce_lanes(value, std::ranges::max);
}

enum cudaError_t : std::uint8_t { cudaSuccess, cudaErrorNotReady };
enum cudaConstant : std::uint8_t {
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaLimitStackSize,
  cudaDevAttrMultiProcessorCount,
  cudaHostAllocMapped
};
struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
};

inline std::future<void> running_kernel;

template <class Kernel, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* /*config*/, Kernel kernel, Arguments... arguments) {
  running_kernel = std::async(std::launch::async, [=] { chuhe::test::run_warp([&] { kernel(arguments...); }); });
  return cudaSuccess;
}
inline cudaError_t cudaStreamQuery(void* /*stream*/) {
  return running_kernel.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? cudaSuccess
                                                                                       : cudaErrorNotReady;
}
inline cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaConstant /*direction*/) {
  if (running_kernel.valid()) running_kernel.wait();
  std::memcpy(to, from, bytes);
  return cudaSuccess;
}
template <class T>
cudaError_t cudaMemcpyToSymbol(T& symbol, const void* from, std::size_t bytes) {
  return cudaMemcpy(&symbol, from, bytes, cudaMemcpyHostToDevice);
}
inline cudaError_t cudaMemset(void* to, int byte, std::size_t bytes) {
  std::memset(to, byte, bytes);
  return cudaSuccess;
}
template <class T>
cudaError_t cudaMalloc(T** memory, std::size_t bytes) {
  *memory = static_cast<T*>(std::malloc(bytes));
  return cudaSuccess;
}
template <class T>
cudaError_t cudaHostAlloc(T** memory, std::size_t bytes, cudaConstant /*flags*/) {
  return cudaMalloc(memory, bytes);
}
inline void cudaFree(void* memory) { std::free(memory); }
inline void cudaFreeHost(void* memory) { std::free(memory); }
inline const char* cudaGetErrorString(cudaError_t /*error*/) { return "not ready"; }
inline cudaError_t cudaDeviceSetLimit(cudaConstant /*limit*/, std::size_t /*value*/) { return cudaSuccess; }
inline cudaError_t cudaDeviceGetAttribute(int* value, cudaConstant /*attribute*/, int /*device*/) {
  *value = 1;
  return cudaSuccess;
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel /*kernel*/, int /*threads*/,
                                                          int /*bytes*/) {
  *blocks = 1;
  return cudaSuccess;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
