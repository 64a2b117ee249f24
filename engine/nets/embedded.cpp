#include "engine/eval/nnue/network.h"

namespace chuhe::embedded {
std::string_view xiangqi_network();
std::string_view chess_network();
}  // namespace chuhe::embedded

namespace chuhe::engine {

template <>
std::shared_ptr<const Network> embedded_network<Xiangqi>() {
  static const auto network =
      std::make_shared<const Network>(parse_network<Xiangqi>(embedded::xiangqi_network()).value());
  return network;
}

template <>
std::shared_ptr<const Network> embedded_network<Chess>() {
  static const auto network = std::make_shared<const Network>(parse_network<Chess>(embedded::chess_network()).value());
  return network;
}

}  // namespace chuhe::engine
