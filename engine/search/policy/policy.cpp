#include "engine/search/policy/policy.h"

#include <memory>

#include "engine/eval/nnue/file_header.h"

namespace chuhe::embedded {
std::string_view xiangqi_policy();
}  // namespace chuhe::embedded

namespace chuhe::engine {
namespace {

constexpr FileFormat kPolicyFile{"CHUHEPOL", "policy", 1};

}  // namespace

std::string to_bytes(const PolicyNetwork& network) {
  std::string bytes = file_header(kPolicyFile, Xiangqi::kName);
  for (const PolicyNetwork::Row& row : network.rows)
    for (const std::int16_t weight : row) append_little_endian(bytes, weight);
  return bytes;
}

const PolicyNetwork& embedded_policy() {
  static const auto network = [] {
    ByteReader reader(embedded::xiangqi_policy());
    read_file_header(reader, kPolicyFile, Xiangqi::kName).value();
    auto read = std::make_unique<PolicyNetwork>();
    for (PolicyNetwork::Row& row : read->rows)
      for (std::int16_t& weight : row) weight = reader.read<std::int16_t>();
    return read;
  }();
  return *network;
}

}  // namespace chuhe::engine
