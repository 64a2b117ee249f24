#include "engine/train/cli/read_games.h"

#include "common/cli/record_batch.h"

namespace chuhe::train {
namespace {

template <Game G>
Result<PlayedGame<G>> to_played_game(const AnyRecord& any) {
  const auto* record = std::get_if<Record<G>>(&any);
  if (!record) return fail("skipped, since it is not a game of {}; --game chooses the game", G::kName);
  const Result<Position<G>> start = Position<G>::from_setup(record->start);
  if (!start) return fail("skipped, since it does not start from a playable position");
  return PlayedGame<G>{*start, record->result, record->tree.main_line()};
}

}  // namespace

template <Game G>
Result<GamesRead<G>> read_games(std::span<const std::string> paths, std::optional<Encoding> encoding) {
  GamesRead<G> read;
  if (paths.empty()) return read;
  const cli::Inputs inputs = cli::find_inputs(paths);
  const cli::BatchOptions options{.read = {.encoding = encoding, .game = parse_game_kind(G::kName).value()}};
  cli::RecordBatch batch(inputs, options);
  const Result<> done = batch.run([&](std::size_t file, const RecordEntry& entry) -> cli::Step {
    if (entry.has_errors()) return {};  // the batch reports them
    Result<PlayedGame<G>> game = to_played_game<G>(*entry.record);
    if (game) return {[&read, played = *std::move(game)] { read.games.push_back(played); }};
    const Fault fault{Severity::Error, entry.place, game.error().message};
    return {[&batch, message = describe(inputs.files[file].display_name(), entry.index, fault)] {
      batch.report(Severity::Error, message);
    }};
  });
  if (!done) return fail(done.error());
  if (read.games.empty()) return fail("the records hold no usable game");
  read.exit_status = batch.exit_status();
  return read;
}

template Result<GamesRead<Xiangqi>> read_games<Xiangqi>(std::span<const std::string>, std::optional<Encoding>);
template Result<GamesRead<Chess>> read_games<Chess>(std::span<const std::string>, std::optional<Encoding>);

}  // namespace chuhe::train
