#include "engine/eval/nnue/network.h"

#include <algorithm>
#include <cstdlib>

#include "common/core/bytes.h"
#include "common/core/checksum.h"
#include "common/core/files.h"
#include "common/core/strings.h"
#include "engine/eval/nnue/file_header.h"

namespace chuhe::engine {
namespace {

constexpr FileFormat kNetworkFile{"CHUHENET", "network", Network::kVersion};
constexpr std::size_t kMaxFileBytes = 64 << 20;

template <class T>
void append_all(std::string& bytes, const AlignedVector<T>& values) {
  for (const T value : values) append_little_endian(bytes, value);
}

template <class T>
void read_all(ByteReader& reader, AlignedVector<T>& values, int count) {
  values.resize(count);
  for (T& value : values) value = reader.read<T>();
}

Result<> check_shape(const Network& network, int features) {
  if (network.features != features)
    return fail("the network has {} input features instead of {}", network.features, features);
  if (network.width <= 0 || network.width > Network::kMaxWidth || network.width % kWidthMultiple != 0)
    return fail("the network's width {} is not a multiple of {} up to {}", network.width, kWidthMultiple,
                Network::kMaxWidth);
  if (network.buckets <= 0 || network.buckets > kMaxPieces)
    return fail("the network has {} output buckets, not 1 to {}", network.buckets, kMaxPieces);
  if (network.output_scale <= 0 || network.output_scale > 10'000)
    return fail("the network's scale {} is not between 1 and 10000", network.output_scale);
  return {};
}

}  // namespace

std::string to_bytes(const Network& network) {
  std::string bytes = file_header(kNetworkFile, network.game);
  for (const int field : {network.features, network.width, network.buckets, network.output_scale})
    append_little_endian<std::int32_t>(bytes, field);
  append_all(bytes, network.feature_weights);
  append_all(bytes, network.feature_biases);
  append_all(bytes, network.output_weights);
  append_all(bytes, network.output_biases);
  append_little_endian(bytes, crc32(bytes));
  return bytes;
}

template <Game G>
Result<Network> parse_network(std::string_view bytes) {
  ByteReader reader(bytes);
  if (const Result<> header = read_file_header(reader, kNetworkFile, G::kName); !header) return fail(header.error());
  Network network{.game = std::string(G::kName)};
  for (int* field : {&network.features, &network.width, &network.buckets, &network.output_scale})
    *field = reader.read<std::int32_t>();
  if (reader.overran()) return fail("the network is cut short, in its header");
  if (const Result<> shape = check_shape(network, kFeatures<G>.count); !shape) return fail(shape.error());

  read_all(reader, network.feature_weights, network.features * network.width);
  read_all(reader, network.feature_biases, network.width);
  read_all(reader, network.output_weights, network.buckets * 2 * network.width);
  read_all(reader, network.output_biases, network.buckets);
  const auto checksum = reader.read<std::uint32_t>();
  if (reader.overran()) return fail("the network is cut short, after {} bytes", bytes.size());
  if (reader.remaining() > 0) return fail("the network is followed by {} stray bytes", reader.remaining());
  if (checksum != crc32(bytes.substr(0, bytes.size() - sizeof checksum)))
    return fail("the network is damaged: its checksum is wrong");
  const auto too_large = [](int weight) { return std::abs(weight) > Network::kMaxOutputWeight; };
  if (std::any_of(network.output_weights.begin(), network.output_weights.end(), too_large))
    return fail("the network has an output weight beyond {}", Network::kMaxOutputWeight);
  return network;
}

template <Game G>
Result<Network> load_network(const std::string& path) {
  const Result<std::string> bytes = read_file(path, kMaxFileBytes);
  if (!bytes) return fail(bytes.error());
  Result<Network> network = parse_network<G>(*bytes);
  if (!network) return fail("{}: {}", printable(path), network.error().message);
  return network;
}

template Result<Network> parse_network<Xiangqi>(std::string_view);
template Result<Network> parse_network<Chess>(std::string_view);
template Result<Network> load_network<Xiangqi>(const std::string&);
template Result<Network> load_network<Chess>(const std::string&);

}  // namespace chuhe::engine
