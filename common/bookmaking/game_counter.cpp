#include "common/bookmaking/game_counter.h"

#include <algorithm>
#include <utility>

namespace chuhe::book {

std::pair<Outcome&, bool> ResultsByHash::try_emplace(std::uint64_t hash, Outcome result) {
  hash = std::max<std::uint64_t>(hash, 1);
  if (4 * size_ >= 3 * hashes_.size()) {
    const auto old_hashes = std::exchange(hashes_, std::vector<std::uint64_t>(2 * hashes_.size()));
    const auto old_results = std::exchange(results_, std::vector<Outcome>(hashes_.size()));
    size_ = 0;
    for (std::size_t slot = 0; slot < old_hashes.size(); ++slot)
      if (old_hashes[slot] != 0) try_emplace(old_hashes[slot], old_results[slot]);
  }
  const std::size_t mask = hashes_.size() - 1;
  std::size_t slot = hash & mask;
  while (hashes_[slot] != 0 && hashes_[slot] != hash) slot = (slot + 1) & mask;
  const bool is_new = hashes_[slot] == 0;
  if (is_new) {
    hashes_[slot] = hash;
    results_[slot] = result;
    ++size_;
  }
  return {results_[slot], is_new};
}

void GameCounter::remember(std::uint32_t number, std::uint64_t hash, Outcome result) {
  results_.try_emplace(hash, result);
  if (result == Outcome::Ongoing) without_result_.emplace(hash, number);
  last_number_ = std::max(last_number_, number);
}

Result<AddedGame> GameCounter::add(const CountableGame& game) {
  if (!keep_duplicates_) {
    const auto [counted_result, is_new] = results_.try_emplace(game.hash, game.result);
    if (!is_new) return add_duplicate(game, counted_result);
  }
  if (last_number_ == UINT32_MAX) return fail("there are more than {} games", UINT32_MAX);
  const std::uint32_t number = ++last_number_;
  if (game.result == Outcome::Ongoing && !keep_duplicates_) without_result_.emplace(game.hash, number);
  return sorter_.add(game.moves, number).map([&] {
    return AddedGame{AddedGame::Status::Counted, number, game.result};
  });
}

Result<AddedGame> GameCounter::add_duplicate(const CountableGame& copy, Outcome& counted_result) {
  using enum AddedGame::Status;
  if (copy.result == Outcome::Ongoing || copy.result == counted_result) return AddedGame{Duplicate, 0, counted_result};
  const auto unfinished = without_result_.extract(copy.hash);
  if (!unfinished) return AddedGame{ConflictingResult, 0, counted_result};
  counted_result = copy.result;
  const AddedGame added{SuppliedResult, unfinished.mapped(), copy.result};
  return recount_with_result(copy, added.number).map([&] { return added; });
}

Result<> GameCounter::recount_with_result(const CountableGame& game, std::uint32_t number) {
  for (const MoveOccurrence& move : game.moves) {
    if (MoverResult(move.result) == MoverResult::Unknown) continue;  // it is in a variation
    MoveOccurrence earlier = move;
    earlier.result = std::uint16_t(MoverResult::Unknown);
    if (Result<> retracted = sorter_.add({&earlier, 1}, kRetracted); !retracted) return retracted;
    if (Result<> added = sorter_.add({&move, 1}, number); !added) return added;
  }
  return {};
}

}  // namespace chuhe::book
