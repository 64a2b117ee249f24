#include "engine/train/selfplay.h"

#include <filesystem>
#include <mutex>
#include <thread>

#include "common/core/strings.h"
#include "common/rules/judge.h"
#include "engine/search/searcher.h"
#include "engine/train/shard.h"
#include "engine/train/start_positions.h"

namespace chuhe::train {
namespace {

constexpr int kLongestGame = 400;

/// Stops games whose result is plain, since their positions teach little.
class Adjudicator {
 public:
  /// Some games are played out, so that the network also sees how a lead is turned into mate.
  explicit Adjudicator(bool plays_out) : plays_out_(plays_out) {}

  Outcome after(engine::Score for_white, int counted_plies) {
    const int leader = for_white >= kWonScore ? 1 : for_white <= -kWonScore ? -1 : 0;
    won_plies_ = leader * won_plies_ > 0 ? won_plies_ + leader : leader;
    level_plies_ = std::abs(for_white) <= kLevelScore ? level_plies_ + 1 : 0;
    if (engine::is_decisive(for_white) || (!plays_out_ && std::abs(won_plies_) >= 4))
      return win_for(for_white > 0 ? Color::White : Color::Black);
    const bool dead = (level_plies_ >= 12 && counted_plies >= 12) || (!plays_out_ && counted_plies >= 50);
    return dead ? Outcome::Draw : Outcome::Ongoing;
  }

 private:
  static constexpr engine::Score kWonScore = 900;
  static constexpr engine::Score kLevelScore = 25;

  bool plays_out_;
  int won_plies_ = 0;  // negative for Black
  int level_plies_ = 0;
};

template <Game G>
ScoredGame<G> play_game(const SelfPlayPlan<G>& plan, std::uint64_t number, engine::Searcher<G>& searcher) {
  Random random(mix_bits(plan.seed) + number);
  ScoredGame<G> game{random_start(plan.masters, random)};
  Adjudicator adjudicator(random.below(6) == 0);
  engine::Request<G> request{.game = History<G>(game.start),
                             .limits = {.nodes = plan.nodes * 8, .soft_nodes = plan.nodes},
                             .settings = {.evaluation = plan.evaluation, .mate_solver = false}};
  searcher.clear();
  while (game.outcome == Outcome::Ongoing) {
    const engine::Line<G> best = searcher.search(request).best;
    const engine::Score for_white = request.game.current().side_to_move() == Color::White ? best.score : -best.score;
    game.moves.push_back({best.moves.front(), std::int16_t(best.score)});
    request.game.push(best.moves.front());

    game.outcome = judge(request.game).outcome;
    if (game.outcome == Outcome::Ongoing)
      game.outcome = adjudicator.after(for_white, request.settings.rules.counted_plies(request.game.current()));
    if (game.outcome == Outcome::Ongoing && game.moves.size() == kLongestGame) game.outcome = Outcome::Draw;
  }
  return game;
}

template <Game G>
std::uint64_t recipe_of(const SelfPlayPlan<G>& plan) {
  std::uint64_t recipe = 0;
  if (plan.evaluation.network)
    for (const char byte : to_bytes(*plan.evaluation.network)) recipe = mix_bits(recipe + std::uint8_t(byte));
  for (const std::uint64_t setting : {plan.seed, plan.nodes, plan.games_per_shard}) recipe = mix_bits(recipe + setting);
  for (const MasterGame<G>& game : plan.masters) recipe = mix_bits(recipe + game.start.key() + game.moves.size());
  return recipe;
}

/// Hands the shards out to the threads, and keeps the count.
template <Game G>
class SelfPlay {
 public:
  SelfPlay(const SelfPlayPlan<G>& plan, const std::function<void(const SelfPlayCount&)>& on_game)
      : plan_(plan), recipe_(recipe_of(plan)), on_game_(on_game) {}

  Result<SelfPlayCount> run() {
    std::vector<std::jthread> threads(plan_.threads);
    for (std::jthread& thread : threads) thread = std::jthread([this] { work(); });
    threads.clear();
    return count_;
  }

 private:
  void work() {
    engine::Searcher<G> searcher;
    // A table that fits the cache is fastest, and holds a few moves' nodes.
    Result<> state = searcher.set_table_size(1 + plan_.nodes / 10'000);
    while (state && !failed_) {
      const std::uint64_t shard = next_shard_++;
      if (shard * plan_.games_per_shard >= plan_.games) return;
      state = fill(shard, searcher);
    }
    const std::lock_guard lock(mutex_);
    if (!state && !failed_.exchange(true)) count_ = fail(state.error());
  }

  Result<> fill(std::uint64_t shard, engine::Searcher<G>& searcher) {
    const std::string path = fmt::format("{}/seed{}-{:06}{}", plan_.folder, plan_.seed, shard, kShardExtension);
    Result<ShardWriter<G>> writer = ShardWriter<G>::open(path, recipe_);
    if (!writer) return fail(writer.error());
    note(writer->games(), 0);
    const std::uint64_t first = shard * plan_.games_per_shard;
    const std::uint64_t end = std::min(first + plan_.games_per_shard, plan_.games);
    for (std::uint64_t number = first + writer->games(); number < end && !failed_; ++number) {
      const ScoredGame<G> game = play_game(plan_, number, searcher);
      if (Result<> written = writer->append(game); !written) return written;
      note(1, game.moves.size());
    }
    return {};
  }

  void note(std::uint64_t games, std::uint64_t positions) {
    const std::lock_guard lock(mutex_);
    if (!count_) return;
    count_->games += games;
    count_->positions += positions;
    on_game_(*count_);
  }

  const SelfPlayPlan<G>& plan_;
  const std::uint64_t recipe_;
  const std::function<void(const SelfPlayCount&)>& on_game_;
  std::atomic<std::uint64_t> next_shard_ = 0;
  std::atomic<bool> failed_ = false;
  std::mutex mutex_;
  Result<SelfPlayCount> count_;
};

}  // namespace

template <Game G>
Result<SelfPlayCount> self_play(const SelfPlayPlan<G>& plan, const std::function<void(const SelfPlayCount&)>& on_game) {
  std::error_code error;
  std::filesystem::create_directories(plan.folder, error);
  if (error) return fail("{}: {}", printable(plan.folder), error.message());
  return SelfPlay<G>(plan, on_game).run();
}

template Result<SelfPlayCount> self_play(const SelfPlayPlan<Xiangqi>&,
                                         const std::function<void(const SelfPlayCount&)>&);

}  // namespace chuhe::train
