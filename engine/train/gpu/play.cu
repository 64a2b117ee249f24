// play NETWORK STARTS SECONDS NODES PREFIX SHARDS: self-play on a GPU, a game to each warp.
// Writes PREFIX.samples for train.py, and the games as up to SHARDS shards.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include <zlib.h>

#include "search.cuh"

namespace chuhe::gpu {

constexpr int kMaxGamePlies = 300;
constexpr unsigned kQuiet = 0x8000;
enum Outcome { Unfinished, RedWins, BlackWins, Draw };

/// A start position, as chuhe-gpu-starts writes it.
struct Start {
  std::uint8_t points[32], side;
};
/// A played game.
struct Record {
  int outcome, plies;
  unsigned moves[kMaxGamePlies];  ///< score << 16 | kQuiet | move
};
/// A training position, as train.py reads it.
struct Sample {
  std::uint8_t points[32];
  std::int16_t score;
  std::uint8_t side, half_points;
};
/// Statistics of the whole run.
struct Counts {
  unsigned long long games, samples, nodes, plies, depths, repetitions, outcomes[4];
};
__device__ Counts counts;

__device__ unsigned long long add(unsigned long long& count, unsigned long long amount) {
  return __shfl_sync(kAllLanes, lane() == 0 ? atomicAdd(&count, amount) : 0, 0);
}

__device__ long long nanoseconds() {
  long long time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return __shfl_sync(kAllLanes, time, 0);
}

/// Games are adjudicated as in `chuhe-train selfplay`, and when positions keep coming back.
__device__ Outcome play_game(const Start& start, Record& record, bool play_to_mate, int nodes, long long deadline) {
  Worker& self = worker();
  int point = start.points[lane()], side = start.side, clock = 0, won = 0, level = 0, repeats = 0;
  for (int ply = 0; nanoseconds() < deadline; ++ply, side = !side) {
    const bool in_check = checkers(point, occupancy(point)) != 0;
    iterative_deepening(point, side, in_check, ply, clock, nodes);
    if (!self.best_move) return side ? RedWins : BlackWins;
    const int score = self.best_score, for_red = side ? -score : score, move = self.best_move;
    const bool captures = __any_sync(kAllLanes, point == (move & 255));
    const bool repeated = repetition(self.keys[ply & 127], ply, clock) != 0;
    const bool quiet = !in_check && !captures && !repeated && abs(score) < kPerpetualCheck;
    put(record.moves[ply], unsigned(score) << 16 | (quiet ? kQuiet : 0) | move);
    put(record.plies, ply + 1);
    add(counts.nodes, self.nodes);
    add(counts.plies, 1);
    add(counts.depths, self.root_depth);
    point = after_move(point, move >> 8, move & 255);
    clock = captures ? 0 : clock + 1;
    repeats = captures ? 0 : repeats + repeated;

    const int leader = for_red >= 900 ? 1 : for_red <= -900 ? -1 : 0;
    won = leader * won > 0 ? won + leader : leader;
    level = abs(score) <= 25 ? level + 1 : 0;
    const Outcome lead = for_red > 0 ? RedWins : BlackWins;
    if (abs(score) >= kDecisive || (!play_to_mate && abs(won) >= 4)) return lead;
    if (repeats >= 6) {
      add(counts.repetitions, 1);
      return abs(score) > 200 ? lead : Draw;
    }
    if ((level >= 12 && clock >= 12) || clock >= (play_to_mate ? 100 : 60) || ply + 1 == kMaxGamePlies) return Draw;
  }
  return Unfinished;
}

__device__ void keep_samples(const Start& start, const Record& record, Sample* samples, std::size_t capacity) {
  int quiet = 0, point = start.points[lane()];
  for (int ply = 0; ply < record.plies; ++ply) quiet += (record.moves[ply] & kQuiet) != 0;
  std::size_t place = add(counts.samples, quiet);
  for (int ply = 0, side = start.side; ply < record.plies && place < capacity; ++ply, side = !side) {
    const unsigned move = record.moves[ply];
    if (move & kQuiet) {
      Sample& sample = samples[place++];
      sample.points[lane()] = point;
      sample.score = int(move) >> 16;
      sample.side = side;
      sample.half_points = record.outcome == Draw ? 1 : record.outcome == RedWins + side ? 2 : 0;
    }
    point = after_move(point, move >> 8 & 127, move & 255);
  }
}

__global__ void __launch_bounds__(32 * kWarpsInBlock, BLOCKS)
    play(const Start* starts, Record* records, std::size_t games, Sample* samples, std::size_t capacity, uint2* entries,
         int nodes, double seconds) {
  Worker& self = worker();
  const long long deadline = nanoseconds() + (long long)(seconds * 1e9);
  put(self.tt, entries + std::size_t(blockIdx.x * kWarpsInBlock + threadIdx.x / 32) * kTtEntries);
  for (std::size_t game; nanoseconds() < deadline && (game = add(counts.games, 1)) < games;) {
    for (int i = lane(); i < 14 * kPoints; i += 32) (&self.history[0][0][0])[i] = 0;
    put(self.killers[0], 0);
    put(self.salt, unsigned(game) * 0x9E3779B1U);
    const Outcome outcome = play_game(starts[game], records[game], game % 6 == 0, nodes, deadline);
    put(records[game].outcome, outcome);
    add(counts.outcomes[outcome], 1);
    if (outcome != Unfinished) keep_samples(starts[game], records[game], samples, capacity);
  }
}

void require(bool holds, const std::string& fault) {
  if (holds) return;
  std::fprintf(stderr, "play: %s\n", fault.c_str());
  std::exit(2);
}
void check(cudaError_t error) { require(error == cudaSuccess, cudaGetErrorString(error)); }

std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  require(bool(file), path + ": cannot be read");
  std::string bytes(file.tellg(), 0);
  file.seekg(0).read(bytes.data(), bytes.size());
  return bytes;
}

