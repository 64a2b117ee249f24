#include "common/collection/database/segment.h"

#include <atomic>
#include <future>
#include <unordered_map>

#include "common/collection/database/packed_record.h"
#include "common/collection/database/varint.h"
#include "common/collection/position_key.h"

namespace chuhe::collection {
namespace {

/// The column `runs.kind`.
enum RunKind : std::uint8_t { kPositionRun, kMaterialRun, kPieceRun, kFactRun };

constexpr int kGameBits = 14;
constexpr std::uint16_t kMirroredBit = 1 << 15;
static_assert(kSegmentGames == 1 << kGameBits);

/// A position is known by the lowest 50 bits of its key, since the lesser of two keys has biased high bits. Ten choose
/// its slot, and five bytes are stored.
constexpr std::size_t kPositionSlots = 1 << 10;
constexpr int kPositionKeyBytes = 5;
constexpr std::size_t position_slot(Key key) { return key % kPositionSlots; }
constexpr std::uint64_t stored_position_key(Key key) { return key / kPositionSlots % (1ULL << 8 * kPositionKeyBytes); }

/// A material's slot depends on the strong pieces only, so a pattern that leaves the others open reads one run.
constexpr std::size_t kMaterialSlotsPerGame = 256;
constexpr int kMaterialKeyBytes = 6;
constexpr MaterialKey kStrongPieces = 0xFFF000FFF000;
constexpr std::size_t material_slot(GameKind game, MaterialKey key) {
  return int(game) * kMaterialSlotsPerGame + mix_bits(key & kStrongPieces) % kMaterialSlotsPerGame;
}

constexpr std::size_t kPieceSlots = 2 * 16 * 128;
template <Game G>
constexpr std::size_t piece_slot(typename G::Piece piece, typename G::Square square) {
  return (int(kGameKind<G>) * 16 + piece.index()) * 128 + square.index();
}

/// A posting with its key, in the order of a run.
struct KeyedPosting {
  std::uint64_t key_and_game;
  std::int32_t ply;
  std::uint16_t move;
  bool is_mirrored;

  std::uint64_t key() const { return key_and_game >> kGameBits; }
  bool operator<(const KeyedPosting& other) const {
    return key_and_game != other.key_and_game ? key_and_game < other.key_and_game : ply < other.ply;
  }
};

std::string encode_run(std::vector<KeyedPosting>& postings, int key_bytes, bool has_moves) {
  std::sort(postings.begin(), postings.end());
  const auto repeats = std::ranges::unique(postings, {}, &KeyedPosting::key_and_game);
  postings.erase(repeats.begin(), repeats.end());
  std::string run;
  std::string group;
  for (std::size_t i = 0; i < postings.size(); ++i) {
    const KeyedPosting& posting = postings[i];
    append_little_endian(
        group, std::uint16_t(posting.key_and_game % kSegmentGames | (posting.is_mirrored ? kMirroredBit : 0)));
    append_varint(group, posting.ply);
    if (has_moves) append_little_endian(group, posting.move);
    if (i + 1 < postings.size() && postings[i + 1].key() == posting.key()) continue;
    for (int byte = 0; byte < key_bytes; ++byte) run += char(posting.key() >> 8 * byte);
    append_sized(run, group);
    group.clear();
  }
  return run;
}

/// Calls `visit(key, postings)` for each key of a run, until it returns false. Gives whether the run was whole.
template <class Visit>
bool for_each_group(std::string_view run, int key_bytes, Visit visit) {
  ByteReader reader(run);
  while (reader.remaining() > 0) {
    const auto key = ByteReader(reader.take(key_bytes)).read<std::uint64_t>();
    if (!visit(key, read_sized(reader))) break;
  }
  return !reader.overran();
}

/// Calls `work(share)` for each of so many shares, each on a thread of its own.
template <class Work>
void on_threads(std::size_t shares, Work work) {
  std::vector<std::future<void>> others;
  for (std::size_t share = 1; share < shares; ++share) others.push_back(std::async(std::launch::async, work, share));
  work(0);
  for (std::future<void>& other : others) other.get();
}

using PostingsBySlot = std::vector<std::vector<KeyedPosting>>;

/// What one thread finds in its share of a segment's games.
class SegmentShare {
 public:
  void add(std::size_t game, const AnyRecord& record) {
    game_ = game;
    std::visit([&](const auto& typed) { add_main_line(typed); }, record);
  }

  PostingsBySlot positions{kPositionSlots};
  PostingsBySlot materials{2 * kMaterialSlotsPerGame};
  std::vector<std::string> pieces{kPieceSlots};

 private:
  template <Game G>
  void add_piece(typename G::Piece piece, typename G::Square square) {
    if (!piece) return;
    std::string& bits = pieces[piece_slot<G>(piece, square)];
    if (bits.size() <= game_ / 8) bits.resize(game_ / 8 + 1);
    bits[game_ / 8] = char(bits[game_ / 8] | 1 << game_ % 8);
  }

