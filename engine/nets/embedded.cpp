#include "engine/eval/network.h"

namespace chuhe::embedded {
std::string_view xiangqi_network();
}

namespace chuhe::engine {

template <>
std::shared_ptr<const Network> embedded_network<Xiangqi>() {
  static const auto network =
      std::make_shared<const Network>(parse_network<Xiangqi>(embedded::xiangqi_network()).value());
  return network;
}

}  // namespace chuhe::engine
