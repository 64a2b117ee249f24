#include "engine/frontend/bench.h"

#include "common/notation/fen.h"

namespace chuhe::engine {
namespace {

/// Openings, middlegames and endings.
constexpr std::string_view kPositions[] = {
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

}  // namespace

void bench(Engine<Xiangqi>& engine, int depth, const Output& output) {
  const EvaluationSettings evaluation = engine.settings().evaluation;
  output(evaluation.network ? fmt::format("network on the {} kernel\n", evaluation.kernels->name)
                            : "hand-written evaluation\n");
  Progress total;
  Observer<Xiangqi> silent;
  for (const std::string_view fen : kPositions) {
    engine.new_game();
    engine.start({History<Xiangqi>(parse_position<Xiangqi>(fen).value()), {.depth = depth}}, false, silent);
    const SearchResult<Xiangqi> result = engine.finish();
    total.nodes += result.progress.nodes;
    total.elapsed += result.progress.elapsed;
    output(fmt::format("{} {:6} {:10}  {}\n", result.best.moves.front().name(), result.best.score,
                       result.progress.nodes, fen));
  }
  output(fmt::format("{} nodes {} nps\n", total.nodes, total.nodes_per_second()));
}

}  // namespace chuhe::engine
