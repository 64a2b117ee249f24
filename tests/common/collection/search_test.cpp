// The index against a scan of the games, and the stored games against those that went in.

#include <filesystem>

#include "common/collection/position_key.h"
#include "common/core/files.h"
#include "common/notation/fen.h"
#include "common/record/main_line.h"
#include "tests/common/collection/fixture.h"
#include "tests/support/data.h"
#include "tests/support/run_program.h"

namespace chuhe::test {
namespace {

template <class Items>
auto pick(Random& random, const Items& items) {
  return items[random.below(std::size(items))];
}

/// Few first moves and many captures, so that games share positions and reach endings.
template <Game G>
AnyRecord seeded_game(Random& random) {
  constexpr std::string_view kNames[] = {"许银川", "許銀川", "吕钦", "Hu Ronghua", "Nguyễn Đức", "?", ""};
  constexpr std::string_view kDates[] = {"1999.01.02", "2006", "03/08/2006", "2010年5月", "????", "soon"};
  Record<G> record{.result = Outcome(random.below(4))};
  record.tags.set(G::color_name(Color::White), pick(random, kNames));
  record.tags.set("Black", pick(random, kNames));
  record.tags.set("Event", fmt::format("{}杯", pick(random, kNames)));
  record.tags.set("Date", pick(random, kDates));
  auto pos = Position<G>::start();
  NodeId node = kRoot;
  for (int ply = 0, length = random.between(0, 120); ply < length && pos.count_legal_moves() > 0; ++ply) {
    const MoveList<G> moves = pos.legal_moves();
    auto move = moves[random.below(ply < 4 ? std::min<std::size_t>(4, moves.size()) : moves.size())];
    for (int tries = 0; ply >= 4 && tries < 8 && pos.is_quiet(move); ++tries) move = pick(random, moves);
    const NodeId parent = std::exchange(node, record.tree.add(node, move));
    if (random.below(100) == 0) add_comment(record.tree, record.tree.add(parent, moves[0]), pick(random, kNames));
    pos = pos.after(move);
  }
  return record;
}

constexpr int kConditionKinds = 15;

/// Adds a condition that is drawn from the game, so that most queries have hits.
template <Game G>
void add_condition(RecordFilter& filter, int kind, const Record<G>& record, std::size_t number, Random& random) {
  const auto tag = [&](std::string_view name) {
    return std::string(record.tags[name].empty() ? "川" : record.tags[name]);
  };
  const std::string first = tag(G::color_name(Color::White));
  const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
  const std::vector<typename G::Move> moves = record.tree.main_line();
  Setup<G> setup = record.start;
  for (std::size_t ply = 0, last = random.below(random.below(moves.size() + 1) + 1); ply < last; ++ply)
    setup = setup_after_move(setup, moves[ply]);
  ByColor<std::string> material;
  std::string pieces;
  for (const auto square : G::Square::all())
    if (const auto piece = setup.board[square]) {
      material[piece.color()] += to_upper(fen_letter<G>(piece));
      if (random.below(8) == 0) pieces += fen_letter<G>(piece) + square.name() + ' ';
    }
  constexpr std::string_view kOpenEnds[] = {"", "", "P*", "B*P*", "R*"};
  constexpr std::string_view kRanges[] = {"1990..1999", "2006-03..", "..2006", "2010"};
  constexpr std::string_view kOpenings[] = {"A", "B20-C49", "屏风马", "边马,E"};
  constexpr std::string_view kWords[] = {"川", "ronghua", "红", "车", "好"};
  switch (kind) {
    case 0: return filter.players.push_back(random.below(2) == 0 ? first : tag("Black"));
    case 1: return filter.first_players.push_back(first);
    case 2: return filter.black_players.push_back(tag("Black"));
    case 3: return filter.winners.push_back(record.result == Outcome::BlackWins ? tag("Black") : first);
    case 4: return filter.losers.push_back(record.result == Outcome::BlackWins ? first : tag("Black"));
    case 5: return filter.events.push_back(tag("Event"));
    case 6: return filter.results.push_back(record.result);
    case 7: return filter.dates.push_back(parse_date_range(pick(random, kRanges)).value());
    case 8: return append(filter.openings, parse_ecco_ranges(pick(random, kOpenings)).value());
    case 9:
      if constexpr (std::same_as<G, Xiangqi>) setup = random.below(2) == 0 ? mirrored(setup) : setup;
      return filter.positions.push_back(setup);
    case 10:
      if (random.below(4) == 0)
        return append(filter.materials, parse_material("低兵P*R*N*C*A*B*-P*R*N*C*A*B*").value());
      return append(filter.materials, parse_material(fmt::format("K{}-K{}{}", material.items[1], material.items[0],
                                                                 pick(random, kOpenEnds)))
                                          .value());
    case 11: return append(filter.placements, parse_placement(pieces.empty() ? "Ke1" : pieces).value());
    case 12: filter.comments.emplace_back(pick(random, kWords)); return;
    case 13: return filter.numbers.push_back({number, number + random.below(3 * number)});
    default: return filter.keywords.push_back(first);
  }
}

void expect_hits_of_a_scan(const std::string& path) {
  std::string exported;
  ASSERT_TRUE(collection::read_game_database(path, [&](const RecordEntry& entry) {
    exported += write(entry.record.value(), {.notation = Notation::Iccs}).bytes;
    return true;
  }));
  const Records games = records_of(exported);
  collection::GameDatabase database = collection::GameDatabase::open(path).value();
  ASSERT_EQ(database.size(), games.size());

  constexpr int kQueries = 200;
  Random random(1);
  std::array<int, kConditionKinds> with_hits{};
  for (int query = 0; query < kQueries; ++query) {
    RecordFilter filter;
    const std::size_t drawn = random.below(games.size());
    for (int i = 0, count = random.between(1, 3); i < count; ++i)
      std::visit(
          [&](const auto& record) {
            add_condition(filter, i == 0 ? query % kConditionKinds : int(random.below(kConditionKinds)), record,
                          drawn + 1, random);
          },
          games[drawn]);
    std::vector<collection::Hit> scanned;
    std::vector<std::string> keys;
    const collection::HitOrder order{collection::HitOrder::By::Fact, Fact(query % 7), query % 2 == 0};
    for (collection::GameNumber number = 1; number <= games.size(); ++number) {
      const AnyRecord& game = games[number - 1];
      const FilterMatch match = filter.match(game, number);
      if (match.verdict != FilterVerdict::Accepted) continue;
      scanned.push_back({number, match.ply, std::visit([](const auto& g) { return g.result; }, game), match.is_player});
      keys.push_back(collection::sort_key(order, game, match.ply));
    }
    collection::Hits hits = database.search(filter).value();
    ASSERT_TRUE(hits.games == scanned) << "query " << query << ": " << hits.games.size() << " and " << scanned.size();
    with_hits[query % kConditionKinds] += !scanned.empty() && scanned.size() < games.size() ? 1 : 0;

    ASSERT_TRUE(database.sort(hits.games, order));
    std::vector<collection::Hit> sorted;
    for (const std::size_t i : collection::sorted_indexes(keys, order.reverse)) sorted.push_back(scanned[i]);
    ASSERT_TRUE(hits.games == sorted) << "query " << query;
  }
  EXPECT_THAT(with_hits, testing::Each(testing::Gt(0))) << "each kind of filter must tell some games from others";
}

/// Whether each move of `part` is in `whole` at its place, with each line of its comments.
template <class Move>
bool holds_tree(const MoveTree<Move>& whole, const MoveTree<Move>& part, bool mirror) {
  const auto has_lines = [](const std::string& text, const std::string& lines) {
    return std::ranges::all_of(split(lines, '\n'),
                               [&](std::string_view line) { return text.find(trim(line)) != text.npos; });
  };
  // Books repeat a move as its own variation, so a node may have several places.
  std::vector<std::vector<NodeId>> places(part.move_count() + 1);
  places[kRoot] = {kRoot};
  for (NodeId node = kRoot; node < NodeId(places.size()); ++node) {
    if (node != kRoot)
      for (const NodeId parent : places[part.parent(node)])
        for (NodeId child = whole.first_child(parent); child != kNoNode; child = whole.next_sibling(child))
          if (whole.move(child) == collection::mirrored_if(mirror, part.move(node))) places[node].push_back(child);
    const auto has_comments = [&](NodeId place) {
      return !part.is_annotated(node) || (has_lines(whole.annotation(place).comment, part.annotation(node).comment) &&
                                          has_lines(whole.annotation(place).preface, part.annotation(node).preface));
    };
    if (std::ranges::none_of(places[node], has_comments)) return false;
  }
  return true;
}

void expect_nothing_lost(const std::string& path, const Records& records,
                         std::span<const collection::GameNumber> numbers) {
  collection::GameDatabase database = collection::GameDatabase::open(path).value();
  for (std::size_t i = 0; i < records.size(); ++i) {
    const AnyRecord stored = database.game(numbers[i]).value().record;
    const auto is_held = [&]<Game G>(const Record<G>& record) {
      const auto& tree = std::get<Record<G>>(stored).tree;
      return holds_tree(tree, record.tree, false) || holds_tree(tree, record.tree, true);
    };
    ASSERT_TRUE(std::visit(is_held, records[i])) << "record " << i << ", game " << numbers[i];
  }
}

TEST_F(Collection, FindsWhatAScanFinds) {
  Random random(7);
  Records records;
  while (records.size() < 200) {
    records.push_back(records.size() % 5 == 0 ? seeded_game<Chess>(random) : seeded_game<Xiangqi>(random));
    if (const auto* game = std::get_if<0>(&records[random.below(records.size())]); game && random.below(8) == 0) {
      Record<Xiangqi> copy = collection::mirrored_record(*game);
      copy.tags.set("Red", "Xu Yinchuan");
      add_comment(copy.tree, kRoot, "好");
      records.push_back(std::move(copy));
    }
  }
  std::vector<collection::GameNumber> numbers = index(Records(records.begin(), records.begin() + 100));
  for (const auto number : index(Records(records.begin() + 100, records.end()))) numbers.push_back(number);
  EXPECT_LT(open().size().value(), records.size());
  expect_nothing_lost(path, records, numbers);
  EXPECT_EQ(index(records), numbers);
  expect_hits_of_a_scan(path);
}

using CollectionData = Collection;

TEST_F(CollectionData, HoldsAllRecordsAndFindsWhatAScanFinds) {
  Records records = records_of(run_program({"tar", "-xOf", data_path("games/ccpd.tar.xz")}).out);
  EXPECT_EQ(records.size(), 52'540U);
  std::set<std::string> files;
  for (const auto folder : {"records", "pasted", "games/dialects"})
    for (const auto& file : std::filesystem::recursive_directory_iterator(data_path(folder)))
      if (file.is_regular_file()) files.insert(file.path().string());
  for (const std::string& file : files)
    for (RecordEntry& entry : read(read_file(file, kMaxRecordFile).value(), file).entries)
      if (entry.record) records.push_back(std::move(*entry.record));
  const std::vector<collection::GameNumber> numbers = index(records);
  expect_nothing_lost(path, records, numbers);
  const std::string once = scratch.read("games.db");
  EXPECT_TRUE(index(records) == numbers);
  EXPECT_EQ(scratch.read("games.db").size(), once.size());
  expect_hits_of_a_scan(path);
}

}  // namespace
}  // namespace chuhe::test
