#include "engine/search/endgames/syzygy/tablebases.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/rules/judge.h"

namespace chuhe::engine::syzygy {
namespace {

#ifdef _WIN32
constexpr const char* kFathom = "fathom.dll";
#else
constexpr const char* kFathom = "libfathom.so.1";
#endif
constexpr unsigned kProbeFailed = 0xFFFFFFFF;

/// Calls one of Fathom's probes, which all start with the same eight bitboards.
unsigned ask_fathom(auto* probe, const Position<Chess>& pos, auto... rest) {
  using enum chess::PieceType;
  return probe(pos.pieces(Color::White), pos.pieces(Color::Black), pos.pieces(King), pos.pieces(Queen),
               pos.pieces(Rook), pos.pieces(Bishop), pos.pieces(Knight), pos.pieces(Pawn), rest...);
}

unsigned en_passant_of(const Position<Chess>& pos) {
  return pos.rights().en_passant.value_or(chess::Square(0)).index();
}

/// A probe follows captures and promotions into other tables.
bool may_reach(const Position<Chess>& pos, const std::vector<Material>& tables) {
  return std::ranges::any_of(tables, [&](const Material& table) { return Material::of(pos).may_become(table); });
}

/// A position of this material without captures, so that a probe has to open the material's own table.
Position<Chess> quiet_position(const Material& material) {
  for (Random random(1);;) {
    Setup<Chess> setup;
    for (const Color color : kColors)
      for (int type = 1; type <= int(chess::PieceType::King); ++type)
        for (int left = material.counts[color].items[type]; left > 0;)
          if (auto& place = setup.board[chess::Square(random.between(8, 47)).seen_by(color)]; !place) {
            place = {color, chess::PieceType(type)};
            --left;
          }
    const Result<Position<Chess>> pos = Position<Chess>::from_setup(setup);
    if (!pos) continue;
    MoveList<Chess> captures;
    pos->add_captures(captures);
    if (captures.empty()) return *pos;
  }
}

bool has_repeated(const History<Chess>& game) {
  for (int ply = std::max(0, game.plies() - game.current().reversible_plies()); ply <= game.plies(); ++ply)
    if (game.previous_occurrence(ply) >= 0) return true;
  return false;
}

/// The longest DTZ that a winning move may have. The shortest is often a pointless sacrifice, so near a capture
/// the search may choose, for as long as the fifty-move rule and repetition are far off.
int longest_safe_dtz(int shortest, const History<Chess>& game) {
  constexpr int kNearCapture = 10;
  constexpr int kSafeClock = 90;
  const int room = kSafeClock - game.current().halfmove_clock();
  return shortest > kNearCapture || has_repeated(game) ? shortest : std::max(shortest, room);
}

}  // namespace

Tablebases::Tablebases(SharedLibrary fathom, Inventory inventory)
    : fathom_(std::move(fathom)),
      fathom_probe_wdl_(fathom_.find<FathomProbeWdl>("tb_probe_wdl_impl")),
      fathom_probe_root_(fathom_.find<FathomProbeRoot>("tb_probe_root_impl")),
      inventory_(std::move(inventory)) {
  for (const Material& table : inventory_.wdl_tables) most_pieces_ = std::max(most_pieces_, table.pieces());
}

std::shared_ptr<const Tablebases> Tablebases::open(std::string_view folders, std::vector<std::string>& notices) {
  const Inventory inventory = take_inventory(folders);
  for (const Error& fault : inventory.faults) notices.push_back(tr("{}; playing on without it", fault.message));
  const auto give_up = [&](const std::string& reason) {
    notices.push_back(tr("{}; playing on without endgame tables", reason));
    return nullptr;
  };
  if (inventory.wdl_tables.empty()) return give_up(tr("there is no sound .rtbw file in {}", printable(folders)));
  // It is never unloaded, as its tables are the process's.
  static Result<SharedLibrary> fathom = fail(Error{});
  if (!fathom) fathom = SharedLibrary::open_installed(kFathom);
  if (!fathom) return give_up(tr("Syzygy tables need the library Fathom: {}", fathom.error().message));

  auto tables = std::make_shared<const Tablebases>(Tablebases(*fathom, inventory));
  auto* const start = fathom->find<bool(const char*)>("tb_init");
  const std::vector<std::string_view> found(inventory.folders.begin(), inventory.folders.end());
  if (!start || !tables->fathom_probe_wdl_ || !tables->fathom_probe_root_ ||
      !start(join(found, {&kFolderSeparator, 1}).c_str()))
    return give_up(tr("{} is not a version of Fathom that works here", kFathom));
  // Fathom opens a table at its first probe, and Debian's build does so without a lock.
  for (const Material& table : inventory.wdl_tables) tables->probe_wdl(quiet_position(table));
  notices.push_back(tr("found {} .rtbw and {} .rtbz tables, of up to {} pieces", inventory.wdl_tables.size(),
                       inventory.dtz_count, tables->most_pieces_));
  return tables;
}

std::optional<WdlScore> Tablebases::probe_wdl(const Position<Chess>& pos) const {
  if (may_reach(pos, inventory_.damaged_wdl_tables)) return std::nullopt;
  const unsigned answer = ask_fathom(fathom_probe_wdl_, pos, en_passant_of(pos), pos.side_to_move() == Color::White);
  return answer <= unsigned(WdlScore::Win) ? std::optional(WdlScore(answer)) : std::nullopt;
}

auto Tablebases::probe_root_dtz(const Position<Chess>& pos) const -> std::vector<ProbedMove> {
  using enum chess::PieceType;
  if (!covers(pos) || may_reach(pos, inventory_.damaged_wdl_tables) || may_reach(pos, inventory_.damaged_dtz_tables))
    return {};
  unsigned answers[Chess::kMaxMoves];
  if (ask_fathom(fathom_probe_root_, pos, unsigned(pos.halfmove_clock()), en_passant_of(pos),
                 pos.side_to_move() == Color::White, +answers) == kProbeFailed)
    return {};
  std::vector<ProbedMove> probed;
  // Bits 0-3 are the value, 4-9 the target, 10-15 the origin, 16-18 the promotion, and 20-31 the DTZ.
  for (const unsigned* answer = answers; *answer != kProbeFailed; ++answer) {
    constexpr chess::PieceType kPromotions[8] = {None, Queen, Rook, Bishop, Knight};
    const Chess::Move move(chess::Square(*answer >> 10 & 63), chess::Square(*answer >> 4 & 63),
                           kPromotions[*answer >> 16 & 7]);
    probed.push_back({move, WdlScore(*answer & 15), int(*answer >> 20)});
  }
  return probed;
}

auto Tablebases::probe_root_wdl(const Position<Chess>& pos) const -> std::vector<ProbedMove> {
  constexpr int kUnknownDtz = 100;
  if (!covers(pos)) return {};
  std::vector<ProbedMove> probed;
  for (const Chess::Move move : pos.legal_moves()) {
    const std::optional<WdlScore> reply = probe_wdl(pos.after(move));
    if (!reply) return {};
    probed.push_back({move, WdlScore(int(WdlScore::Win) - int(*reply)), kUnknownDtz});
  }
  return probed;
}

RootRanking<Chess> Tablebases::rank_root_moves(const History<Chess>& game, std::span<const Chess::Move> moves,
                                               Score draw) const {
  constexpr int kRanksPerResult = 1 << 12;
  std::vector<ProbedMove> probed = probe_root_dtz(game.current());
  RootRanking<Chess> ranking{.by_distance = !probed.empty()};
  if (probed.empty()) probed = probe_root_wdl(game.current());
  std::erase_if(probed, [&](const ProbedMove& one) { return std::ranges::count(moves, one.move) == 0; });
  if (probed.empty()) return {};

  History<Chess> line = game;
  int shortest_win = kRanksPerResult;
  for (ProbedMove& one : probed) {
    line.push(one.move);
    if (const Ruling ruling = judge(line); ruling.over())
      one = {one.move, ruling.outcome == Outcome::Draw ? WdlScore::Draw : WdlScore::Win, 1};
    line.pop();
    if (one.value == WdlScore::Win) shortest_win = std::min(shortest_win, one.dtz);
  }
  const int longest_safe = longest_safe_dtz(shortest_win, game);
  for (const auto& [move, value, own_dtz] : probed) {
    const int dtz = value == WdlScore::Win && own_dtz <= longest_safe ? shortest_win : own_dtz;
    const int within = value > WdlScore::Draw ? kRanksPerResult - 1 - dtz : value < WdlScore::Draw ? dtz : 0;
    ranking.moves.push_back(
        {.move = move, .rank = int(value) * kRanksPerResult + within, .score = to_score(value, dtz, draw)});
  }
  return ranking;
}

}  // namespace chuhe::engine::syzygy
