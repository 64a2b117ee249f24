#include "league/event/sprt_stop.h"

namespace chuhe::league {
namespace {

constexpr int kMostForfeitsInARow = 10;

}  // namespace

void SprtStopRule::note_started(const Pairing& pairing) {
  last_started_pair_ = std::max(last_started_pair_, pairing.pair);
}

bool SprtStopRule::stops_match_before(const Pairing& pairing) const {
  const bool is_decided = standings_.sprt().decision != rating::Sprt::Decision::None;
  return is_decided && pairing.pair > last_started_pair_;
}

Result<> SprtStopRule::check_forfeits(const PlayedGame& game) {
  forfeits_in_a_row_ = is_fault(game.ending.termination) ? forfeits_in_a_row_ + 1 : 0;
  if (!standings_.settings().sprt || forfeits_in_a_row_ < kMostForfeitsInARow) return {};
  return fail("{} games in a row were lost by a fault, so the test means nothing; the last: {}", forfeits_in_a_row_,
              game.ending.message);
}

}  // namespace chuhe::league
