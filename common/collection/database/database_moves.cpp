#include "common/collection/database/game_database.h"
#include "common/collection/database/segment.h"
#include "common/collection/position_key.h"

namespace chuhe::collection {

template <Game G>
DatabaseMoves<G>::DatabaseMoves(GameDatabase& database, std::span<const Hit> hits) : database_(database) {
  chosen_.emplace(hits.empty() ? 0 : std::ranges::max(hits, {}, &Hit::number).number + 1);
  for (const Hit& hit : hits) (*chosen_)[hit.number] = true;
}

template <Game G>
Result<std::vector<PlayedMoves<G>>> DatabaseMoves<G>::moves_in(std::span<const Position<G>> positions) {
  store::Database& tables = database_.database_;
  const store::Snapshot snapshot(tables);
  const Result<GameNumber> size = count_games(tables);
  if (!size) return fail(size.error());
  std::vector<PositionKey<G>> keys;
  for (const Position<G>& pos : positions) keys.emplace_back(pos.setup());

  std::vector<PlayedMoves<G>> found(positions.size());
  SegmentReader reader(tables, *size);
  while (reader.next()) {
    GameNumber counted = reader.first_number();
    const auto end = GameNumber(counted + reader.size());
    while (counted < end && !counts(counted)) ++counted;
    if (counted == end) continue;
    for (std::size_t i = 0; i < positions.size(); ++i)
      for (const Posting& posting : reader.with_position(keys[i].shared())) {
        const GameNumber number = reader.first_number() + posting.game;
        if (posting.move == 0 || !counts(number)) continue;
        const bool turned = posting.is_mirrored != keys[i].is_mirrored();
        count_game<G>(found[i], mirrored_if(turned, G::Move::from_bits(posting.move)), positions[i].side_to_move(),
                      turned, reader.result(posting.game), number);
      }
  }
  return reader.status().map([&] { return std::move(found); });
}

template <Game G>
std::vector<typename G::Move> DatabaseMoves<G>::example_line(std::int64_t number) {
  const Result<StoredGame> game = database_.game(GameNumber(number));
  const Record<G>* record = game ? std::get_if<Record<G>>(&game->record) : nullptr;
  return record && record->has_usual_start() ? record->tree.main_line() : std::vector<typename G::Move>();
}

template class DatabaseMoves<Xiangqi>;
template class DatabaseMoves<Chess>;

}  // namespace chuhe::collection
