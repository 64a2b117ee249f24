#include "common/collection/database/copies.h"

#include "common/collection/database/packed_record.h"
#include "common/collection/position_key.h"
#include "common/core/bytes.h"
#include "common/record/filters/facts.h"
#include "common/record/merge.h"
#include "common/text/name_key.h"

namespace chuhe::collection {
namespace {

// Many games begin alike, so a short one is not a copy just for being the start of another. Below this length both must
// have the same players. Below `kPliesOfCertainCopy`, nothing that is known of them may differ.
constexpr std::size_t kPliesNeedingSamePlayers = 20;

constexpr std::size_t kStartBytes = 8;
constexpr std::size_t kLineHashes = 1 << 27;

std::uint64_t extend_line_hash(std::uint64_t hash, char byte) { return mix_bits(hash + std::uint8_t(byte) + 1); }

std::uint64_t line_hash(std::string_view bytes) {
  std::uint64_t hash = 0;
  for (const char byte : bytes) hash = extend_line_hash(hash, byte);
  return hash;
}

/// Whether the game's mirror image comes before the game, by the start or else by the first move that is not its own
/// mirror image.
template <Game G>
bool stands_mirrored(const Setup<G>& start, std::span<const typename G::Move> moves) {
  if constexpr (std::same_as<G, Xiangqi>) {
    if (mirrored(start) != start) return PositionKey<G>(start).is_mirrored();
    for (const auto move : moves)
      if (mirrored(move) != move) return mirrored(move).bits() < move.bits();
  }
  return false;
}

template <Game G>
std::string known_name(const Record<G>& record, std::string_view tag) {
  return is_unknown_value(tag, record.tags[tag]) ? "" : name_key(record.tags[tag]);
}

template <Game G>
GameLine line_of_game(const Record<G>& record, const AnyRecord& any) {
  GameLine line{.players = std::int32_t(
                    line_hash(known_name(record, G::color_name(Color::White)) + '\n' + known_name(record, "Black")))};
  const std::vector<typename G::Move> moves = record.tree.main_line();
  append_little_endian(line.bytes, moves.empty() ? copy_key(any) : PositionKey<G>(record.start).shared());
  const bool is_mirrored = stands_mirrored<G>(record.start, moves);
  for (const auto move : moves) line.bytes += char(mix_bits(mirrored_if(is_mirrored, move).bits()));
  return line;
}

/// Whether nothing but their length shows that two records are different games.
template <Game G>
bool tags_agree(const Record<G>& a, const Record<G>& b, bool needs_same_players) {
  if (a.result != b.result && a.result != Outcome::Ongoing && b.result != Outcome::Ongoing) return false;
  for (const Color side : kColors) {
    const std::string one = known_name(a, G::color_name(side));
    const std::string other = known_name(b, G::color_name(side));
    // A name may have a team in front of it.
    const bool one_has_other = one.find(other) != std::string::npos || other.find(one) != std::string::npos;
    if (needs_same_players ? one != other : !one_has_other) return false;
  }
  const std::string titles[] = {known_name(a, "Title"), known_name(b, "Title")};
  if (!titles[0].empty() && !titles[1].empty() && titles[0] != titles[1]) return false;
  const std::vector<DateRange> dates = parse_date(a.tags["Date"]);
  return dates.empty() || examine_date(b.tags["Date"], dates) != FilterVerdict::Rejected;
}

/// Whether `copy` is one of the stored game, and if so, fills in how they differ. For a copy that `is_known` to have
/// been merged before, only the moves are compared.
template <Game G>
bool compare_with_copy(StoredCopy& found, const Record<G>& copy, bool is_known) {
  const auto& stored = std::get<Record<G>>(found.record);
  const std::vector<typename G::Move> stored_moves = stored.tree.main_line();
  const std::vector<typename G::Move> moves = copy.tree.main_line();
  const std::size_t shared = found.shared_plies = std::min(stored_moves.size(), moves.size());
  found.has_other_length = stored_moves.size() != moves.size();
  if (found.has_other_length && !is_known && shared < kPliesOfCertainCopy &&
      (shared == 0 || !tags_agree(stored, copy, shared < kPliesNeedingSamePlayers)))
    return false;
  for (const bool is_mirrored : {false, true}) {
    Setup<G> start = copy.start;
    if constexpr (std::same_as<G, Xiangqi>) start = is_mirrored ? mirrored(start) : start;
    const auto turn = [&](auto move) { return mirrored_if(is_mirrored, move); };
    if (start.board == stored.start.board && start.side_to_move == stored.start.side_to_move &&
        start.rights == stored.start.rights &&
        std::ranges::equal(std::span(stored_moves).first(shared), std::span(moves).first(shared), {}, {}, turn)) {
      found.is_mirrored = is_mirrored;
      return true;
    }
  }
  return false;
}

void mirror_shapes(std::string& comment) {
  for (std::size_t at = 0; (at = comment.find("[%c", at)) != std::string::npos; ++at) {
    if (comment.compare(at, 6, "[%cal ") != 0 && comment.compare(at, 6, "[%csl ") != 0) continue;
    for (at += 6; at + 1 < comment.size() && comment[at] != ']'; ++at)
      if (comment[at] >= 'a' && comment[at] <= 'i' && is_digit(comment[at + 1]))
        comment[at] = char('a' + 'i' - comment[at]);
  }
}

}  // namespace

GameLine line_of(const AnyRecord& record) {
  return std::visit([&](const auto& game) { return line_of_game(game, record); }, record);
}

Record<Xiangqi> mirrored_record(const Record<Xiangqi>& record) {
  Record<Xiangqi> image{record.tags, record.result, mirrored(record.start)};
  for (NodeId node = kRoot; node <= NodeId(record.tree.move_count()); ++node) {
    if (node != kRoot) image.tree.add(record.tree.parent(node), mirrored(record.tree.move(node)));
    if (!record.tree.is_annotated(node)) continue;
    Annotation& annotation = image.tree.annotate(node) = record.tree.annotation(node);
    mirror_shapes(annotation.comment);
    mirror_shapes(annotation.preface);
  }
  return image;
}

CopyFinder::CopyFinder(store::Database& database, bool many_searches)
    : with_line_and_players_(database.prepare("SELECT game FROM lines WHERE line = ? AND players = ? LIMIT 100")),
      with_line_(database.prepare("SELECT DISTINCT game FROM lines WHERE line = ? LIMIT 100")),
      with_longer_line_(database.prepare(
          "SELECT DISTINCT game FROM lines WHERE line > ? AND line < ? AND (? OR players = ?) LIMIT 100")),
      select_record_(database.prepare("SELECT record FROM games WHERE number = ?")) {
  if (!many_searches) return;
  stored_lines_.resize(kLineHashes);
  for (store::Statement row = database.prepare("SELECT line FROM lines"); row.step();)
    stored_lines_[line_hash(row.blob(0)) % kLineHashes] = true;
}

void CopyFinder::note(const GameLine& line) {
  if (!stored_lines_.empty()) stored_lines_[line_hash(line.bytes) % kLineHashes] = true;
}

std::optional<StoredCopy> CopyFinder::find(const AnyRecord& record, const GameLine& line) {
  const std::string_view bytes = line.bytes;
  // Each look-up misses the cache. In a loop of their own, many of them wait for memory at once.
  std::vector<std::uint64_t> hashes(bytes.size() + 1);  // by the length of the start
  for (std::size_t i = 0; i < bytes.size(); ++i) hashes[i + 1] = extend_line_hash(hashes[i], bytes[i]);
  std::vector<std::size_t> lengths;  // of the line's starts that may be stored, the line itself among them
  const bool has_filter = !stored_lines_.empty();
  for (std::size_t length = kStartBytes; length <= bytes.size(); ++length)
    if (!has_filter || stored_lines_[hashes[length] % kLineHashes]) lengths.push_back(length);
  const auto takes_any_players = [](std::size_t length) { return length >= kStartBytes + kPliesNeedingSamePlayers; };
  for (; !lengths.empty(); lengths.pop_back()) {
    const bool is_whole = lengths.back() == bytes.size();
    const store::Blob start{bytes.substr(0, lengths.back())};
    if (auto copy = first_copy(with_line_and_players_.bind(start, line.players), record, is_whole)) return copy;
    if (!is_whole && !takes_any_players(lengths.back())) continue;
    if (auto copy = first_copy(with_line_.bind(start), record)) return copy;
  }
  if (bytes.size() == kStartBytes) return std::nullopt;
  // The first key after all that begin with the line.
  std::string end = line.bytes.substr(0, bytes.find_last_not_of('\xFF') + 1);
  if (!end.empty()) ++end.back();
  with_longer_line_.bind(store::Blob{bytes}, store::Blob{end}, takes_any_players(bytes.size()), line.players);
  return first_copy(with_longer_line_, record);
}

std::optional<StoredCopy> CopyFinder::first_copy(store::Statement& candidates, const AnyRecord& record, bool is_known) {
  std::optional<StoredCopy> found;
  while (!found && candidates.step()) {
    const std::int64_t number = candidates.integer(0);
    if (number < 1 || number > kMostGames || !select_record_.bind(number).step()) continue;
    std::optional<AnyRecord> stored = unpack_record(select_record_.blob(0));
    if (!stored || stored->index() != record.index()) continue;
    StoredCopy candidate{GameNumber(number), std::move(*stored)};
    if (std::visit([&](const auto& game) { return compare_with_copy(candidate, game, is_known); }, record))
      found = std::move(candidate);
  }
  candidates.reset();
  select_record_.reset();
  return found;
}

}  // namespace chuhe::collection