  template <Game G>
  void add_main_line(const Record<G>& record) {
    for (const auto square : G::Square::all()) add_piece<G>(record.start.board[square], square);
    bool has_new_material = true;
    const auto add_position = [&](int ply, const Diagram<G>& pos, const PositionKey<G>& key, typename G::Move next) {
      positions[position_slot(key.shared())].push_back(
          {stored_position_key(key.shared()) << kGameBits | game_, ply, next.bits(), key.is_mirrored()});
      if (std::exchange(has_new_material, next && changes_material(pos, next))) {
        const MaterialKey material = material_key<G>(pos);
        materials[material_slot(kGameKind<G>, material)].push_back({material << kGameBits | game_, ply, 0, false});
      }
      if (!next) return false;
      if constexpr (std::same_as<G, Xiangqi>)
        add_piece<G>(pos.piece_on(next.from()), next.to());
      else
        for (const BoardChange<G> change = pos.change(next); const auto& placed : change.added)
          add_piece<G>(placed.piece, placed.square);
      return true;
    };
    for_each_key<G>(record.start, record.tree.main_line(), add_position);
  }

  std::size_t game_ = 0;
};

/// Makes the runs of a segment from its packed games.
class SegmentBuilder {
 public:
  SegmentBuilder(std::span<const std::string> games, unsigned threads)
      : shares_(std::clamp<std::size_t>(games.size() / kFewestGamesPerThread, 1, threads)), facts_(games.size()) {
    std::atomic<std::size_t> next = 0;
    on_threads(shares_.size(), [&](std::size_t share) {
      for (std::size_t game = next++; game < games.size(); game = next++) {
        std::optional<AnyRecord> record = unpack_record(games[game]);
        // A damaged game keeps its number, and is reported when it is read.
        if (!record) record = Record<Xiangqi>{.start = {}};
        shares_[share].add(game, *record);
        for (const Fact fact : kFacts) facts_[game][int(fact)] = fact_of(*record, fact);
      }
    });
  }

  /// Calls `put(kind, slot, run)` for each run, in their order. Call it once.
  template <class Put>
  void for_each_run(Put put) {
    const auto put_all = [&](RunKind kind, const std::vector<std::string>& runs) {
      for (std::size_t slot = 0; slot < runs.size(); ++slot) put(kind, slot, runs[slot]);
    };
    put_all(kPositionRun, posting_runs(&SegmentShare::positions, kPositionKeyBytes, true));
    put_all(kMaterialRun, posting_runs(&SegmentShare::materials, kMaterialKeyBytes, false));
    for (std::size_t slot = 0; slot < kPieceSlots; ++slot) put(kPieceRun, slot, piece_run(slot));
    for (const Fact fact : kFacts) put(kFactRun, std::size_t(fact), fact_run(fact));
  }

 private:
  static constexpr std::size_t kFewestGamesPerThread = 512;

  std::vector<std::string> posting_runs(PostingsBySlot SegmentShare::* kind, int key_bytes, bool has_moves) {
    std::vector<std::string> runs((shares_[0].*kind).size());
    std::atomic<std::size_t> next = 0;
    on_threads(shares_.size(), [&](std::size_t /*share*/) {
      std::vector<KeyedPosting> postings;
      for (std::size_t slot = next++; slot < runs.size(); slot = next++) {
        postings.clear();
        for (const SegmentShare& share : shares_)
          postings.insert(postings.end(), (share.*kind)[slot].begin(), (share.*kind)[slot].end());
        runs[slot] = encode_run(postings, key_bytes, has_moves);
      }
    });
    return runs;
  }

  std::string piece_run(std::size_t slot) const {
    std::string run;
    for (const SegmentShare& share : shares_) {
      const std::string& bits = share.pieces[slot];
      run.resize(std::max(run.size(), bits.size()));
      std::ranges::transform(bits, run, run.begin(), [](char a, char b) { return char(a | b); });
    }
    return run;
  }

  std::string fact_run(Fact fact) const {
    std::unordered_map<std::string_view, std::size_t> places;
    std::string value_of;
    std::string values;
    for (const auto& facts : facts_) {
      const auto [known, is_new] = places.try_emplace(facts[int(fact)], places.size());
      if (is_new) append_sized(values, known->first);
      append_little_endian(value_of, std::uint16_t(known->second));
    }
    return value_of + values;
  }

