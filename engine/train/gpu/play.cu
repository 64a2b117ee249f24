// The GPU's library: self-play with a game to each warp. scripts/build-gpu compiles it, and device.cpp calls it.

#include <algorithm>
#include <chrono>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>

#include "engine/train/gpu/search.cuh"

namespace chuhe::gpu {
namespace {

/// How many of a launch's positions the warps have taken.
__device__ unsigned long long taken;

__device__ std::size_t take_next() { return __shfl_sync(kAllLanes, lane() == 0 ? atomicAdd(&taken, 1ULL) : 0ULL, 0); }

/// Plays until the adjudicator is content, or until the rules surely have ended the game; the host finds out where.
/// Returns the number of plies.
__device__ int play_game(const Start& start, Record& record, int nodes) {
  constexpr int kMoveLimit = 120;
  constexpr int kMostRepeats = 8;
  Worker& self = worker();
  train::Adjudicator adjudicator(start.play_to_mate);
  int point = start.points[lane()], side = start.side, clock = 0, repeats = 0;
  for (int ply = 0;; ++ply, side = !side) {
    iterative_deepening(point, side, checkers(point, occupancy(point)) != 0, ply, clock, nodes);
    const int move = self.best_move, found = self.best_score;
    if (!move) return ply;
    const int score = abs(found) == kPerpetualCheck ? found / kPerpetualCheck * engine::kRuleWin : found;
    const bool captures = __any_sync(kAllLanes, point == (move & 255));
    repeats = captures ? 0 : repeats + (repetition(self.keys[ply & 127], ply, clock) != 0);
    put(record.moves[ply], unsigned(score) << 16 | move);
    point = after_move(point, move >> 8, move & 255);
    clock = captures ? 0 : clock + 1;
    if (adjudicator.adjudicate(side ? -score : score, clock) != Outcome::Ongoing || repeats == kMostRepeats ||
        clock == kMoveLimit)
      return ply + 1;
  }
}

__global__ void __launch_bounds__(kLanes* kWarpsInBlock, kBlocksInProcessor)
    play_games(const Start* starts, Record* records, std::size_t count, uint2* entries, int nodes,
               const volatile int* stop) {
  Worker& self = worker();
  put(self.tt, entries + std::size_t(blockIdx.x * kWarpsInBlock + threadIdx.x / kLanes) * kTtEntries);
  for (std::size_t game; !__shfl_sync(kAllLanes, lane() == 0 ? *stop : 0, 0) && (game = take_next()) < count;) {
    clear_history();
    put(self.killers[0], 0);
    put(self.salt, unsigned(game) * 0x9E3779B1U);
    put(records[game].plies, play_game(starts[game], records[game], nodes));
  }
}

__device__ __noinline__ int perft(int point, int side, int depth) {
  if (depth == 0) return 1;
  unsigned moves[4];
  generate(moves, point, side, true, 0, 0);
  int leaves = 0;
  while (const unsigned ranked = __reduce_max_sync(kAllLanes, max(max(moves[0], moves[1]), max(moves[2], moves[3])))) {
    for (unsigned& move : moves) move = move == ranked ? 0 : move;
    const int next = after_move(point, ranked >> 8 & 255, ranked & 255);
    if (!(checkers(next, occupancy(next)) & lanes_of(!side))) leaves += perft(next, !side, depth - 1);
  }
  return leaves;
}

/// The accumulators go on from one position to the next, so their updates are checked too.
__global__ void __launch_bounds__(kLanes* kWarpsInBlock, kBlocksInProcessor)
    probe_positions(const Start* starts, Probe* probes, std::size_t count, int depth) {
  clear_history();
  reset_accumulators();
  for (std::size_t i; (i = take_next()) < count;) {
    const int point = starts[i].points[lane()];
    put(probes[i].perft, perft(point, starts[i].side, depth));
    put(probes[i].score, evaluate(point, starts[i].side, 0));
  }
}

void check(cudaError_t error) {
  if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
}

/// Turns an exception into the interface's result.
template <class Work>
const char* fault_of(Work work) {
  static std::string message;
  try {
    work();
    return nullptr;
  } catch (const std::exception& error) {
    return (message = error.what()).c_str();
  }
}

/// Memory on the GPU, with a copy of `items` or with zeros.
template <class T>
std::shared_ptr<T> allocate(std::size_t count, const T* items = nullptr) {
  T* memory = nullptr;
  check(cudaMalloc(&memory, count * sizeof(T)));
  const std::shared_ptr<T> owner(memory, cudaFree);
  check(items ? cudaMemcpy(memory, items, count * sizeof(T), cudaMemcpyHostToDevice)
              : cudaMemset(memory, 0, count * sizeof(T)));
  return owner;
}

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), int blocks, Arguments... arguments) {
  const unsigned long long none = 0;
  check(cudaMemcpyToSymbol(taken, &none, sizeof none));
  cudaLaunchConfig_t config{};
  config.gridDim = dim3(blocks);
  config.blockDim = dim3(kLanes * kWarpsInBlock);
  check(cudaLaunchKernelEx(&config, kernel, arguments...));
}

