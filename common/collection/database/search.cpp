#include <deque>
#include <unordered_map>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include "common/collection/database/game_database.h"
#include "common/collection/database/segment.h"
#include "common/collection/position_key.h"

namespace chuhe::collection {
namespace {

/// Numbers the different values of a fact from 0. Segments share most of them, so this is asked about once a game.
class ValueNumbers {
 public:
  std::size_t number_of(std::string_view value) {
    if (const auto known = numbers_.find(value); known != numbers_.end()) return known->second;
    return numbers_.emplace(values_.emplace_back(value), numbers_.size()).first->second;
  }

 private:
  std::deque<std::string> values_;  // which never moves them
  boost::unordered_flat_map<std::string_view, std::uint32_t, std::hash<std::string_view>> numbers_;
};

/// Narrows the games of a segment down, condition by condition, as far as the index can.
class SegmentSearch {
 public:
  SegmentSearch(const RecordFilter& filter, SegmentReader& reader) : filter_(filter), facts_(filter), reader_(reader) {}

  void run() {
    plies_.assign(reader_.size(), kNoPly);
    marks_.assign(reader_.size(), 0);
    if (!filter_.numbers.empty())
      for (std::size_t game = 0; game < plies_.size(); ++game)
        if (!filter_.accepts_number(reader_.first_number() + game)) plies_[game] = kOut;
    keep_posted(filter_.positions, [&](const AnySetup& any) -> const auto& {
      return reader_.with_position(
          std::visit([]<Game G>(const Setup<G>& setup) { return PositionKey<G>(setup).shared(); }, any));
    });
    keep_posted(filter_.materials,
                [&](const MaterialPattern& pattern) -> const auto& { return reader_.with_material(pattern); });
    keep_possible_placements();
    for (const Fact fact : kFacts)
      if (facts_.needs(fact) && has_games()) add_marks(fact);
  }

  FilterVerdict verdict(std::size_t game) const {
    return plies_[game] == kOut ? FilterVerdict::Rejected : facts_.verdict(marks_[game]);
  }
  Hit hit(std::size_t game) const {
    return {GameNumber(reader_.first_number() + game),
            plies_[game],
            reader_.result(game),
            {FactFilter::is_player(marks_[game], Color::White), FactFilter::is_player(marks_[game], Color::Black)}};
  }

 private:
  /// The ply of a game that has failed a condition. No later one can lower it.
  static constexpr std::int32_t kOut = INT32_MAX;

  bool has_games() const {
    return std::ranges::any_of(plies_, [](std::int32_t ply) { return ply != kOut; });
  }

  template <class Items, class Postings>
  void keep_posted(const Items& items, Postings postings_of) {
    if (items.empty() || !has_games()) return;
    std::vector<std::int32_t> first(plies_.size(), kOut);
    for (const auto& item : items)
      for (const Posting& posting : postings_of(item)) first[posting.game] = std::min(first[posting.game], posting.ply);
    for (std::size_t game = 0; game < plies_.size(); ++game) plies_[game] = std::max(plies_[game], first[game]);
  }

  void keep_possible_placements() {
    if (filter_.placements.empty() || !has_games()) return;
    std::vector<std::int32_t> kept(plies_.size(), kOut);
    for (const AnyPlacement& placement : filter_.placements) {
      const std::vector<bool> possible = reader_.may_have(placement);
      for (std::size_t game = 0; game < plies_.size(); ++game)
        if (possible[game]) kept[game] = plies_[game];
    }
    plies_ = std::move(kept);
  }

  void add_marks(Fact fact) {
    const FactColumn& column = reader_.column(fact);
    std::vector<FactFilter::Marks> of_value;
    for (const std::string_view value : column.values) {
      if (fact != Fact::Date) {
        of_value.push_back(facts_.marks(fact, value));
        continue;
      }
      const std::size_t date = dates_.number_of(value);
      if (date == date_marks_.size()) date_marks_.push_back(facts_.marks(fact, value));
      of_value.push_back(date_marks_[date]);
    }
    for (std::size_t game = 0; game < marks_.size(); ++game) marks_[game] |= of_value[column.value_of[game]];
  }

