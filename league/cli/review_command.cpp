// `league review`: the losing move of each of an engine's losses.

#include <mutex>

#include "common/cli/engine_options.h"
#include "common/cli/output.h"
#include "common/cli/progress.h"
#include "common/client/pool.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/review/engine_review.h"
#include "league/cli/commands.h"
#include "league/cli/game_selection.h"
#include "league/report/loss_report.h"
#include "league/results/pgn.h"

namespace chuhe::league {
namespace {

/// Reviews games on any number of threads, each with an engine of its own.
template <Game G>
class LossReviewer {
 public:
  LossReviewer(const Settings& settings, client::EngineSettings engine, cli::SearchLimits effort, Notation notation)
      : settings_(settings), engines_(std::move(engine)), notation_(notation) {
    if (effort.depth || effort.nodes || effort.move_time)
      options_.request = {effort.depth, effort.nodes, effort.move_time};
    options_.timeout += effort.move_time.value_or(milliseconds());
    if constexpr (std::same_as<G, Xiangqi>) options_.rules = settings.rules;
  }

  /// Starts an engine, so that a wrong one fails before the first game.
  Result<> check() {
    return take_engine().map([&](client::Engine<G> engine) {
      options_.engine_name = printable(engine.info().name);
      engines_.give_back(std::move(engine));
    });
  }

  Result<ReviewedLoss> review(const PlayedGame& game) {
    const Result<History<G>> history = replay<G>(settings_, game);
    if (!history) return fail(history.error());
    const auto reviewed = take_engine().and_then([&](client::Engine<G> engine) {
      auto found = review::review_with_engine<G>(*history, engine, options_);
      if (found) engines_.give_back(std::move(engine));
      return found;
    });
    if (!reviewed) return fail("game {} was not reviewed: {}", game.pairing.number + 1, reviewed.error().message);
    return to_loss(game, *history, *reviewed);
  }

 private:
  Result<client::Engine<G>> take_engine() {
    Result<client::Engine<G>> engine = engines_.take<G>();
    if (!engine) return engine;
    if (const auto possible = engine->check(options_.request); !possible) return fail(Error{possible.error().message});
    // A book move has no score. An engine that lacks one of these options is used as it is.
    if (engine->has_option("OwnBook")) (void)engine->set_option({"OwnBook", "false"});
    if (settings_.rules.set != xiangqi::Rules().set)
      (void)engine->set_option({"Repetition Rule", std::string(to_string(settings_.rules.set))});
    return engine;
  }

  ReviewedLoss to_loss(const PlayedGame& game, const History<G>& history, const review::GameReview<G>& found) const {
    const auto first_own = std::ranges::find_if(game.moves, [](const PlayedMove& move) { return bool(move.elapsed); });
    const Color loser = game.ending.loser();
    const LosingMove losing = find_losing_move(found, loser, int(first_own - game.moves.begin()));
    ReviewedLoss loss{.game = game.pairing.number + 1,
                      .opponent = game.pairing.players[~loser],
                      .side = loser,
                      .termination = game.ending.termination,
                      .cause = losing.cause};
    if (!losing.ply) return loss;
    const int ply = *losing.ply;
    const Position<G>& position = history.at(ply);
    const auto spell = [&](typename G::Move move) {
      return SpelledMove{move.name(), write_move(position, move, notation_)};
    };
    const typename G::Move played = history.at(ply + 1).last_move();
    const auto& best_line = found.positions[ply].line;
    loss.move = {.ply = ply + 1,
                 .move_number = position.fullmove_number(),
                 .phase = phase_of(position),
                 .fen = to_fen(position),
                 .played = spell(played),
                 .better = best_line.empty() || best_line[0] == played ? SpelledMove() : spell(best_line[0]),
                 .before = *found.positions[ply].score,
                 .after = review::opposite(*found.positions[ply + 1].score),
                 .lost_chance = *found.losses[ply],
                 .own_score = game.moves[ply].score,
                 .own_depth = game.moves[ply].depth};
    return loss;
  }

