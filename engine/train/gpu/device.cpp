#include "engine/train/gpu/device.h"

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/notation/fen.h"
#include "common/rules/perft.h"
#include "engine/train/data/start_positions.h"
#include "engine/train/gpu/tables.h"

namespace chuhe::gpu {
namespace {

Result<> status(const char* fault) { return fault ? Result<>(fail("the GPU failed: {}", fault)) : Result<>(); }

/// From all stages of random games, with checks and lone attackers among them.
std::vector<Position<Xiangqi>> test_positions() {
  constexpr std::size_t kCount = 200;
  Random random(1);
  std::vector<Position<Xiangqi>> positions;
  while (positions.size() < kCount) {
    Position<Xiangqi> pos = train::random_start<Xiangqi>({}, random);
    for (int plies = random.between(0, 300); plies > 0 && pos.count_legal_moves() > 0; --plies)
      pos = pos.after(train::random_move(pos, pos.legal_moves(), random));
    positions.push_back(pos);
  }
  return positions;
}

Result<train::ScoredGame<Xiangqi>> replay(const train::GameStart<Xiangqi>& start, const Record& record) {
  train::ScoredGame<Xiangqi> game{start.position};
  History<Xiangqi> history(start.position);
  train::Adjudicator adjudicator(start.play_to_mate);
  for (int ply = 0; ply < std::min(record.plies, train::kMaxGamePlies) && game.outcome == Outcome::Ongoing; ++ply) {
    const auto move = xiangqi::Move::from_bits(std::uint16_t(record.moves[ply]));
    if (!history.current().is_legal(move))
      return fail("the GPU played an illegal move in {}", to_fen(history.current()));
    train::add_move(game, history, adjudicator, {move, std::int16_t(record.moves[ply] >> 16)});
  }
  // The GPU's search does not know this rule, so such a loss says nothing of the positions.
  if (judge(history).reason == Reason::PerpetualChase) game.outcome = Outcome::Ongoing;
  return game;
}

}  // namespace

Result<std::shared_ptr<Device>> Device::open() {
  const char* chosen = std::getenv("CHUHE_GPU_LIBRARY");
  const std::string path = chosen ? chosen : beside_program("chuhe-gpu.so");
  const Result<SharedLibrary> library = SharedLibrary::open_file(path);
  if (!library) return fail("{}; scripts/build-gpu makes the GPU's library", library.error().message);
  const Api* api = library->find<const Api>("chuhe_gpu");
  if (!api || api->version != Api::kVersion)
    return fail("{}: not the GPU library of this Chuhe; run scripts/build-gpu again", printable(path));
  return std::make_shared<Device>(*library, *api);
}

Result<> Device::check_width(int width) const {
  if (width <= api_.max_width) return {};
  return fail("the network's width is {}, and the GPU's library takes {}; run scripts/build-gpu {}", width,
              api_.max_width, (width + 255) / 256 * 256);
}

Result<> Device::load(const engine::Network& network) {
  if (Result<> fits = check_width(network.width); !fits) return fits;
  const auto in_units = [](const auto& values, double one) {
    std::vector<float> scaled;
    scaled.reserve(values.size());
    for (const auto value : values) scaled.push_back(float(value / one));
    return scaled;
  };
  const std::vector<float> weights = in_units(network.output_weights, engine::kQB);
  const std::vector<float> biases = in_units(network.output_biases, engine::Network::kOutputQuantisation);
  const std::lock_guard lock(mutex_);
  return status(api_.load(*make_tables(),
                          {network.width, network.buckets, network.output_scale, network.feature_weights.data(),
                           network.feature_biases.data(), engine::kQA, weights.data(), biases.data()}))
      .and_then([&] { return check_against_engine(network); });
}

Result<> Device::check_against_engine(const engine::Network& network) const {
  constexpr int kPerftDepth = 2;
  const std::vector<Position<Xiangqi>> positions = test_positions();
  std::vector<Start> starts;
  starts.reserve(positions.size());
  for (const Position<Xiangqi>& pos : positions) starts.push_back(to_start(pos, false));
  std::vector<Probe> probes(starts.size());
  if (Result<> probed = status(api_.probe(starts.data(), probes.data(), starts.size(), kPerftDepth)); !probed)
    return probed;

  auto linear = std::make_shared<engine::Network>(network);
  linear->allocate(0);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (const int count = int(perft(positions[i], kPerftDepth)); probes[i].perft != count)
      return fail("the GPU's self-check failed: its perft count of {} is {}, and the engine's {}", to_fen(positions[i]),
                  probes[i].perft, count);
    // The GPU computes in half precision.
    if (const int score = engine::evaluate(positions[i], {linear});
        std::abs(probes[i].score - score) > 4 + std::abs(score) / 100)
      return fail("the GPU's self-check failed: its static score of {} is {}, and the engine's {}",
                  to_fen(positions[i]), probes[i].score, score);
  }
  return {};
}

Result<std::vector<train::ScoredGame<Xiangqi>>> Device::play(std::span<const train::GameStart<Xiangqi>> starts,
                                                             int nodes, const std::function<bool()>& should_stop) {
  std::vector<Start> lanes;
  lanes.reserve(starts.size());
  for (const auto& start : starts) lanes.push_back(to_start(start.position, start.play_to_mate));
  std::vector<Record> records(starts.size());
  const auto ask = [](const void* context) { return (*static_cast<const std::function<bool()>*>(context))(); };
  if (const std::lock_guard lock(mutex_); !starts.empty() && !should_stop())
    if (const Result<> played = status(api_.play(lanes.data(), records.data(), lanes.size(), nodes, ask, &should_stop));
        !played)
      return fail(played.error());

  std::vector<train::ScoredGame<Xiangqi>> games;
  for (std::size_t i = 0; i < starts.size() && records[i].plies > 0; ++i) {
    Result<train::ScoredGame<Xiangqi>> game = replay(starts[i], records[i]);
    if (!game) return fail(game.error());
    games.push_back(*std::move(game));
  }
  return games;
}

}  // namespace chuhe::gpu
