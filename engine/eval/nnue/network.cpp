#include "engine/eval/nnue/network.h"

#include <algorithm>
#include <cmath>

#include "common/core/bytes.h"
#include "common/core/checksum.h"
#include "common/core/files.h"
#include "common/core/strings.h"
#include "engine/eval/nnue/attack_features.h"
#include "engine/eval/nnue/file_header.h"

namespace chuhe::engine {
namespace {

constexpr FileFormat kNetworkFile{"CHUHENET", msg("network"), Network::kVersion};
constexpr std::size_t kMaxFileBytes = 64 << 20;
constexpr int kMaxWdlValue = 10'000;

/// The fields that version 2 adds to the header. All are 0 in a network without attack inputs.
struct AttackShapeFields {
  int features = 0;
  int units = 0;
  int dense_units = 0;

  static AttackShapeFields of(int features) {
    return features == 0 ? AttackShapeFields() : AttackShapeFields{features, kAttackUnits, kDenseUnits};
  }
  bool operator==(const AttackShapeFields&) const = default;
};

/// Calls `visit(stored, values)` with each run of weights, in the file's order. `stored` has the file's integer type.
template <class AnyNetwork, class Visit>
void visit_weights(AnyNetwork& network, Visit visit) {
  visit(std::int16_t(), network.feature_weights);
  visit(std::int16_t(), network.feature_biases);
  visit(std::int16_t(), network.output_weights);
  visit(std::int32_t(), network.output_biases);
  for (auto& row : network.attack_weights)
    for (auto& side : row.weights) visit(std::int16_t(), side);
  if (!network.has_attack_inputs()) return;
  for (auto& row : network.dense.inputs)
    for (auto& side : row.weights) visit(std::int8_t(), side);
  visit(std::int8_t(), network.dense.linear_weights);
  visit(std::int8_t(), network.dense.output_weights);
  visit(std::int8_t(), network.dense.scale_weights);
  visit(std::int32_t(), network.dense.biases);
}

template <class Model>
auto wdl_values(Model& wdl) {
  return std::array{&wdl.full_board.midpoint, &wdl.full_board.spread, &wdl.bare_kings.midpoint, &wdl.bare_kings.spread};
}

template <Game G>
Result<> check_shape(const Network& network, const AttackShapeFields& attacks) {
  if (network.features != kFeatures<G>.count)
    return fail("the network has {} input features instead of {}", network.features, kFeatures<G>.count);
  if (network.width <= 0 || network.width > Network::kMaxWidth || network.width % kWidthMultiple != 0)
    return fail("the network's width {} is not a multiple of {} up to {}", network.width, kWidthMultiple,
                Network::kMaxWidth);
  if (network.buckets <= 0 || network.buckets > kMaxPieces)
    return fail("the network has {} output buckets, not 1 to {}", network.buckets, kMaxPieces);
  if (network.output_scale <= 0 || network.output_scale > 10'000)
    return fail("the network's scale {} is not between 1 and 10000", network.output_scale);
  if (const auto known = AttackShapeFields::of(kAttackFeatureCount<G>);
      attacks != AttackShapeFields() && attacks != known)
    return fail("the network has {} attack inputs, {} attack units and {} dense units instead of {}, {} and {}",
                attacks.features, attacks.units, attacks.dense_units, known.features, known.units, known.dense_units);
  for (const double* value : wdl_values(network.wdl))
    if (*value < 1 || *value > kMaxWdlValue)
      return fail("the network's WDL model has {}, which is not between 1 and {}", *value, kMaxWdlValue);
  return {};
}

/// Within these limits, no sum overflows differently on two kernels.
Result<> check_weights(const Network& network) {
  const auto exceeds = [](const auto& values, int limit) {
    return std::ranges::any_of(values, [&](int value) { return value < -limit || value > limit; });
  };
  if (exceeds(network.output_weights, Network::kMaxOutputWeight))
    return fail("the network has an output weight beyond {}", Network::kMaxOutputWeight);
  if (exceeds(network.dense.biases, Network::kMaxDenseBias))
    return fail("the network has a dense bias beyond {}", Network::kMaxDenseBias);
  return {};
}

}  // namespace

void Network::allocate(int attack_features) {
  feature_weights.resize(std::size_t(features) * width);
  feature_biases.resize(width);
  output_weights.resize(std::size_t(buckets) * 2 * width);
  output_biases.resize(buckets);
  attack_weights.resize(attack_features);
}

std::string to_bytes(const Network& network) {
  // The lowest version that holds the network, so that reading and writing a file keeps its bytes. Shards hash them.
  const WdlModel default_wdl = network.game == Chess::kName ? kDefaultWdlModel<Chess> : kDefaultWdlModel<Xiangqi>;
  FileFormat format = kNetworkFile;
  if (!network.has_attack_inputs() && network.wdl == default_wdl) format.version = 1;

  std::string bytes = file_header(format, network.game);
  const auto append = [&](std::initializer_list<int> fields) {
    for (const int field : fields) append_little_endian<std::int32_t>(bytes, field);
  };
  append({network.features, network.width, network.buckets, network.output_scale});
  if (format.version >= 2) {
    const auto attacks = AttackShapeFields::of(int(network.attack_weights.size()));
    append({attacks.features, attacks.units, attacks.dense_units});
    for (const double* value : wdl_values(network.wdl)) append({int(std::lround(*value))});
  }
  visit_weights(network, [&]<class Stored>(Stored, const auto& values) {
    for (const auto value : values) append_little_endian(bytes, Stored(value));
  });
  append_little_endian(bytes, crc32(bytes));
  return bytes;
}

template <Game G>
Result<Network> parse_network(std::string_view bytes) {
  ByteReader reader(bytes);
  const Result<std::uint32_t> version = read_file_header(reader, kNetworkFile, G::kName);
  if (!version) return fail(version.error());
  Network network{.game = std::string(G::kName), .wdl = kDefaultWdlModel<G>};
  AttackShapeFields attacks;
  for (int* field : {&network.features, &network.width, &network.buckets, &network.output_scale})
    *field = reader.read<std::int32_t>();
  if (*version >= 2) {
    for (int* field : {&attacks.features, &attacks.units, &attacks.dense_units}) *field = reader.read<std::int32_t>();
    for (double* value : wdl_values(network.wdl)) *value = reader.read<std::int32_t>();
  }
  if (reader.overran()) return fail("the network is cut short, in its header");
  if (const Result<> shape = check_shape<G>(network, attacks); !shape) return fail(shape.error());

  network.allocate(attacks.features);
  visit_weights(network, [&]<class Stored>(Stored, auto& values) {
    for (auto& value : values) value = reader.read<Stored>();  // NOLINT(bugprone-signed-char-misuse): it is a number
  });
  const auto checksum = reader.read<std::uint32_t>();
  if (reader.overran()) return fail("the network is cut short, after {} bytes", bytes.size());
  if (reader.remaining() > 0) return fail("the network is followed by {} stray bytes", reader.remaining());
  if (checksum != crc32(bytes.substr(0, bytes.size() - sizeof checksum)))
    return fail("the network is damaged: its checksum is wrong");
  return check_weights(network).map([&] { return std::move(network); });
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