/// A narrower network is padded with units that have no weights.
const char* load(const Tables& host_tables, const Weights& weights) {
  return fault_of([&] {
    const auto copy = std::make_unique<Network>();
    const auto take = [&](auto& row, const auto* values) {
      for (int i = 0; i < weights.width; ++i) reinterpret_cast<half*>(row)[i] = __float2half(float(values[i]));
    };
    for (int row = 0; row < kFeatures; ++row) take(copy->rows[row], weights.feature_weights + row * weights.width);
    take(copy->rows[kFeatures + 1], weights.feature_biases);
    for (int row = 0; row < 2 * weights.buckets; ++row)
      take(copy->outputs[row / 2][row % 2], weights.output_weights + row * weights.width);
    std::copy_n(weights.output_biases, weights.buckets, copy->output_biases);
    copy->buckets = weights.buckets;
    copy->output_scale = float(weights.output_scale);
    copy->unit = 1 / weights.feature_one;
    check(cudaDeviceSetLimit(cudaLimitStackSize, 12288));
    check(cudaMemcpyToSymbol(tables, &host_tables, sizeof(Tables)));
    check(cudaMemcpyToSymbol(network, copy.get(), sizeof(Network)));
  });
}

const char* probe(const Start* starts, Probe* probes, std::size_t count, int depth) {
  return fault_of([&] {
    const auto given = allocate(count, starts);
    const auto found = allocate<Probe>(count);
    launch(probe_positions, 2, given.get(), found.get(), count, depth);
    check(cudaMemcpy(probes, found.get(), count * sizeof(Probe), cudaMemcpyDeviceToHost));
  });
}

const char* play(const Start* starts, Record* records, std::size_t count, int nodes, bool (*should_stop)(const void*),
                 const void* context) {
  return fault_of([&] {
    int processors = 0, blocks = 0;
    check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, play_games, kLanes * kWarpsInBlock, 0));
    blocks = std::min(blocks, kBlocksInProcessor) * processors;
    const auto given = allocate(count, starts);
    const auto played = allocate<Record>(count);
    const auto entries = allocate<uint2>(std::size_t(blocks) * kWarpsInBlock * kTtEntries);
    int* flag = nullptr;  // in the host's memory, where the running kernel can read it
    check(cudaHostAlloc(&flag, sizeof(int), cudaHostAllocMapped));
    const std::shared_ptr<int> owner(flag, cudaFreeHost);
    volatile int* stop = flag;
    *stop = 0;

    launch(play_games, blocks, given.get(), played.get(), count, entries.get(), nodes, stop);
    while (cudaStreamQuery(nullptr) == cudaErrorNotReady) {
      if (should_stop(context)) *stop = 1;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    check(cudaMemcpy(records, played.get(), count * sizeof(Record), cudaMemcpyDeviceToHost));
  });
}

}  // namespace
}  // namespace chuhe::gpu

extern "C" const chuhe::gpu::Api chuhe_gpu{chuhe::gpu::Api::kVersion, chuhe::gpu::kWidth, chuhe::gpu::load,
                                           chuhe::gpu::probe, chuhe::gpu::play};
