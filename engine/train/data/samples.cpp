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
  sample.half_points =
      outcome == Outcome::Ongoing ? kNoResult : std::uint8_t(2 * points_for(pos.side_to_move(), outcome));
  return sample;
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
template struct Sample<Xiangqi>;
template struct Sample<Chess>;
template Samples<Xiangqi> read_samples<Xiangqi>(std::span<const std::string>, int);
template Samples<Chess> read_samples<Chess>(std::span<const std::string>, int);

}  // namespace chuhe::train
