#include "common/record/filters/facts.h"

#include <algorithm>

#include "common/record/ecco/ecco.h"
#include "common/record/merge.h"
#include "common/text/name_key.h"

namespace chuhe {
namespace {

/// Whether a merged copy had the players the other way round, so that `key` is really the opponent's name.
bool names_opponent(const Tags& tags, std::string_view key, std::string_view side, std::string_view opponent) {
  const auto is_named_in = [&](std::string_view tag) {
    const std::string other = name_key(tags[tag]);
    return !is_unknown_value(tag, tags[tag]) && !other.empty() &&
           (other.find(key) != std::string::npos || key.find(other) != std::string::npos);
  };
  return is_named_in(opponent) && !is_named_in(side);
}

/// Merged copies can have several spellings of a name. No key has a line end in it.
std::string name_keys_of(const Tags& tags, std::string_view base, std::string_view opponent = "") {
  std::string keys;
  for (const Tag& tag : tags) {
    if (!is_value_of(tag.name, base)) continue;
    const std::string key = name_key(tag.value);
    if (tag.name.size() > base.size() && !opponent.empty() && names_opponent(tags, key, base, opponent)) continue;
    keys.append(keys.empty() ? "" : "\n").append(key);
  }
  return keys;
}

template <Game G>
std::string_view opening_code_of(const Record<G>& record) {
  if constexpr (std::same_as<G, Xiangqi>)
    if (const auto opening = classify_opening(record)) return opening->code;
  return is_ecco_code(record.tags["ECCO"]) ? record.tags["ECCO"] : "";
}

template <Game G>
std::string fact_of_record(const Record<G>& record, Fact fact) {
  switch (fact) {
    case Fact::FirstPlayer: return name_keys_of(record.tags, G::color_name(Color::White), "Black");
    case Fact::Black: return name_keys_of(record.tags, "Black", G::color_name(Color::White));
    case Fact::Event: return name_keys_of(record.tags, "Event");
    case Fact::Title: return name_keys_of(record.tags, "Title");
    case Fact::Date: return std::string(record.tags["Date"]);
    case Fact::Result: return std::string(to_string(record.result));
    case Fact::Opening: return std::string(opening_code_of(record));
    case Fact::HasComments: return has_comments(record.tree) ? "yes" : "";
  }
  return "";
}

/// For a million short names this is much quicker than `find`, which stops at each first byte of a Chinese character.
bool has_key(std::string_view value, std::string_view key) {
  if (key.empty()) return true;
  for (std::size_t end = key.size(); end <= value.size(); ++end)
    if (value[end - 1] == key.back() && value.substr(0, end).ends_with(key)) return true;
  return false;
}

std::vector<std::string> to_name_keys(std::span<const std::string> names) {
  std::vector<std::string> keys;
  for (const std::string& name : names) keys.push_back(name_key(name));
  return keys;
}

}  // namespace

std::string fact_of(const AnyRecord& record, Fact fact) {
  return std::visit([&](const auto& game) { return fact_of_record(game, fact); }, record);
}

std::string sort_key_of(Fact fact, std::string_view value) {
  if (fact != Fact::Date) return std::string(value == "?" || value == "*" ? "" : value);
  const std::vector<DateRange> readings = parse_date(value);
  return readings.empty() ? "" : fmt::format("{:08}", readings.front().first);
}

FilterVerdict examine_date(std::string_view text, std::span<const DateRange> ranges) {
  const std::vector<DateRange> readings = parse_date(text);
  if (readings.empty()) return is_blank_date(text) ? FilterVerdict::NoDate : FilterVerdict::UnreadableDate;
  bool always = true;
  bool ever = false;
  for (const DateRange& reading : readings) {
    always &= std::ranges::any_of(ranges, [&](const DateRange& range) { return range.contains(reading); });
    ever |= std::ranges::any_of(ranges, [&](const DateRange& range) { return range.overlaps(reading); });
  }
  return always ? FilterVerdict::Accepted : ever ? FilterVerdict::UncertainDate : FilterVerdict::Rejected;
}

FactFilter::FactFilter(const RecordFilter& filter)
    : filter_(filter),
      players_(to_name_keys(filter.players)),
      winners_(to_name_keys(filter.winners)),
      losers_(to_name_keys(filter.losers)),
      events_(to_name_keys(filter.events)),
      keywords_(to_name_keys(std::span(filter.keywords).first(std::min(filter.keywords.size(), kMostKeywords)))),
      sides_{to_name_keys(filter.first_players), to_name_keys(filter.black_players)} {
  for (const Color side : kColors)
    if (!sides_[side].empty()) required_ |= kNamedForSide << int(side);
  if (!events_.empty()) required_ |= kEvent;
  if (!filter.results.empty()) required_ |= kResult;
  if (!filter.openings.empty()) required_ |= kOpening;
  if (!filter.comments.empty()) required_ |= kHasComments;
  required_ |= ((Marks(1) << keywords_.size()) - 1) << kKeywordShift;
}

bool FactFilter::needs(Fact fact) const {
  const bool asks_outcome = !winners_.empty() || !losers_.empty();
  switch (fact) {
    case Fact::FirstPlayer:
    case Fact::Black: return asks_outcome || !players_.empty() || !keywords_.empty() || !sides_[Color(fact)].empty();
    case Fact::Event: return !events_.empty() || !keywords_.empty();
    case Fact::Title: return !keywords_.empty();
    case Fact::Date: return !filter_.dates.empty();
    case Fact::Result: return asks_outcome || !filter_.results.empty();
    case Fact::Opening: return !filter_.openings.empty();
    case Fact::HasComments: return !filter_.comments.empty();
  }
  return false;
}

FactFilter::Marks FactFilter::keyword_marks(std::string_view value) const {
  Marks found = 0;
  for (std::size_t i = 0; i < keywords_.size(); ++i)
    if (has_key(value, keywords_[i])) found |= Marks(1) << (kKeywordShift + i);
  return found;
}

FactFilter::Marks FactFilter::marks(Fact fact, std::string_view value) const {
  const auto mark = [&](const Keys& parts, Marks bit) {
    for (const std::string& part : parts)
      if (has_key(value, part)) return bit;
    return Marks(0);
  };
  switch (fact) {
    case Fact::FirstPlayer:
    case Fact::Black: {
      const Marks own = mark(players_, kPlayer) | mark(sides_[Color(fact)], kNamedForSide) | mark(winners_, kWinner) |
                        mark(losers_, kLoser);
      return own << int(fact) | keyword_marks(value);
    }
    case Fact::Event: return mark(events_, kEvent) | keyword_marks(value);
    case Fact::Title: return keyword_marks(value);
    case Fact::Date: return Marks(examine_date(value, filter_.dates)) << kDateShift;
    case Fact::Result: {
      Marks found = 0;
      for (const Outcome result : filter_.results) found |= value == to_string(result) ? kResult : 0;
      for (const Color side : kColors)
        if (value == to_string(win_for(side))) found |= kWon << int(side) | kLost << int(~side);
      return found;
    }
    case Fact::Opening: {
      const auto has_code = [&](const EccoRange& range) { return value >= range.first && value <= range.last; };
      return std::ranges::any_of(filter_.openings, has_code) ? kOpening : 0;
    }
    case Fact::HasComments: return value.empty() ? 0 : kHasComments;
  }
  return 0;
}

FilterVerdict FactFilter::verdict(Marks marks) const {
  const auto sides_with = [&](Marks bit) { return marks / bit & 3; };
  const bool passes = (marks & required_) == required_ && (players_.empty() || sides_with(kPlayer) != 0) &&
                      (winners_.empty() || (sides_with(kWinner) & sides_with(kWon)) != 0) &&
                      (losers_.empty() || (sides_with(kLoser) & sides_with(kLost)) != 0);
  return passes ? FilterVerdict(marks >> kDateShift & 7) : FilterVerdict::Rejected;
}

}  // namespace chuhe