void write_file(const std::string& path, const void* bytes, std::size_t size) {
  require(bool(std::ofstream(path, std::ios::binary).write((const char*)bytes, size).flush()),
          path + ": cannot be written");
}

template <class T>
T* allocate(std::size_t count) {
  T* items;
  check(cudaMalloc(&items, count * sizeof(T)));
  check(cudaMemset(items, 0, count * sizeof(T)));
  return items;
}

template <class T>
std::unique_ptr<T[]> download(const T* items, std::size_t count) {
  std::unique_ptr<T[]> copy(new T[count]);
  check(cudaMemcpy(copy.get(), items, count * sizeof(T), cudaMemcpyDeviceToHost));
  return copy;
}

void upload_network(const std::string& path) {
  const std::string bytes = read_file(path);
  const int shape[] = {kFeatures, kWidth, kBuckets, 250};
  require(bytes.size() == 44 + (kFeatures + 1 + 2 * kBuckets) * kWidth * 2 + kBuckets * 4 &&
              std::memcmp(&bytes[24], shape, sizeof shape) == 0,
          path + ": not a network of the shape that this program was built for");
  const auto copy = std::make_unique<Network>();
  const auto* weights = (const std::int16_t*)&bytes[40];
  const auto take = [&](void* to, int rows, float one) {
    for (int i = 0; i < rows * kWidth; ++i) ((half*)to)[i] = __float2half(*weights++ / one);
  };
  take(copy->rows, kFeatures, 1);
  take(copy->rows[kFeatures + 1], 1, 1);
  take(copy->outputs, 2 * kBuckets, 64);
  for (int i = 0; i < kBuckets; ++i) copy->output_biases[i] = ((const int*)weights)[i] / (255.0F * 255 * 64);
  check(cudaMemcpyToSymbol(network, copy.get(), sizeof(Network)));
}

/// A piece on a point that it cannot reach would index outside the tables.
bool is_valid(const Start& start) {
  for (int piece = 0; piece < 32; ++piece) {
    const int point = start.points[piece];
    const bool gone = point == kCaptured && type_of(piece) != King;
    if (!gone && (point >= kPoints || !may_stand(piece / 16, type_of(piece), point))) return false;
  }
  return start.side <= 1;
}

std::string fen_of(const Start& start) {
  std::string board(128, 0), fen;
  for (int piece = 0; piece < 32; ++piece)
    board[start.points[piece]] = " PABNCRK pabncrk"[piece / 16 * 8 + type_of(piece)];
  for (int rank = 9; rank >= 0; fen += rank-- ? "/" : "")
    for (int file = 0; file < 9; ++file) {
      if (board[rank * 9 + file])
        fen += board[rank * 9 + file];
      else if (file > 0 && fen.back() <= '9')
        ++fen.back();
      else
        fen += '1';
    }
  return fen + (start.side ? " b" : " w") + " - - 0 1";
}

