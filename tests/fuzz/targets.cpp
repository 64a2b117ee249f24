#include "tests/fuzz/targets.h"

namespace chuhe::fuzz {

Targets all_targets() {
  Targets all;
  for (const Targets& part :
       {text_targets(), record_targets(), binary_targets(), database_targets(), protocol_targets(), web_targets()})
    all.insert(all.end(), part.begin(), part.end());
  return all;
}

}  // namespace chuhe::fuzz
