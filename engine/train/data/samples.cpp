#include "engine/train/data/samples.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <set>

#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/system/paths.h"
#include "engine/train/data/sampling.h"
#include "engine/train/threads.h"

namespace chuhe::train {
namespace {

namespace fs = std::filesystem;

/// Later scores and results are lowered by the move limit, which the network does not see.
constexpr int kStalePlies = 24;

std::vector<std::string> find_shards(std::span<const std::string> paths, std::vector<Error>& rejects) {
  std::vector<std::string> shards;
  for (const std::string& path : paths) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      shards.push_back(path);
      continue;
    }
    const std::size_t before = shards.size();
    for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error))
      if (entry->path().extension() == kShardExtension) shards.push_back(path_text(entry->path()));
    if (error || shards.size() == before)
      rejects.push_back({error ? fmt::format("{}: {}", printable(path), translate(error.message()))
                               : tr("{}: holds no shard", printable(path))});
  }
  std::sort(shards.begin(), shards.end());
  std::set<fs::path> seen;
  std::erase_if(shards, [&](const std::string& shard) {
    std::error_code error;
    const fs::path real = fs::canonical(shard, error);
    return !error && !seen.insert(real).second;
  });
  return shards;
}

template <Game G>
void visit_shard(const std::string& path, const std::function<void(const ScoredGame<G>&)>& visit,
                 std::vector<Error>& rejects) {
  const Result<ShardSummary> summary = read_shard<G>(path, visit);
  if (summary)
    rejects.insert(rejects.end(), summary->damage.begin(), summary->damage.end());
  else
    rejects.push_back(summary.error());
}

template <Game G>
void add_game(const ScoredGame<G>& game, Samples<G>& samples) {
  auto& list = mix_bits(game.start.key()) % 50 == 0 ? samples.held_out : samples.training;
  const std::vector<float> results = smoothed_results(game);
  Position<G> pos = game.start;
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    const ScoredMove<G>& scored = game.moves[ply];
    if (is_quiet_position(pos, scored) && typename G::Rules().counted_plies(pos) < kStalePlies)
      list.push_back(Sample<G>::of(pos, scored.score, results.empty() ? std::nullopt : std::optional(results[ply])));
    pos = pos.after(scored.move);
  }
  ++samples.games;
}

}  // namespace

bool holds_shards(const std::string& path) {
  std::vector<Error> ignored;
  return std::ranges::any_of(find_shards({&path, 1}, ignored),
                             [](const std::string& file) { return file.ends_with(kShardExtension); });
}

template <Game G>
Sample<G> Sample<G>::of(const Position<G>& pos, int score, std::optional<float> result) {
  Sample sample{};
  for (const auto square : engine::occupied_squares(pos)) {
    sample.packed_pieces[sample.count / 2] |= pos.piece_on(square).index() << (sample.count % 2 * 4);
    sample.squares[sample.count++] = square;
  }
  for (const Color color : kColors) sample.kings[color] = engine::king_square(pos, color);
  sample.side_to_move = pos.side_to_move();
  sample.score = std::int16_t(score);
  sample.result = std::uint16_t(std::lround(result.value_or(expected_result(score)) * kWin));
  return sample;
}

template <Game G>
std::vector<float> smoothed_results(const ScoredGame<G>& game) {
  constexpr float kLambda = 0.97F;
  if (game.outcome == Outcome::Ongoing) return {};
  std::vector<float> results(game.moves.size());
  const Color first = game.start.side_to_move();
  float result = points_for(results.size() % 2 == 0 ? first : ~first, game.outcome);
  for (std::size_t ply = results.size(); ply-- > 0;)
    results[ply] = result = std::lerp(expected_result(game.moves[ply].score), 1 - result, kLambda);
  return results;
}

template <Game G>
std::vector<Error> read_shards(std::span<const std::string> paths,
                               const std::function<void(const ScoredGame<G>&)>& visit) {
  std::vector<Error> rejects;
  for (const std::string& path : find_shards(paths, rejects)) visit_shard(path, visit, rejects);
  return rejects;
}

template <Game G>
Samples<G> read_samples(std::span<const std::string> paths, int threads) {
  Samples<G> all;
  const std::vector<std::string> shards = find_shards(paths, all.rejects);
  std::vector<Samples<G>> parts(shards.size());
  std::atomic<std::size_t> next = 0;
  on_threads(threads, [&](int) {
    for (std::size_t i = next++; i < shards.size(); i = next++) {
      visit_shard<G>(shards[i], [&](const ScoredGame<G>& game) { add_game(game, parts[i]); }, parts[i].rejects);
      parts[i].training.shrink_to_fit();
    }
  });
  std::size_t count = 0;
  for (const Samples<G>& part : parts) count += part.training.size();
  all.training.reserve(count);
  for (Samples<G>& part : parts) {
    all.training.insert(all.training.end(), part.training.begin(), part.training.end());
    all.held_out.insert(all.held_out.end(), part.held_out.begin(), part.held_out.end());
    all.rejects.insert(all.rejects.end(), part.rejects.begin(), part.rejects.end());
    all.games += part.games;
    part = {};
  }
  return all;
}

template std::vector<Error> read_shards<Xiangqi>(std::span<const std::string>,
                                                 const std::function<void(const ScoredGame<Xiangqi>&)>&);
template std::vector<Error> read_shards<Chess>(std::span<const std::string>,
                                               const std::function<void(const ScoredGame<Chess>&)>&);
template std::vector<float> smoothed_results(const ScoredGame<Xiangqi>&);
template std::vector<float> smoothed_results(const ScoredGame<Chess>&);
template struct Sample<Xiangqi>;
template struct Sample<Chess>;
template Samples<Xiangqi> read_samples<Xiangqi>(std::span<const std::string>, int);
template Samples<Chess> read_samples<Chess>(std::span<const std::string>, int);

}  // namespace chuhe::train