  const Settings& settings_;
  client::EnginePool engines_;
  const Notation notation_;
  review::EngineReviewOptions<G> options_;
};

/// Adds each loss that can be reviewed to `losses`, in order, and gives the exit status.
template <Game G>
int review_in_parallel(Store& store, std::span<const PlayedGame> games, LossReviewer<G>& reviewer, unsigned threads,
                       std::vector<ReviewedLoss>& losses) {
  cli::Progress progress;
  std::mutex store_mutex;
  int status = kExitDone;
  const auto load = [&](PlayedGame& game) {
    const std::scoped_lock lock(store_mutex);
    return store.load_moves(game);
  };
  cli::run_in_order(games.size(), threads, [&](std::size_t index, const cli::StepSink& emit) {
    PlayedGame game = games[index];
    emit({[&, index, loss = load(game).and_then([&] { return reviewer.review(game); })] {
      if (loss) {
        losses.push_back(*loss);
      } else {
        progress.message(loss.error().message);
        status = kExitSomeRejected;
      }
      progress.update([&] { return tr("{} of {} losses reviewed", index + 1, games.size()); });
    }});
  });
  return status;
}

Result<int> review_losses(cli::Arguments& arguments) {
  arguments.exclude("json", {"epd"});
  if (arguments.value("engine").value_or("").empty())
    arguments.refuse(tr("name the engine whose losses are wanted with --engine"));
  Result<client::EngineSettings> engine = client::parse_engine(arguments.values("with"));
  if (!engine) arguments.refuse("--with: " + engine.error().message);
  const cli::SearchLimits effort = cli::get_search_limits(arguments);
  const unsigned threads = cli::get_threads(arguments);
  const Notation notation = arguments.get("notation", parse_notation).value_or(Notation::Chinese);
  Result<Store> store = arguments.has("json")  ? read_operand(arguments, {".json"})
                        : arguments.has("epd") ? read_operand(arguments, {".epd"})
                                               : read_operand(arguments);
  if (!store) return fail(store.error());
  const Settings& settings = store->settings();
  if (settings.promotion) return fail("games of the Promotion variant cannot be reviewed");
  Result<GameFilter> filter = get_filter(arguments, settings);
  if (!filter) return fail(filter.error());
  filter->outcome = GameFilter::Verdict::Loss;
  std::vector<PlayedGame> games;
  const auto keep = [&](PlayedGame& game) {
    games.push_back(std::move(game));
    return Result<>();
  };
  if (const Result<> read = store->for_each_game(keep, *filter); !read) return fail(read.error());
  Result<cli::Output> output = cli::Output::open(arguments.value("output").value_or("-"));
  if (!output) return fail(output.error());

  std::vector<ReviewedLoss> losses;
  Result<int> status = with_game(settings.game, [&]<Game G>() -> Result<int> {
    if (games.empty()) return kExitDone;
    LossReviewer<G> reviewer(settings, *engine, effort, notation);
    return reviewer.check().map([&] { return review_in_parallel(*store, games, reviewer, threads, losses); });
  });
  if (!status) return status;
  if (losses.empty() && !games.empty()) return fail("no game could be reviewed");
  const auto write = arguments.has("json") ? losses_json : arguments.has("epd") ? losses_epd : losses_text;
  return output->write(write(settings, *filter->engine, losses)).and_then([&] { return output->commit(); }).map([&] {
    return *status;
  });
}

}  // namespace

cli::Command review_command() {
  return {.name = "review",
          .summary = "Find the losing move of each game that an engine lost.",
          .operands = "DB",
          .description =
              "An engine scores every position of each loss. The losing move is the one that gave away most since the "
              "game was last even. The losses are then summed up by opening, middlegame and endgame.",
          .options = {{"engine", "NAME", "whose losses to review"},
                      kOpponentFilter,
                      kSideFilter,
                      kEndingFilter,
                      {"with", "CMD", "the engine that reviews (default: chuhe); repeat it for settings", 0, true},
                      {"nodes", "N", "search this many nodes in each position (default: 200000)"},
                      {"depth", "PLIES", "search each position to this depth"},
                      {"movetime", "MS", "search each position for this many milliseconds"},
                      {"threads", "N", "review this many games at once (default: one for each processor)", 'j'},
                      {"notation", "NAME", "chinese (default), traditional, wxf, iccs or san"},
                      {"json", "", "write JSON"},
                      {"epd", "", "write the positions as a suite for `league suite`"},
                      kOutputOption},
          .examples = {{"league review match.db --engine 1 --nodes 50000", "See where the first engine loses games."},
                       {"league review match.db --engine 1 --epd -o losses.epd", "Make a suite of its mistakes."}},
          .run = review_losses};
}

}  // namespace chuhe::league
