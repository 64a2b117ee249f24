#pragma once

#include <algorithm>
#include <numeric>

#include "common/collection/database/schema.h"
#include "common/collection/score.h"
#include "common/record/filters/facts.h"

namespace chuhe::collection {

/// A game that passes a filter.
struct Hit {
  GameNumber number = 0;
  std::int32_t ply = kNoPly;  ///< as in `FilterMatch`
  Outcome result = Outcome::Ongoing;
  ByColor<bool> is_player{};

  bool operator==(const Hit&) const = default;
};

/// What a search finds. A page of it is a span of `games`.
struct Hits {
  std::vector<Hit> games;  ///< in order of number, until they are sorted
  GameNumber searched = 0;
  UndatedGames undated;

  /// For Red or White.
  Score score() const {
    Score sum;
    for (const Hit& hit : games) sum.add(hit.result, Color::White);
    return sum;
  }
  /// For the filter's `players`, in the games where just one side is among them.
  Score players_score() const {
    Score sum;
    for (const Hit& hit : games)
      if (hit.is_player[Color::White] != hit.is_player[Color::Black])
        sum.add(hit.result, Color(hit.is_player[Color::Black]));
    return sum;
  }
};

/// How to sort hits. Equal ones keep their order, and those whose value is unknown come last either way.
struct HitOrder {
  enum class By : std::uint8_t { Number, Ply, Fact };

  By by = By::Number;
  Fact fact = Fact::Date;
  bool reverse = false;
};

/// The indexes of the keys in that order. An empty key is unknown.
template <class Text>
std::vector<std::size_t> sorted_indexes(const std::vector<Text>& keys, bool reverse) {
  std::vector<std::size_t> indexes(keys.size());
  std::iota(indexes.begin(), indexes.end(), 0);
  std::ranges::stable_sort(indexes, [&](std::size_t a, std::size_t b) {
    if (keys[a].empty() || keys[b].empty()) return !keys[a].empty();
    return reverse ? keys[b] < keys[a] : keys[a] < keys[b];
  });
  return indexes;
}

/// The key for `sorted_indexes` of a hit that was not found in a database. By number, all have the same.
inline std::string sort_key(const HitOrder& order, const AnyRecord& record, int ply) {
  if (order.by == HitOrder::By::Fact) return sort_key_of(order.fact, fact_of(record, order.fact));
  return order.by == HitOrder::By::Ply ? fmt::format("{:08}", ply - kNoPly) : "";
}

}  // namespace chuhe::collection
