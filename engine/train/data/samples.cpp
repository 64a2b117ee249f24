#include "engine/train/data/samples.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "common/core/strings.h"
#include "engine/train/data/sampling.h"

namespace chuhe::train {
namespace {

namespace fs = std::filesystem;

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
      if (entry->path().extension() == kShardExtension) shards.push_back(entry->path().string());
    if (error || shards.size() == before)
      rejects.push_back({fmt::format("{}: {}", printable(path), error ? error.message() : "holds no shard")});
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
void add_game(const ScoredGame<G>& game, Samples<G>& samples) {
  auto& list = mix_bits(game.start.key()) % 50 == 0 ? samples.held_out : samples.training;
  Position<G> pos = game.start;
  for (const ScoredMove<G>& scored : game.moves) {
    if (is_quiet_position(pos, scored)) list.push_back(Sample<G>::of(pos, scored.score, game.outcome));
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
Sample<G> Sample<G>::of(const Position<G>& pos, int score, Outcome outcome) {
  Sample sample{};
  for (const auto square : engine::occupied_squares(pos)) {
    sample.packed_pieces[sample.count / 2] |= pos.piece_on(square).index() << (sample.count % 2 * 4);
    sample.squares[sample.count++] = square;
  }
  for (const Color color : kColors) sample.kings[color] = engine::king_square(pos, color);
  sample.side_to_move = pos.side_to_move();
  sample.score = std::int16_t(score);
  sample.half_points = std::uint8_t(2 * points_for(pos.side_to_move(), outcome));
  return sample;
}

template <Game G>
std::vector<Error> read_shards(std::span<const std::string> paths,
                               const std::function<void(const ScoredGame<G>&)>& visit) {
  std::vector<Error> rejects;
  for (const std::string& path : find_shards(paths, rejects)) {
    const Result<ShardSummary> summary = read_shard<G>(path, visit);
    if (summary)
      rejects.insert(rejects.end(), summary->damage.begin(), summary->damage.end());
    else
      rejects.push_back(summary.error());
  }
  return rejects;
}

template <Game G>
Samples<G> read_samples(std::span<const std::string> paths) {
  Samples<G> samples;
  samples.rejects = read_shards<G>(paths, [&](const ScoredGame<G>& game) { add_game(game, samples); });
  return samples;
}

template std::vector<Error> read_shards<Xiangqi>(std::span<const std::string>,
                                                 const std::function<void(const ScoredGame<Xiangqi>&)>&);
template std::vector<Error> read_shards<Chess>(std::span<const std::string>,
                                               const std::function<void(const ScoredGame<Chess>&)>&);
template struct Sample<Xiangqi>;
template struct Sample<Chess>;
template Samples<Xiangqi> read_samples<Xiangqi>(std::span<const std::string>);
template Samples<Chess> read_samples<Chess>(std::span<const std::string>);

}  // namespace chuhe::train
