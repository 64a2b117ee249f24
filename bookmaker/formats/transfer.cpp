#include "bookmaker/formats/transfer.h"

#include <algorithm>

#include "bookmaker/graph/walk.h"
#include "common/cli/output.h"
#include "common/core/strings.h"

namespace chuhe::bookmaker {
namespace {

template <Game G>
void combine(BookFile<G>& target, std::size_t index, std::int64_t weight, const book::ObkDetails& details,
             MergeRule rule) {
  book::Row& row = target.row(index);
  row.weight = rule == MergeRule::Sum ? row.weight + weight : std::max(row.weight, weight);
  target.take_score(index, details);
}

/// One hit for each move: its heaviest row, preferring enabled ones.
template <Game G>
std::vector<ProbeHit<G>> best_hits(const BookFile<G>& book, const std::vector<ProbeHit<G>>& hits) {
  const auto rank = [&](const ProbeHit<G>& hit) {
    return std::pair(book.rows()[hit.row].enabled, book.rows()[hit.row].weight);
  };
  std::vector<ProbeHit<G>> best;
  for (const ProbeHit<G>& hit : hits) {
    const auto same = std::ranges::find(best, hit.move, &ProbeHit<G>::move);
    if (same == best.end())
      best.push_back(hit);
    else if (rank(hit) > rank(*same))
      *same = hit;
  }
  return best;
}

/// The row in the other format, or none for a disabled row where that format cannot disable one.
std::optional<book::Row> translated(book::Row row, book::BookKind from, book::BookKind to) {
  if (from != book::BookKind::Obk && to == book::BookKind::Obk) row.enabled = row.weight > 0;
  if (from != book::BookKind::Obk || to == book::BookKind::Obk) return row;
  row.weight = std::max<std::int64_t>(row.weight, 1);
  return row.enabled ? std::optional(row) : std::nullopt;
}

template <Game G>
TransferLosses count_losses(const BookFile<G>& source, const std::vector<bool>& reached, book::BookKind to) {
  TransferLosses losses;
  for (std::size_t index = 0; index < reached.size(); ++index) {
    const book::Row& row = source.rows()[index];
    const std::optional<book::Row> copy = translated(row, source.kind(), to);
    if (!reached[index] || !copy) {
      ++(reached[index] ? losses.disabled : losses.unreachable);
    } else if (to != book::BookKind::Obk) {
      losses.notes += source.details(row).memo.value_or("").empty() ? 0 : 1;
      losses.raised += copy->weight > row.weight ? 1 : 0;
    }
  }
  return losses;
}

/// For books of one format.
template <Game G>
void merge_row(BookFile<G>& target, const BookFile<G>& source, MergeRule rule, const book::Row& row) {
  const std::span<const book::Row> known = target.rows_under(row.key);
  if (rule == MergeRule::First && !known.empty()) return;
  if (const auto same = std::ranges::find(known, row.move, &book::Row::move); same == known.end())
    target.add(row, source.details(row));
  else if (row.enabled)
    combine(target, &*same - target.rows().data(), row.weight, source.details(row), rule);
}

template <Game G>
void merge_position(BookFile<G>& target, const BookFile<G>& source, MergeRule rule, const Position<G>& pos,
                    const std::vector<ProbeHit<G>>& hits) {
  const std::vector<ProbeHit<G>> known = best_hits(target, target.hits(pos));
  if (rule == MergeRule::First && !known.empty()) return;
  std::vector<std::size_t> combined;  // in OBK, one row may stand for two mirror moves
  for (const ProbeHit<G>& hit : best_hits(source, hits)) {
    const book::ObkDetails& details = source.details(source.rows()[hit.row]);
    const std::optional<book::Row> row = translated(source.rows()[hit.row], source.kind(), target.kind());
    if (!row) continue;
    const auto same = std::ranges::find(known, hit.move, &ProbeHit<G>::move);
    if (same == known.end()) {
      target.add(pos, hit.move, *row, details);
    } else if (row->enabled && std::ranges::find(combined, same->row) == combined.end()) {
      combine(target, same->row, row->weight, details, rule);
      combined.push_back(same->row);
    }
  }
}

void warn_of_losses(const std::string& path, std::size_t entries, const TransferLosses& losses) {
  const auto warn = [&](std::size_t count, const std::string& what) {
    if (count > 0) cli::print_message(tr("{}: warning: {}", printable(path), what));
  };
  const auto& [unreachable, disabled, notes, raised] = losses;
  warn(unreachable, tr("{} of {} entries are unreachable, and so lost; see --gaps and --fen", unreachable, entries));
  warn(disabled, tr("{} of {} entries are disabled, and left out", disabled, entries));
  warn(notes, tr("{} of {} entries lose their notes", notes, entries));
  warn(raised, tr("{} of {} entries have a score below 1, and get the weight 1", raised, entries));
}

}  // namespace

template <Game G>
void merge_by_key(BookFile<G>& target, const BookFile<G>& source, MergeRule rule) {
  for (const book::Row& row : source.rows()) merge_row(target, source, rule, row);
  target.apply_pending();
}

template <Game G>
TransferLosses merge_by_walk(BookFile<G>& target, const BookFile<G>& source, MergeRule rule, const Position<G>& root,
                             int gaps) {
  if (source.is_text()) {
    for (const Position<G>& pos : source.stated_positions())
      merge_position(target, source, rule, pos, source.canonical_hits(pos));
    target.apply_pending();
    return {};
  }
  const BookWalk<G> walk(source, root, gaps);
  for (std::size_t number = 0; number < walk.size(); ++number) {
    const Position<G> pos = walk.position(number);
    merge_position(target, source, rule, pos, walk.hits(number, pos));
  }
  const bool keys_agree = source.kind() == target.kind();
  for (std::size_t index = 0; keys_agree && index < source.rows().size(); ++index)
    if (!walk.reached()[index]) merge_row(target, source, rule, source.rows()[index]);
  target.apply_pending();
  return keys_agree ? TransferLosses() : count_losses(source, walk.reached(), target.kind());
}

template <Game G>
void merge_book(BookFile<G>& target, BookFile<G> source, const std::string& path, MergeRule rule,
                [[maybe_unused]] const Position<G>& root, [[maybe_unused]] int gaps) {
  if (source.kind() == target.kind() && target.rows().empty())
    target = std::move(source);
  else if (source.kind() == target.kind() && source.kind() != book::BookKind::Obk)
    merge_by_key(target, source, rule);
  else if constexpr (std::same_as<G, Xiangqi>)
    warn_of_losses(path, source.rows().size(), merge_by_walk(target, source, rule, root, gaps));
}

template <Game G>
std::size_t trim_unreachable(BookFile<G>& book, const Position<G>& root, int gaps) {
  const std::vector<bool> reached = BookWalk<G>(book, root, gaps).reached();
  for (std::size_t index = 0; index < reached.size(); ++index) book.row(index).removed = !reached[index];
  book.apply_pending();
  return reached.size() - book.rows().size();
}

template void merge_by_key(BookFile<Xiangqi>&, const BookFile<Xiangqi>&, MergeRule);
template void merge_by_key(BookFile<Chess>&, const BookFile<Chess>&, MergeRule);
template TransferLosses merge_by_walk(BookFile<Xiangqi>&, const BookFile<Xiangqi>&, MergeRule, const Position<Xiangqi>&,
                                      int);
template void merge_book(BookFile<Xiangqi>&, BookFile<Xiangqi>, const std::string&, MergeRule, const Position<Xiangqi>&,
                         int);
template void merge_book(BookFile<Chess>&, BookFile<Chess>, const std::string&, MergeRule, const Position<Chess>&, int);
template std::size_t trim_unreachable(BookFile<Xiangqi>&, const Position<Xiangqi>&, int);
template std::size_t trim_unreachable(BookFile<Chess>&, const Position<Chess>&, int);

}  // namespace chuhe::bookmaker