  const RecordFilter& filter_;
  const FactFilter facts_;
  SegmentReader& reader_;
  std::vector<std::int32_t> plies_;
  std::vector<FactFilter::Marks> marks_;
  ValueNumbers dates_;
  std::vector<FactFilter::Marks> date_marks_;  // reading a date is slow, and segments share them
};

}  // namespace

Result<Hits> GameDatabase::search(const RecordFilter& filter) {
  const store::Snapshot snapshot(database_);
  const Result<GameNumber> size = count_games(database_);
  if (!size) return fail(size.error());
  // For these the index only tells which games are worth reading.
  RecordFilter rest{.comments = filter.comments, .placements = filter.placements};
  if (std::ranges::any_of(filter.materials, &MaterialPattern::has_heights)) rest.materials = filter.materials;
  const bool reads_games = !rest.empty();
  const auto passes_rest = [&](Hit& hit) {
    const auto record = unpack_record(packed(hit.number), rest.comments.empty() ? Parts::Moves : Parts::All);
    const FilterMatch found = record ? rest.match(*record) : FilterMatch{FilterVerdict::Rejected};
    hit.ply = std::max(hit.ply, found.ply);
    return found.verdict == FilterVerdict::Accepted;
  };

  Hits hits{.searched = *size};
  hits.games.reserve(std::min<GameNumber>(*size, 1 << 22));
  SegmentReader reader(database_, *size);
  SegmentSearch search(filter, reader);
  while (reader.next()) {
    search.run();
    const FactColumn* dates = nullptr;
    for (std::size_t game = 0; game < reader.size(); ++game) {
      const FilterVerdict verdict = search.verdict(game);
      if (verdict == FilterVerdict::Rejected) continue;
      Hit hit = search.hit(game);
      if (reads_games && !passes_rest(hit)) continue;
      if (verdict == FilterVerdict::Accepted) {
        hits.games.push_back(hit);
        continue;
      }
      if (dates == nullptr) dates = &reader.column(Fact::Date);
      hits.undated.add(verdict, dates->values[dates->value_of[game]]);
    }
  }
  select_game_.reset();
  return reader.status().map([&] { return std::move(hits); });
}

Result<> GameDatabase::sort(std::vector<Hit>& hits, const HitOrder& order) {
  if (order.by == HitOrder::By::Number && order.reverse) std::ranges::reverse(hits);
  if (order.by == HitOrder::By::Ply)
    std::ranges::stable_sort(hits, {}, [&](const Hit& hit) { return order.reverse ? -hit.ply : hit.ply; });
  if (order.by != HitOrder::By::Fact) return {};

  const store::Snapshot snapshot(database_);
  const Result<GameNumber> size = count_games(database_);
  if (!size) return fail(size.error());
  // Only the different keys are sorted. Then the hits are dealt to their places, as in a counting sort.
  std::vector<std::string> keys;
  std::unordered_map<std::string, std::uint32_t> index_of_key;
  ValueNumbers values;
  std::vector<std::uint32_t> key_of_value;
  const auto key_for = [&](std::string_view value) {
    const std::size_t number = values.number_of(value);
    if (number < key_of_value.size()) return key_of_value[number];
    const auto [known, is_new] = index_of_key.try_emplace(sort_key_of(order.fact, value), keys.size());
    if (is_new) keys.push_back(known->first);
    return key_of_value.emplace_back(known->second);
  };
  std::vector<std::uint32_t> key_of_hit;
  key_of_hit.reserve(hits.size());
  SegmentReader reader(database_, *size);
  for (auto hit = hits.begin(); hit != hits.end() && reader.next();) {
    const FactColumn& column = reader.column(order.fact);
    std::vector<std::uint32_t> key_of(column.values.size(), UINT32_MAX);
    for (; hit != hits.end() && hit->number - reader.first_number() < reader.size(); ++hit) {
      const std::size_t value = column.value_of[hit->number - reader.first_number()];
      if (key_of[value] == UINT32_MAX) key_of[value] = key_for(column.values[value]);
      key_of_hit.push_back(key_of[value]);
    }
  }
  if (Result<> status = reader.status(); !status) return status;

  std::vector<std::uint32_t> places(keys.size());
  for (const std::uint32_t key : key_of_hit) ++places[key];
  std::uint32_t next = 0;
  for (const std::size_t key : sorted_indexes(keys, order.reverse)) next += std::exchange(places[key], next);
  std::vector<Hit> sorted(key_of_hit.size());
  for (std::size_t hit = 0; hit < sorted.size(); ++hit) sorted[places[key_of_hit[hit]]++] = hits[hit];
  hits = std::move(sorted);
  return {};
}

}  // namespace chuhe::collection
