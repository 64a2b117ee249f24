#include "engine/frontend/bench.h"

#include "common/core/files.h"
#include "common/core/strings.h"

namespace chuhe::engine {
namespace {

using Unit = protocol::Bench::Unit;

constexpr std::size_t kMaxBenchFileBytes = 1 << 20;

/// Openings, middlegames and endings.
constexpr std::string_view kXiangqiPositions[] = {
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    "rnbakabr1/9/4c1nc1/p3p1p1p/2p6/9/P1P1P1P1P/1CN1C1N2/8R/R1BAKAB2 w",
    "2bakab1r/5r3/nc4nc1/2p1p2Cp/p5p2/1R4P2/P1P1P3P/2N1C3N/9/2BAKAB1R b",
    "4kabn1/3na4/2c1b2c1/p1p3p1p/1r2C4/2P1P1P2/P4r2P/NC4N2/9/1RBAKAB1R w",
    "1n1akab2/9/2c1b2cn/p2rp1p1p/1R7/2p3P2/P3P3P/N2CC1N2/4A4/2B1KAB2 b",
    "2bak2nr/1Cc1a4/nR2bc1R1/2p2Cp1p/4r4/2P1N4/p3P1P1P/6N2/9/2BAKAB2 w",
    "3rkab2/2c1a4/1cn1b4/p3p3p/7r1/2C3R2/P3P3P/2N1BC3/R3A4/2B1KA3 b",
    "2baka3/7r1/4b3c/2p1N1R2/pr5n1/8p/n3P1PR1/4B2C1/9/3AKABN1 w",
    "4kab2/4a2P1/2n1b4/p3p4/1r7/5r2p/R3P1R1P/4BC3/4A4/2BAK4 b",
    "4ka3/4a4/6P2/p2cp3p/2p3bc1/1N7/2P5P/4B2C1/4A4/2BAK4 w",
    "2ba1k3/4a4/3c2n2/2P1p3p/p5b2/3N5/4P1N1P/C3B4/1n2A4/2BAK4 b",
    "3k1ab2/4a4/b2c5/C1P5p/4P1p2/PR5RP/6r2/4r4/4A4/3AK4 w",
    "3ak4/2n1a4/4b4/1cp1n4/1C2R3p/P1P1C4/4P2r1/2N1B4/4Ac3/2BAK4 b",
    "3aka3/5n3/6R2/3P1r2p/9/2N6/8P/3AB4/9/2B1KA3 w",
    "6b2/5k3/2Pab4/5r3/2p5p/9/4cp2P/R8/4A4/2BA1KB2 b",
    "CrC1k1b2/P3a1R2/9/4p3p/c8/9/4n3P/8B/9/3K5 w",
};

constexpr std::string_view kChessPositions[] = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
    "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - -",
    "r1b1k2r/1pq1bppp/p1nppn2/8/3NP3/2N1BP2/PPPQ2PP/2KR1B1R w kq -",
    "r2q1rk1/pb1n1ppp/1p1bpn2/2pp4/2PP4/1PNBPN2/PB3PPP/R2Q1RK1 w - -",
    "2rq1rk1/pp2ppb1/3pbnp1/4n2p/3NP2P/1BN1BP2/PPPQ2P1/1K1R3R w - -",
    "3r2k1/1p3pp1/p1n1p2p/8/1P2B3/P3P1P1/5P1P/2R3K1 b - -",
    "8/5pk1/R5p1/P6p/7P/r5P1/5PK1/8 w - -",
    "8/1p3kp1/p1p2p1p/P1P2P1P/1P2K1P1/8/8/8 w - -",
};

/// Each line holds the arguments of a `position` command.
Result<std::vector<AnyGame>> read_bench_file(const EngineSlot& engine, const std::string& path) {
  const Result<std::string> text = read_file(path, kMaxBenchFileBytes);
  if (!text) return fail(text.error());
  std::vector<AnyGame> games;
  int number = 0;
  for (const std::string_view whole_line : text_lines(*text)) {
    ++number;
    const std::string_view line = trim(without_byte_order_mark(whole_line));
    if (line.empty() || protocol::is_comment(line)) continue;
    const protocol::SetPosition position = protocol::parse_set_position(line);
    std::vector<Error> ignored;  // warnings, such as about EPD's operations
    Result<AnyGame> game =
        AnyGame::from_command(engine.kind(), position, engine->protocol_settings().first_rank, ignored);
    if (!game) return fail("{}:{}: {}", printable(path), number, game.error().message);
    games.push_back(*std::move(game));
  }
  if (games.empty()) return fail("{}: there is no position in it", printable(path));
  return games;
}

Result<std::vector<AnyGame>> bench_games(const EngineSlot& engine, const std::string& source,
                                         const Result<AnyGame>& current) {
  if (source == "current") return current.map([](const AnyGame& game) { return std::vector{game}; });
  if (source != "default") return read_bench_file(engine, source);
  std::vector<AnyGame> games;
  for (const std::string_view fen : bench_positions(engine.kind()))
    games.push_back(AnyGame::from_fen(engine.kind(), fen).value());
  return games;
}

/// Keeps a search's final node count and time.
struct LastProgress : AnyObserver {
  void on_lines(std::span<const AnyLine> /*lines*/, const Progress& latest) override { progress = latest; }
  Progress progress;
};

/// Searches, counts or evaluates one position, and prints its row.
Progress bench_one(EngineSlot& engine, const AnyGame& game, Unit unit, std::int64_t limit, const Output& output) {
  if (unit == Unit::Eval) {
    output(fmt::format("{}  {}\n", engine->final_evaluation(game), game.fen()));
    return {};
  }
  if (unit == Unit::Perft) {
    const Instant start = now();
    const std::uint64_t leaves = game.perft(int(limit));
    output(fmt::format("{:10}  {}\n", leaves, game.fen()));
    return {leaves, std::chrono::duration_cast<std::chrono::microseconds>(now() - start)};
  }
  engine->new_game();
  Limits limits;
  if (unit == Unit::Depth) limits.depth = int(limit);
  if (unit == Unit::Nodes) limits.nodes = limit;
  if (unit == Unit::MoveTime) limits.move_time = Milliseconds(limit);
  LastProgress last;
  engine->start(game, limits, std::nullopt, false, last);
  const AnyLine best = engine->finish();
  output(fmt::format(
      "{} {:6} {:10}  {}\n",
      best.moves.empty() ? "none" : game.coordinates(best.moves.front(), engine->protocol_settings().first_rank),
      best.score, last.progress.nodes, game.fen()));
  return last.progress;
}

void bench_all(EngineSlot& engine, std::span<const AnyGame> games, Unit unit, std::int64_t limit,
               const Output& output) {
  output(engine->describe_evaluator() + '\n');
  Progress total;
  for (const AnyGame& game : games) {
    const Progress progress = bench_one(engine, game, unit, limit, output);
    total.nodes += progress.nodes;
    total.elapsed += progress.elapsed;
  }
  // Scripts made for Pikafish read the first three lines. Chuhe's own read the last.
  output(fmt::format("Total time (ms) : {0}\nNodes searched  : {1}\nNodes/second    : {2}\n{1} nodes {2} nps\n",
                     total.elapsed.count() / 1000, total.nodes, total.nodes_per_second()));
}

}  // namespace

