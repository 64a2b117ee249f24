#pragma once

#include "common/rules/types.h"

namespace chuhe {

/// Whether a capture gains at least `threshold` when both sides then recapture, cheapest piece first, while it pays.
/// `gain` is the value taken and `at_risk` that of the piece which now stands there. `recapture(color)` plays that
/// side's next capture and gives the value of the piece used, or a negative number if there is none.
template <class Recapture>
bool exchange_reaches(int threshold, int gain, int at_risk, Color mover, Recapture recapture) {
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
