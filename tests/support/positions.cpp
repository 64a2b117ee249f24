#include "tests/support/positions.h"

#include <stdexcept>

#include "common/core/strings.h"
#include "common/notation/coordinates.h"
#include "common/notation/fen.h"

namespace chuhe::test {
namespace {

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::invalid_argument(result.error().message);
  return *std::move(result);
}

}  // namespace

template <Game G>
Position<G> position(std::string_view fen) {
  return fen.empty() ? Position<G>::start() : or_throw(parse_position<G>(fen));
}

template <Game G>
History<G> game(std::string_view fen, std::string_view moves) {
  return or_throw(play_moves(position<G>(fen), split_words(moves)));
}

template <Game G>
typename G::Move move(std::string_view coordinates) {
  return parse_coordinates<G>(coordinates).value();
}

template <Game G>
std::vector<Position<G>> sample_positions(std::size_t count, std::uint64_t seed) {
  constexpr int kLongestGame = 150;
  Random random(seed);
  std::vector<Position<G>> positions{Position<G>::start()};
  while (positions.size() < count) {
    const Position<G> pos = positions.back();
    const MoveList<G> moves = pos.legal_moves();
    const bool restart = moves.empty() || pos.fullmove_number() > kLongestGame;
    positions.push_back(restart ? Position<G>::start() : pos.after(moves[random.below(moves.size())]));
  }
  return positions;
}

template Position<Xiangqi> position<Xiangqi>(std::string_view);
template Position<Chess> position<Chess>(std::string_view);
template Position<Promotion> position<Promotion>(std::string_view);
template History<Xiangqi> game<Xiangqi>(std::string_view, std::string_view);
template History<Chess> game<Chess>(std::string_view, std::string_view);
template History<Promotion> game<Promotion>(std::string_view, std::string_view);
template Xiangqi::Move move<Xiangqi>(std::string_view);
template Chess::Move move<Chess>(std::string_view);
template std::vector<Position<Xiangqi>> sample_positions<Xiangqi>(std::size_t, std::uint64_t);
template std::vector<Position<Chess>> sample_positions<Chess>(std::size_t, std::uint64_t);
template std::vector<Position<Promotion>> sample_positions<Promotion>(std::size_t, std::uint64_t);

}  // namespace chuhe::test