std::span<const std::string_view> bench_positions(GameKind kind) {
  if (kind == GameKind::Chess) return kChessPositions;
  return kXiangqiPositions;
}

Result<> bench(EngineSlot& engine, const protocol::Bench& plan, const Result<AnyGame>& current, const Output& output) {
  if (plan.fault) return fail(*plan.fault);
  const std::int64_t limit = plan.limit.value_or(kBenchDepth);
  if (const int deepest = plan.unit == Unit::Perft ? kMaxPerftDepth : kMaxDepth;
      (plan.unit == Unit::Depth || plan.unit == Unit::Perft) && limit > deepest)
    return fail("the depth {} is not between 1 and {}", limit, deepest);
  const Result<std::vector<AnyGame>> games = bench_games(engine, plan.positions, current);
  if (!games) return fail(games.error());

  Result<> done;
  if (plan.hash) done = engine->options().set("Hash", *plan.hash);
  if (done && plan.threads) done = engine->options().set("Threads", *plan.threads);
  if (done) bench_all(engine, *games, plan.unit, limit, output);
  Result<> restored = plan.hash ? engine.restore_option("Hash") : Result<>();
  if (restored && plan.threads) restored = engine.restore_option("Threads");
  return done ? restored : done;
}

}  // namespace chuhe::engine
