#pragma once

namespace chuhe {

/// The places that a piece at `origin` attacks on a line of `length` places, after jumping `screens` pieces.
/// Bit i of `occupied` and of the result is place i. Each direction ends with the first piece that is hit.
constexpr unsigned attacks_along_line(int origin, int length, unsigned occupied, int screens) {
  unsigned attacks = 0;
  for (int step = -1; step <= 1; step += 2) {
    int passed = 0;
    for (int place = origin + step; place >= 0 && place < length && passed <= screens; place += step) {
      if (passed == screens) attacks |= 1U << place;
      passed += int(occupied >> place & 1);
    }
  }
  return attacks;
}

}  // namespace chuhe
