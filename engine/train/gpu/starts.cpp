// chuhe-gpu-starts RECORDS SEED COUNT: the start positions of self-play, for play.cu, on the standard output.

#include <array>
#include <unordered_set>

#include "common/cli/output.h"
#include "common/core/strings.h"
#include "engine/eval/nnue/features.h"
#include "engine/train/cli/read_games.h"
#include "engine/train/data/start_positions.h"

namespace chuhe::train {
namespace {

/// The point of each lane's piece, as board.cuh orders them, and the side to move.
std::string to_lanes(const Position<Xiangqi>& pos) {
  constexpr char kCaptured = 127;
  std::array<std::array<int, 8>, 2> next_lane = {{{0, 11, 1, 3, 5, 7, 9, 0}, {0, 27, 17, 19, 21, 23, 25, 16}}};
  std::string lanes(engine::kMaxPieces, kCaptured);
  for (const auto square : engine::occupied_squares(pos)) {
    const auto piece = pos.piece_on(square);
    lanes[next_lane[int(piece.color())][int(piece.type())]++] = char(square.rank() * 9 + square.file());
  }
  return lanes + char(pos.side_to_move());
}

Result<> write_starts(std::span<char*> arguments) {
  if (arguments.size() != 3) return fail("usage: chuhe-gpu-starts RECORDS SEED COUNT");
  const auto seed = parse_integer(arguments[1], 0, 1'000'000'000);
  const auto count = parse_integer(arguments[2], 1, 50'000'000);
  if (!seed || !count) return fail(seed ? count.error() : seed.error());
  const std::string path = arguments[0];
  const Result<GamesRead<Xiangqi>> masters = read_games<Xiangqi>({&path, 1});
  if (!masters) return fail(masters.error());

  std::string starts;
  std::unordered_set<std::uint64_t> seen;  // the same start would give the same game
  for (std::uint64_t number = 0; std::ssize(seen) < *count; ++number) {
    Random random(mix_bits(*seed) + number);
    const Position<Xiangqi> start = random_start<Xiangqi>(masters->games, random);
    if (seen.insert(start.key()).second) starts += to_lanes(start);
  }
  return cli::write_output("-", starts);
}

}  // namespace
}  // namespace chuhe::train

int main(int argc, char** argv) {
  const chuhe::Result<> written = chuhe::train::write_starts(std::span(argv, argc).subspan(1));
  if (!written) chuhe::cli::print_message(written.error().message);
  return written ? 0 : 2;
}
