// Measures how well a review finds planted blunders, and how seldom it sees one in a drawn master game.
#include <algorithm>

#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/cli/record_options.h"
#include "common/client/detect.h"
#include "common/notation/fen.h"
#include "common/review/annotate.h"

namespace chuhe {
namespace {

using Move = Xiangqi::Move;
using Pos = Position<Xiangqi>;
using Line = History<Xiangqi>;
using review::Grade;

constexpr int kPiece = Xiangqi::see_value(xiangqi::PieceType::Horse);
constexpr int kMate = 100 * kPiece;
constexpr int kShortestGame = 40;

/// The material that the side to move can force within `depth` plies and the captures after them. It owes nothing to
/// the engine under test.
int material_gain(const Pos& pos, int depth, int alpha, int beta) {
  MoveList<Xiangqi> moves = pos.legal_moves();
  if (moves.empty()) return -kMate;
  const bool may_rest = depth <= 0 && (!pos.in_check() || depth < -8);
  if (may_rest) alpha = std::max(alpha, 0);
  const auto gain = [&](Move move) { return Xiangqi::see_value(pos.captured(move).type()); };
  std::ranges::sort(moves, std::greater(), gain);
  for (const Move move : moves) {
    if (alpha >= beta || (may_rest && gain(move) == 0)) break;
    alpha =
        std::max(alpha, gain(move) - material_gain(pos.after(move), depth - 1, gain(move) - beta, gain(move) - alpha));
  }
  return alpha;
}

bool gains_at_least(const Pos& pos, int amount) { return material_gain(pos, 4, amount - 1, amount) >= amount; }

/// The game up to a random ply, then a random quiet move that loses a horse, cannon or chariot where the master's move
/// lost nothing, then the capture.
std::optional<Line> plant_blunder(Line game, Random& random) {
  const int ply = random.between(0, game.plies() - 1);
  if (gains_at_least(game.at(ply + 1), 1)) return std::nullopt;
  while (game.plies() > ply) game.pop();
  std::vector<std::pair<Move, Move>> blunders;
  for (const Move move : game.current().legal_moves()) {
    if (!game.current().is_quiet(move)) continue;
    const Pos pos = game.current().after(move);
    for (const Move reply : pos.legal_moves()) {
      const int gain = Xiangqi::see_value(pos.captured(reply).type());
      if (gain >= kPiece && !gains_at_least(pos.after(reply), gain - kPiece + 1)) blunders.emplace_back(move, reply);
    }
  }
  if (blunders.empty()) return std::nullopt;
  const auto [move, reply] = blunders[random.below(blunders.size())];
  game.push(move);
  game.push(reply);
  return game;
}

/// The first game of a file, if it is a whole one.
std::optional<Record<Xiangqi>> read_game(const std::string& path) {
  std::optional<Record<Xiangqi>> game;
  (void)read_records(path, {}, [&](RecordEntry&& entry) {
    auto* record = entry.record ? std::get_if<Record<Xiangqi>>(&*entry.record) : nullptr;
    if (record && !entry.has_errors() && record->has_usual_start() && record->tree.main_line().size() >= kShortestGame)
      game = std::move(*record);
    return false;
  });
  return game;
}

Result<int> measure(cli::Arguments& arguments) {
  const client::Request<Xiangqi> request{.nodes = arguments.integer("nodes", 1, 1'000'000'000).value_or(20'000)};
  const std::int64_t blunders = arguments.integer("blunders", 0, 100'000).value_or(100);
  const std::int64_t draws = arguments.integer("draws", 0, 100'000).value_or(100);
  Random random(arguments.integer("seed", 0, 1'000'000'000).value_or(1));
  if (arguments.fault()) return fail(*arguments.fault());
  auto engine = client::parse_engine(arguments.values("engine")).and_then(client::start_engine<Xiangqi>);
  if (!engine) return fail(engine.error());
  (void)engine->set_option({"OwnBook", "false"});
  const auto review = [&](const Line& game) {
    (void)engine->new_game();  // a failure shows in the search
    const auto assess = [&](const Line& line) { return review::scored_line_of(engine->search(line, request).value()); };
    return review::review_game<Xiangqi>(game, assess).value();
  };

  std::vector<cli::InputFile> files = cli::find_inputs(arguments.operands()).files;
  for (std::size_t left = files.size(); left > 1; --left) std::swap(files[left - 1], files[random.below(left)]);
  std::array<int, 4> planted{};
  std::array<int, 4> drawn{};
  int games_planted = 0;
  int games_drawn = 0;
  for (const cli::InputFile& file : files) {
    if (games_planted == blunders && games_drawn == draws) break;
    const std::optional<Record<Xiangqi>> record = read_game(file.path);
    if (!record) continue;
    const Line game = *review::main_history(*record);
    if (const auto spoilt = games_planted < blunders ? plant_blunder(game, random) : std::nullopt) {
      const int ply = spoilt->plies() - 2;
      const auto result = review(*spoilt);
      ++games_planted;
      ++planted[int(result.grade(ply))];
      if (result.grade(ply) != Grade::Blunder)
        cli::print_message(fmt::format("not a blunder: {} in {}, from {} to {}", spoilt->at(ply + 1).last_move().name(),
                                       to_fen(spoilt->at(ply)), review::score_text(result.positions[ply].score.value()),
                                       review::score_text(review::opposite(result.positions[ply + 1].score.value()))));
    }
    if (record->result == Outcome::Draw && games_drawn < draws) {
      const auto result = review(game);
      ++games_drawn;
      for (int ply = 0; ply < game.plies(); ++ply) ++drawn[int(result.grade(ply))];
    }
  }
  const auto row = [](std::string_view title, const std::array<int, 4>& counts) {
    const int total = counts[0] + counts[1] + counts[2] + counts[3];
    return fmt::format("{}: {} moves: {} blunders ({:.2f} %), {} mistakes, {} inaccuracies, {} unmarked\n", title,
                       total, counts[3], 100.0 * counts[3] / std::max(total, 1), counts[2], counts[1], counts[0]);
  };
  return cli::write_output("-", row("planted", planted) + row(fmt::format("{} drawn games", games_drawn), drawn))
      .map([] { return kExitDone; });
}

}  // namespace
}  // namespace chuhe

int main(int argc, char** argv) {
  const chuhe::cli::Command command{.name = "chuhe-review-accuracy",
                                    .summary = "Measure game review on master games.",
                                    .operands = "PATH...",
                                    .description = "Takes the first game of files drawn at random from the folders.",
                                    .options = {{"engine", "CMD", "the engine (default: chuhe)", 0, true},
                                                {"nodes", "N", "for each position (default: 20000)"},
                                                {"blunders", "N", "games to plant one in (default: 100)"},
                                                {"draws", "N", "drawn games to review (default: 100)"},
                                                {"seed", "N", "of the random choices (default: 1)"}},
                                    .examples = {{"chuhe-review-accuracy masters/", "Measure Chuhe."}},
                                    .run = chuhe::measure};
  return chuhe::cli::run(command, command.name, std::vector<std::string>(argv + 1, argv + argc));
}
