#pragma once

#include <string>

#include "engine/search/policy/policy_features.h"

// The policy network tells how likely a Xiangqi move is to beat alpha, beyond what its history says. docs/policy.md
// describes it.
namespace chuhe::engine {

/// A move's history plus its policy gives the logit of its chance to beat alpha, in these units.
inline constexpr int kHistoryPerLogit = 8192;
/// The logit that a sum of 0 stands for: a chance of about 5 %.
inline constexpr float kUsualLogit = -3;

/// The policy network's weights. A node's rows are summed and clipped, a move's are summed, and the dot product of the
/// two is the output.
struct PolicyNetwork {
  static constexpr int kUnits = 16;
  static constexpr int kOne = 512;
  /// Within this, no sum of a move's rows overflows.
  static constexpr int kMaxWeight = 7 * kOne;

  struct alignas(32) Row : std::array<std::int16_t, kUnits> {};
  std::array<Row, PolicyFeatures::kRows> rows;
};

std::string to_bytes(const PolicyNetwork& network);
const PolicyNetwork& embedded_policy();

/// The policy at one node, in the units of history.
class NodePolicy {
 public:
  NodePolicy(const PolicyNetwork& network, const Position<Xiangqi>& pos, const Threats<Xiangqi>& threats,
             const NodeFacts& facts)
      : network_(network), features_(pos, threats, facts), units_(sum(features_.of_node())) {
    for (std::int16_t& unit : units_) unit = std::clamp<std::int16_t>(unit, -PolicyNetwork::kOne, PolicyNetwork::kOne);
    units_[0] = PolicyNetwork::kOne;  // makes each row's first weight a bias
  }

  const PolicyFeatures& features() const { return features_; }
  /// The part that is known before the moves are ordered.
  [[gnu::always_inline]] int of_move(Xiangqi::Move move) const { return output(features_.of_move(move)); }
  /// The same, faster.
  [[gnu::always_inline]] int of_quiet_move(const PolicyFeatures::Mover& mover, Xiangqi::Square to) const {
    return output(features_.of_quiet_move(mover, to));
  }
  /// The rest.
  int of_turn(const TurnFacts& turn) const { return output(PolicyFeatures::of_turn(turn)); }

 private:
  using Row = PolicyNetwork::Row;

  template <class Rows>
  [[gnu::always_inline]] Row sum(const Rows& rows) const {
    using Lanes [[gnu::vector_size(16)]] = std::uint16_t;
    std::array<Lanes, sizeof(Row) / sizeof(Lanes)> total{};
    for (const int row : rows) {
      const auto weights = std::bit_cast<decltype(total)>(network_.rows[row]);
      for (std::size_t i = 0; i < total.size(); ++i) total[i] += weights[i];
    }
    return std::bit_cast<Row>(total);
  }

  template <class Rows>
  [[gnu::always_inline]] int output(const Rows& rows) const {
    const Row weights = sum(rows);
    int product = 0;
#pragma GCC unroll 1
    for (int unit = 0; unit < PolicyNetwork::kUnits; ++unit) product += weights[unit] * units_[unit];
    return product >> std::countr_zero(unsigned(PolicyNetwork::kOne * PolicyNetwork::kOne / kHistoryPerLogit));
  }

  const PolicyNetwork& network_;
  PolicyFeatures features_;
  Row units_;
};

}  // namespace chuhe::engine
