#include "common/record/filter.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/diagram.h"
#include "common/notation/fen.h"
#include "common/record/ecco/ecco.h"
#include "common/record/filters/facts.h"
#include "common/rules/xiangqi/symmetry.h"
#include "common/text/name_key.h"

namespace chuhe {
namespace {

/// The first ply of the main line whose position passes `test(pos, next_move)`.
template <Game G, class Test>
int first_ply_where(const Record<G>& record, Test test) {
  int found = kNoPly;
  for_each_position<G>(record.start, record.tree.main_line(), [&](int ply, const Diagram<G>& pos, auto next) {
    if (test(pos, next)) found = ply;
    return found == kNoPly;
  });
  return found;
}

template <Game G>
int ply_of_position(const Record<G>& record, std::span<const AnySetup> setups) {
  std::vector<Setup<G>> wanted;
  for (const AnySetup& any : setups)
    if (const auto* setup = std::get_if<Setup<G>>(&any)) {
      wanted.push_back(*setup);
      if constexpr (std::same_as<G, Xiangqi>) wanted.push_back(mirrored(*setup));
    }
  return first_ply_where(record, [&](const Diagram<G>& pos, auto /*next*/) {
    return std::ranges::any_of(wanted, [&](const Setup<G>& setup) {
      static constexpr auto kSquares = G::Square::all();
      return pos.side_to_move() == setup.side_to_move &&
             std::ranges::all_of(kSquares, [&](auto square) { return pos.piece_on(square) == setup.board[square]; });
    });
  });
}

template <Game G>
int ply_of_material(const Record<G>& record, std::span<const MaterialPattern> patterns) {
  bool is_new = true;
  std::vector<const MaterialPattern*> fitting;  // the present material
  return first_ply_where(record, [&](const Diagram<G>& pos, auto next) {
    if (std::exchange(is_new, next && changes_material(pos, next))) {
      fitting.clear();
      for (const MaterialKey key = material_key<G>(pos); const MaterialPattern& pattern : patterns)
        if (pattern.game == kGameKind<G> && pattern.matches(key)) fitting.push_back(&pattern);
    }
    return std::ranges::any_of(fitting, [&](const MaterialPattern* pattern) { return pattern->matches_heights(pos); });
  });
}

template <Game G>
int ply_of_placement(const Record<G>& record, std::span<const AnyPlacement> placements) {
  return first_ply_where(record, [&](const Diagram<G>& pos, auto /*next*/) {
    const auto stands = [&](const PlacedPiece<G>& placed) { return pos.piece_on(placed.square) == placed.piece; };
    return std::ranges::any_of(placements, [&](const AnyPlacement& any) {
      const auto* placement = std::get_if<Placement<G>>(&any);
      return placement && std::ranges::all_of(*placement, stands);
    });
  });
}

template <class Move>
int ply_of_comment(const MoveTree<Move>& tree, std::span<const std::string> parts) {
  std::vector<std::string> keys;
  for (const std::string& part : parts) keys.push_back(name_key(part));
  const auto has_part = [&](const std::string& comment) {
    return std::ranges::any_of(
        keys, [text = name_key(comment)](const std::string& key) { return text.find(key) != std::string::npos; });
  };
  int found = kNoPly;
  std::vector<int> plies(tree.move_count() + 1);
  for (NodeId node = kRoot; node < NodeId(plies.size()); ++node) {
    if (node != kRoot) plies[node] = plies[tree.parent(node)] + 1;
    if (!tree.is_annotated(node) || (found != kNoPly && plies[node] >= found)) continue;
    if (has_part(tree.annotation(node).comment) || has_part(tree.annotation(node).preface)) found = plies[node];
  }
  return found;
}

/// Whether the conditions on the board and the comments are met. It raises `ply` to that of each.
template <Game G>
bool meets_in_moves(const Record<G>& record, const RecordFilter& filter, int& ply) {
  const auto is_met_at = [&](int found) {
    ply = std::max(ply, found);
    return found != kNoPly;
  };
  return (filter.comments.empty() || is_met_at(ply_of_comment(record.tree, filter.comments))) &&
         (filter.positions.empty() || is_met_at(ply_of_position(record, filter.positions))) &&
         (filter.materials.empty() || is_met_at(ply_of_material(record, filter.materials))) &&
         (filter.placements.empty() || is_met_at(ply_of_placement(record, filter.placements)));
}

template <Game G>
std::uint64_t fingerprint_of(const Record<G>& record) {
  std::uint64_t hash = record.start.side_to_move == Color::Black ? kBlackToMoveKey : 0;
  for (const auto square : G::Square::all()) hash ^= kPieceKeys<G>[record.start.board[square]][square];
  for (const auto move : record.tree.main_line()) hash = mix_bits(hash + move.bits());
  return hash;
}

}  // namespace

Result<std::vector<EccoRange>> parse_ecco_ranges(std::string_view text) {
  std::vector<EccoRange> ranges;
  const auto completed = [](std::string_view prefix, char filler) {
    std::string code(trim(prefix));
    code.resize(std::max<std::size_t>(code.size(), 3), filler);
    code[0] = to_upper(code[0]);
    return code;
  };
  const std::string narrow = to_narrow(text);
  for (const std::string_view item : split(narrow, ',')) {
    const std::vector<std::string_view> ends = split(item, '-');
    const EccoRange range{completed(ends.front(), '0'), completed(ends.back(), '9')};
    if (ends.size() <= 2 && is_ecco_code(range.first) && is_ecco_code(range.last) && range.first <= range.last) {
      ranges.push_back(range);
      continue;
    }
    const std::vector<std::string_view> codes = codes_of_openings_named(item);
    if (codes.empty())
      return fail("{} is neither an ECCO code or range such as C45, C4 or B20-C49, nor in the name of an opening",
                  in_quotes(item));
    for (const std::string_view code : codes) ranges.push_back({std::string(code), std::string(code)});
  }
  return ranges;
}

Result<std::vector<NumberRange>> parse_number_ranges(std::string_view text) {
  std::string narrow = to_narrow(text);
  for (std::size_t dots = 0; (dots = narrow.find("..", dots)) != std::string::npos;) narrow.replace(dots, 2, "-");
  std::vector<NumberRange> ranges;
  for (const std::string_view item : split(narrow, ',')) {
    const std::vector<std::string_view> ends = split(item, '-');
    const auto number = [&](std::string_view end, std::int64_t if_open) {
      return ends.size() == 2 && trim(end).empty() ? if_open : parse_integer(trim(end), 1, INT32_MAX).value_or(0);
    };
    const std::int64_t first = number(ends.front(), 1);
    const std::int64_t last = number(ends.back(), INT32_MAX);
    if (ends.size() > 2 || first == 0 || last < first || trim(item) == "-")
      return fail("{} is not a game's number or a range such as 3, 10-20 or 100-", in_quotes(item));
    ranges.push_back({std::size_t(first), std::size_t(last)});
  }
  return ranges;
}

Result<AnySetup> parse_any_setup(std::string_view fen) {
  const std::string narrow = to_narrow(fen);
  const auto to_any = [](const auto& setup) { return AnySetup(setup); };
  return std::ranges::count(narrow, '/') == Chess::Square::kRanks - 1 ? parse_setup<Chess>(narrow).map(to_any)
                                                                      : parse_setup<Xiangqi>(narrow).map(to_any);
}

void UndatedGames::add(FilterVerdict verdict, std::string_view date) {
  if (Group& group = groups_[verdict]; group.count++ == 0) group.example = trim(date);
}

bool RecordFilter::empty() const {
  return players.empty() && first_players.empty() && black_players.empty() && results.empty() && dates.empty() &&
         openings.empty() && positions.empty() && winners.empty() && losers.empty() && events.empty() &&
         keywords.empty() && comments.empty() && numbers.empty() && materials.empty() && placements.empty();
}

bool RecordFilter::accepts_number(std::size_t number) const {
  return numbers.empty() || std::ranges::any_of(numbers, [&](const NumberRange& range) {
           return number >= range.first && number <= range.last;
         });
}

FilterMatch RecordFilter::match(const AnyRecord& record, std::size_t number) const {
  if (empty()) return {};
  if (!accepts_number(number)) return {FilterVerdict::Rejected};
  const FactFilter facts(*this);
  FactFilter::Marks marks = 0;
  for (const Fact fact : kFacts)
    if (facts.needs(fact)) marks |= facts.marks(fact, fact_of(record, fact));
  FilterMatch found{facts.verdict(marks),
                    {FactFilter::is_player(marks, Color::White), FactFilter::is_player(marks, Color::Black)}};
  const auto meets = [&](const auto& game) { return meets_in_moves(game, *this, found.ply); };
  if (found.verdict != FilterVerdict::Rejected && !std::visit(meets, record)) found.verdict = FilterVerdict::Rejected;
  return found;
}

std::uint64_t fingerprint(const AnyRecord& record) {
  return std::visit([](const auto& game) { return fingerprint_of(game); }, record);
}

}  // namespace chuhe