  std::vector<SegmentShare> shares_;
  std::vector<std::array<std::string, kFacts.size()>> facts_;  // by game
};

std::size_t segment_size(GameNumber segment, GameNumber games) {
  return std::min(kSegmentGames, games - std::min(games, segment * kSegmentGames));
}

}  // namespace

void write_segment(store::Database& database, GameNumber segment, GameNumber games_in_database, unsigned threads) {
  std::vector<std::string> games(segment_size(segment, games_in_database));
  store::Statement select = database.prepare("SELECT number - ?1, record FROM games WHERE number BETWEEN ?1 AND ?2");
  const std::int64_t first = std::int64_t(segment) * kSegmentGames + 1;
  for (select.bind(first, first + std::ssize(games) - 1); select.step();)
    if (const auto game = std::uint64_t(select.integer(0)); game < games.size()) games[game] = select.blob(1);

  database.prepare("DELETE FROM runs WHERE segment = ?").run(segment);
  store::Statement insert = database.prepare("INSERT INTO runs VALUES (?, ?, ?, ?)");
  SegmentBuilder(games, threads).for_each_run([&](int kind, std::size_t slot, const std::string& run) {
    if (!run.empty()) insert.run(segment, kind, slot, store::Blob{run});
  });
}

SegmentReader::SegmentReader(store::Database& database, GameNumber games_in_database)
    : database_(database),
      select_(database.prepare("SELECT data FROM runs WHERE segment = ? AND kind = ? AND slot = ?")),
      games_(games_in_database) {}

bool SegmentReader::next() {
  size_ = segment_size(++segment_, games_);
  if (size_ == 0 || !status()) return false;
  const FactColumn& results = column(Fact::Result);
  std::array<Outcome, 4> outcomes{};
  is_damaged_ |= results.values.size() > outcomes.size();
  if (!status()) return false;
  for (std::size_t i = 0; i < results.values.size(); ++i)
    outcomes[i] = parse_outcome(results.values[i]).value_or(Outcome::Ongoing);
  results_.resize(size_);
  for (std::size_t game = 0; game < size_; ++game) results_[game] = outcomes[results.value_of[game]];
  return true;
}

std::string_view SegmentReader::run(int kind, std::size_t slot) {
  return select_.bind(segment_, kind, slot).step() ? select_.blob(0) : "";
}

void SegmentReader::add_postings(std::string_view bytes, bool has_moves) {
  ByteReader reader(bytes);
  while (reader.remaining() > 0) {
    const auto game = reader.read<std::uint16_t>();
    const std::uint64_t ply = read_varint(reader);
    const std::uint16_t move = has_moves ? reader.read<std::uint16_t>() : 0;
    is_damaged_ |= game % kSegmentGames >= size_ || ply > kMaxTreeMoves || reader.overran();
    if (is_damaged_) return;
    postings_.push_back({std::uint16_t(game % kSegmentGames), move, (game & kMirroredBit) != 0, std::int32_t(ply)});
  }
}

const std::vector<Posting>& SegmentReader::with_position(Key shared_key) {
  postings_.clear();
  const auto visit = [&, wanted = stored_position_key(shared_key)](std::uint64_t key, std::string_view postings) {
    if (key == wanted) add_postings(postings, true);
    return key < wanted;
  };
  if (!for_each_group(run(kPositionRun, position_slot(shared_key)), kPositionKeyBytes, visit)) is_damaged_ = true;
  return postings_;
}

const std::vector<Posting>& SegmentReader::with_material(const MaterialPattern& pattern) {
  postings_.clear();
  const auto visit = [&](MaterialKey key, std::string_view postings) {
    if (pattern.matches(key)) add_postings(postings, false);
    return true;
  };
  const bool has_one_slot = (pattern.open & kStrongPieces) == 0;
  const std::size_t first =
      has_one_slot ? material_slot(pattern.game, pattern.least) : int(pattern.game) * kMaterialSlotsPerGame;
  for (std::size_t slot = first; slot < first + (has_one_slot ? 1 : kMaterialSlotsPerGame); ++slot)
    if (!for_each_group(run(kMaterialRun, slot), kMaterialKeyBytes, visit)) is_damaged_ = true;
  return postings_;
}

std::vector<bool> SegmentReader::may_have(const AnyPlacement& placement) {
  std::string all((size_ + 7) / 8, '\xFF');
  const auto narrow = [&]<class G>(const std::vector<PlacedPiece<G>>& pieces) {
    for (const auto& [piece, square] : pieces) {
      const std::string_view bits = run(kPieceRun, piece_slot<G>(piece, square));
      for (std::size_t i = 0; i < all.size(); ++i) all[i] = char(i < bits.size() ? all[i] & bits[i] : 0);
    }
  };
  std::visit(narrow, placement);
  std::vector<bool> games(size_);
  for (std::size_t game = 0; game < size_; ++game) games[game] = (all[game / 8] >> game % 8 & 1) != 0;
  return games;
}

const FactColumn& SegmentReader::column(Fact fact) {
  ByteReader reader(run(kFactRun, std::size_t(fact)));
  const std::string_view places = reader.take(2 * size_);
  column_.values.clear();
  while (reader.remaining() > 0) column_.values.push_back(read_sized(reader));
  column_.value_of.resize(size_);
  for (std::size_t game = 0; game < places.size() / 2; ++game)
    column_.value_of[game] = std::uint8_t(places[2 * game]) | std::uint8_t(places[2 * game + 1]) << 8;
  if (reader.overran() || std::ranges::max(column_.value_of) >= column_.values.size()) {
    is_damaged_ = true;
    column_ = {{""}, std::vector<std::uint16_t>(size_)};
  }
  return column_;
}

Result<> SegmentReader::status() const {
  if (Result<> status = database_.status(); !status || !is_damaged_) return status;
  return fail(damaged_database(database_));
}

}  // namespace chuhe::collection
