#include "common/record/merge.h"

#include <algorithm>
#include <map>
#include <set>

#include "common/core/random.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/record/bounds.h"
#include "common/record/date.h"
#include "common/record/filter.h"
#include "common/text/name_key.h"

namespace chuhe {
namespace {

std::uint64_t hash_text(std::uint64_t hash, std::string_view text) {
  for (const char c : text) hash = mix_bits(hash + std::uint8_t(c));
  return mix_bits(hash + text.size());
}

template <Game G>
std::uint64_t hash_beyond_moves(const Record<G>& record) {
  std::uint64_t hash = hash_text(0, G::kName);
  // A variation may need the right to castle, or to capture en passant.
  if (std::same_as<G, Chess> && !record.has_usual_start()) {
    Setup<G> start = record.start;
    start.halfmove_clock = start.fullmove_number = 1;
    hash = hash_text(hash, to_fen(start));
  }
  if (record.tree.move_count() > 0) return hash;
  for (const Tag& tag : record.tags)  // a sum, since their order means nothing
    if (!is_unknown_value(tag.name, tag.value)) hash += hash_text(hash_text(0, to_lower(tag.name)), tag.value);
  return hash_text(hash, record.tree.annotation(kRoot).comment);
}

/// Names and dates can be spelled in several ways.
bool is_same_value(std::string_view name, std::string_view a, std::string_view b) {
  if (trim(a) == trim(b)) return true;
  if (equal_ignoring_case(name, "Date")) {
    const std::vector<DateRange> readings = parse_date(a);
    // Text beside the numbers can be the time of day.
    const auto is_bare = [](std::string_view date) { return std::ranges::count_if(date, is_digit) <= 8; };
    return readings.size() == 1 && readings[0].first == readings[0].last && readings == parse_date(b) && is_bare(b);
  }
  constexpr std::string_view kNameTags[] = {"Red", "White", "Black", "RedTeam", "WhiteTeam", "BlackTeam", "Event"};
  return std::ranges::any_of(kNameTags, [&](std::string_view tag) { return equal_ignoring_case(tag, name); }) &&
         name_key(a) == name_key(b);
}

/// Keeps a value that `base` cannot take, under the first free name of `base2`, `base3` and so on.
void add_other_value(Tags& tags, std::string_view base, std::string_view value, MergeReport& report) {
  for (int number = 2; number <= kMostTagValues; ++number) {
    std::string name = fmt::format("{}{}", base, number);
    const Tag* tag = tags.find(name);
    if (tag == nullptr) {
      tags.add({std::move(name), std::string(value)});
      return;
    }
    if (is_same_value(base, tag->value, value)) return;
  }
  report.dropped_tags = true;
}

/// `Red` for `Red2`, if the record has a tag `Red`.
std::string_view base_name(const Tags& tags, std::string_view name) {
  const std::string_view base = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return base.size() < name.size() && (tags.find(base) || base == "Result") ? base : name;
}

void merge_tags(Tags& kept, const Tags& copy, MergeReport& report) {
  constexpr std::ptrdiff_t kRoomForFileTags = 10;  // Result, FEN and their like
  for (const Tag& tag : copy) {
    const std::string_view name = base_name(copy, tag.name);
    const Tag* own = kept.find(name);
    if (is_unknown_value(name, tag.value) || (own && is_same_value(name, own->value, tag.value))) continue;
    if (kept.end() - kept.begin() + kRoomForFileTags >= std::ptrdiff_t(kMostTags)) {
      report.dropped_tags = true;
    } else if (name != "Result" && (!own || is_unknown_value(name, own->value))) {
      kept.set(name, tag.value);
    } else if (std::ranges::count(kept, tag) == 0) {
      report.tags_differ = true;
      add_other_value(kept, name, tag.value, report);
    }
  }
}

/// Whether each line of `part` is one of `whole`.
bool has_lines_of(std::string_view whole, std::string_view part) {
  const auto lines_of = [](std::string_view text) {
    std::set<std::string_view> lines = {""};
    for (const std::string_view line : split(text, '\n')) lines.insert(trim(line));
    return lines;
  };
  return std::ranges::includes(lines_of(whole), lines_of(part));
}

void merge_comment(std::string& kept, const std::string& copy) {
  if (copy.empty() || kept == copy || has_lines_of(kept, copy)) return;
  if (has_lines_of(copy, kept)) kept.clear();
  append_comment(kept, copy);
}

void merge_annotation(Annotation& kept, const Annotation& copy) {
  merge_comment(kept.comment, copy.comment);
  merge_comment(kept.preface, copy.preface);
  for (const std::uint8_t glyph : copy.glyphs)
    if (std::ranges::count(kept.glyphs, glyph) == 0) kept.glyphs.push_back(glyph);
}

template <class Move>
void merge_trees(MoveTree<Move>& kept, const MoveTree<Move>& copy, MergeReport& report) {
  std::vector<NodeId> matching_nodes(copy.move_count() + 1, kNoNode);
  matching_nodes[kRoot] = kRoot;
  for (NodeId node = kRoot; node != kNoNode; node = copy.next(node)) {
    const NodeId matching = matching_nodes[node];
    if (matching == kNoNode) continue;
    if (copy.is_annotated(node)) merge_annotation(kept.annotate(matching), copy.annotation(node));
    const NodeId first = copy.first_child(node);
    const NodeId own_first = kept.first_child(matching);
    if (first == kNoNode) continue;
    if (copy.next_sibling(first) == kNoNode && own_first != kNoNode && kept.move(own_first) == copy.move(first)) {
      matching_nodes[first] = own_first;
      continue;
    }
    // Books repeat a move as its own variation, with other text. The second of those pairs with the second.
    std::multimap<unsigned, NodeId> unpaired;
    for (NodeId own = own_first; own != kNoNode; own = kept.next_sibling(own))
      unpaired.emplace(kept.move(own).bits(), own);
    for (NodeId child = first; child != kNoNode; child = copy.next_sibling(child)) {
      if (const auto [same, end] = unpaired.equal_range(copy.move(child).bits()); same != end)
        matching_nodes[child] = unpaired.extract(same).mapped();
      else if (kept.move_count() < kMaxTreeMoves)
        matching_nodes[child] = kept.add(matching, copy.move(child));
      else
        report.dropped_moves = true;
    }
  }
}

template <Game G>
MergeReport merge_records(Record<G>& kept, const Record<G>& copy) {
  MergeReport report;
  merge_tags(kept.tags, copy.tags, report);
  if (kept.result == Outcome::Ongoing) kept.result = copy.result;
  report.results_conflict = copy.result != Outcome::Ongoing && copy.result != kept.result;
  if (report.results_conflict) add_other_value(kept.tags, "Result", to_string(copy.result), report);
  // Most formats have no place for the counters.
  if (kept.start.halfmove_clock == 0 && kept.start.fullmove_number == 1) {
    kept.start.halfmove_clock = copy.start.halfmove_clock;
    kept.start.fullmove_number = copy.start.fullmove_number;
  }
  merge_trees(kept.tree, copy.tree, report);
  return report;
}

}  // namespace

std::uint64_t copy_key(const AnyRecord& record) {
  return mix_bits(fingerprint(record)) + std::visit([](const auto& game) { return hash_beyond_moves(game); }, record);
}

bool is_unknown_value(std::string_view name, std::string_view value) {
  return equal_ignoring_case(name, "Date") ? is_blank_date(value)
                                           : value.find_first_not_of(" ?-") == std::string_view::npos;
}

bool is_value_of(std::string_view name, std::string_view base) {
  return equal_ignoring_case(name.substr(0, base.size()), base) &&
         std::ranges::all_of(name.substr(base.size()), is_digit);
}

MergeReport merge_copy(AnyRecord& kept, const AnyRecord& copy) {
  return std::visit([&]<Game G>(Record<G>& game) { return merge_records(game, std::get<Record<G>>(copy)); }, kept);
}

}  // namespace chuhe
