#include "engine/search/idler.h"

#include <algorithm>
#include <thread>

namespace chuhe::engine {

void Idler::rest() {
  if (percent_ == 0) return;
  const auto worked = now() - awake_since_;
  if (worked < Milliseconds(1)) return;
  std::this_thread::sleep_for(std::min<Instant::duration>(worked * percent_ / (100 - percent_), Milliseconds(5)));
  awake_since_ = now();
}

}  // namespace chuhe::engine
