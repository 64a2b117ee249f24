#include "common/collection/game_list.h"

#include <unordered_map>

#include "common/collection/position_key.h"

namespace chuhe::collection {

template <Game G>
void GameList<G>::add(const Record<G>& record) {
  games_.push_back({record.start, record.has_usual_start(), record.result, record.tree.main_line()});
  games_.back().moves.shrink_to_fit();
}

template <Game G>
Result<std::vector<PlayedMoves<G>>> GameList<G>::moves_in(std::span<const Position<G>> positions) {
  struct Wanted {
    std::size_t index;
    bool is_mirrored;
    std::int64_t last_game = 0;
  };
  std::unordered_map<Key, std::vector<Wanted>> wanted;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const PositionKey<G> key(positions[i].setup());
    wanted[key.shared()].push_back({i, key.is_mirrored()});
  }
  std::vector<PlayedMoves<G>> found(positions.size());
  std::int64_t number = 0;
  for (const Line& game : games_) {
    ++number;
    for_each_key<G>(game.start, game.moves, [&](int, const Diagram<G>& pos, const PositionKey<G>& key, auto next) {
      const auto same = wanted.find(key.shared());
      if (same == wanted.end() || !next) return true;
      for (Wanted& asked : same->second) {
        if (std::exchange(asked.last_game, number) == number) continue;
        const bool turned = asked.is_mirrored != key.is_mirrored();
        count_game<G>(found[asked.index], mirrored_if(turned, next), pos.side_to_move(), turned, game.result, number);
      }
      return true;
    });
  }
  return found;
}

template <Game G>
std::vector<typename G::Move> GameList<G>::example_line(std::int64_t number) {
  const Line& game = games_[number - 1];
  return game.has_usual_start ? game.moves : std::vector<typename G::Move>();
}

template class GameList<Xiangqi>;
template class GameList<Chess>;

}  // namespace chuhe::collection
