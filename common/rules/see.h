#pragma once

#include "common/rules/types.h"

namespace chuhe {

/// Static exchange evaluation (SEE): whether a capture gains at least `threshold` when both sides then recapture,
/// cheapest piece first, for as long as it pays. `gain` is the value taken, and `at_risk` the value of the piece that
/// took it. `recapture(color)` plays that side's next capture and returns its piece's value, or -1 if there is none.
template <class Recapture>
bool see_reaches(int threshold, int gain, int at_risk, Color mover, Recapture recapture) {
  int surplus = gain - threshold;  // of the side that captured last, if the exchange stops here
  if (surplus < 0) return false;
  Color last = mover;
  while (surplus < at_risk) {
    const int used = recapture(~last);
    if (used < 0) break;
    surplus = at_risk - surplus - 1;  // minus one, since a tie favours the mover
    at_risk = used;
    last = ~last;
  }
  return last == mover;
}

}  // namespace chuhe