void write_shards(const std::string& prefix, int shards, const Start* starts, const Record* records,
                  std::size_t games) {
  const auto append = [](std::string& bytes, auto number) { bytes.append((const char*)&number, sizeof number); };
  for (std::size_t shard = 0, game = 0; shard < shards && game < games; ++shard) {
    std::string bytes("CHUHEDAT\1\0\0\0xiangqi\0\0\0\0\0\0\0\0\0\0\0\0\0", 32);
    for (; game < games && bytes.size() < 15'000'000; ++game) {
      if (records[game].outcome == Unfinished) continue;
      const std::string fen = fen_of(starts[game]);
      std::string body = std::string{char(records[game].outcome), char(fen.size())} + fen;
      for (int ply = 0; ply < records[game].plies; ++ply) append(body, records[game].moves[ply] & ~kQuiet);
      append(bytes, std::uint16_t(body.size()));
      append(bytes, std::uint16_t(~body.size()));
      append(bytes, std::uint32_t(crc32(0, (const Bytef*)body.data(), body.size())));
      bytes += body;
    }
    write_file(prefix + "-" + std::to_string(shard) + ".shard", bytes.data(), bytes.size());
  }
}

}  // namespace chuhe::gpu

int main(int argc, char** argv) {
  using namespace chuhe::gpu;
  require(argc == 7, "usage: play NETWORK STARTS SECONDS NODES PREFIX SHARDS");
  const double seconds = std::atof(argv[3]);
  require(seconds > 0 && std::atoi(argv[4]) > 0 && std::atoi(argv[6]) >= 0,
          "SECONDS and NODES must be positive, and SHARDS at least 0");
  const std::string start_bytes = read_file(argv[2]), prefix = argv[5];
  const std::size_t games = start_bytes.size() / sizeof(Start), capacity = games * 80;
  const auto* host_starts = (const Start*)start_bytes.data();
  require(
      games > 0 && start_bytes.size() % sizeof(Start) == 0 && std::all_of(host_starts, host_starts + games, is_valid),
      std::string(argv[2]) + ": not the output of chuhe-gpu-starts");
  const auto host_tables = std::make_unique<Tables>();
  fill(*host_tables);
  check(cudaDeviceSetLimit(cudaLimitStackSize, 12288));
  check(cudaMemcpyToSymbol(tables, host_tables.get(), sizeof(Tables)));
  upload_network(argv[1]);

  int processors, blocks;
  check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, play, 32 * kWarpsInBlock, 0));
  blocks = std::min(blocks, BLOCKS) * processors;
  auto* starts = allocate<Start>(games);
  auto* records = allocate<Record>(games);
  auto* samples = allocate<Sample>(capacity);
  check(cudaMemcpy(starts, start_bytes.data(), games * sizeof(Start), cudaMemcpyHostToDevice));
  auto* entries = allocate<uint2>(std::size_t(blocks) * kWarpsInBlock * kTtEntries);
  play<<<blocks, 32 * kWarpsInBlock>>>(starts, records, games, samples, capacity, entries, std::atoi(argv[4]), seconds);
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());

  Counts done;
  check(cudaMemcpyFromSymbol(&done, counts, sizeof done));
  std::printf(
      "%d warps: +%llu -%llu =%llu (%llu repeated), %llu positions, %llu quiet, %.0f nodes and depth %.1f a move, "
      "%.0f million nodes/s\n",
      blocks * kWarpsInBlock, done.outcomes[RedWins], done.outcomes[BlackWins], done.outcomes[Draw], done.repetitions,
      done.plies, done.samples, double(done.nodes) / done.plies, double(done.depths) / done.plies,
      done.nodes / seconds / 1e6);
  const std::size_t kept = std::min<std::size_t>(done.samples, capacity);
  write_file(prefix + ".samples", download(samples, kept).get(), kept * sizeof(Sample));
  const int shards = std::atoi(argv[6]);
  const std::size_t played = std::min<std::size_t>({done.games, games, shards * std::size_t(80'000)});
  write_shards(prefix, shards, host_starts, download(records, played).get(), played);
}
