// The commands that take a book.

#include "tests/support/books.h"

#include <bit>
#include <set>

#include "bookmaker/cli/destination.h"
#include "bookmaker/formats/book_io.h"
#include "bookmaker/graph/walk.h"
#include "common/core/files.h"
#include "tests/bookmaker/fixture.h"
#include "tests/support/data.h"

namespace chuhe::test {
namespace {

using namespace bookmaker;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

book::Locks obk_keys(std::string_view moves) {
  const Position<Xiangqi> pos = game("", moves).current();
  return book::obk_zobrist().of(pos.board(), pos.side_to_move());
}

class Books : public Bookmaker {
 protected:
  Books() {
    scratch.write("a.pgn", pgn("h2e2 h9g7 g3g4 i9h9") + pgn("g3g4 h9g7 h2e2 i9h9 h0g2") + pgn("h2e2 h7e7", "0-1") +
                               pgn("h2e2 h9g7 h0g2", "1-0"));
    done("build a.pgn --loss 0 -o a.dat");
  }

  /// As another program would write it.
  void write_obk(const std::string& name, const std::string& rows) const {
    auto database = store::Database::open_unchecked(scratch.path(name), store::Access::Create).value();
    database.execute(
        "CREATE TABLE bhobk (id INTEGER PRIMARY KEY, vkey INTEGER, vmove, vscore, vwin, vdraw, vlost, vvalid, vmemo, "
        "vindex); INSERT INTO bhobk (vkey, vmove, vscore, vvalid, vmemo) VALUES " +
        rows);
    ASSERT_TRUE(database.status());
  }
};

TEST(Obk, KeysAreBingHes) {
  EXPECT_EQ(obk_keys(""), (book::Locks{0x628d04d7c9c144ae, 0x628d04d7c9c144ae}));
  EXPECT_EQ(obk_keys("h2e2"), (book::Locks{0xa1ead1f6470e07ee, 0x29d430b1d3af9b9e}));
  EXPECT_EQ(obk_keys("h2e2 h9g7"), (book::Locks{0x377a45b3f4daaee9, 0x1fe5eef29d5f4a83}));
  EXPECT_EQ(obk_keys("c0e2"), (book::Locks{0xf9314a88201144f6, 0xc86235b0db114772}));
  EXPECT_EQ(obk_keys("g0e2"), (book::Locks{0xc86235b0db114772, 0xf9314a88201144f6}));
}

TEST(Obk, EveryKindOfKeySurvivesSqlite) {
  const Scratch scratch;
  const std::uint64_t whole_real = std::bit_cast<std::uint64_t>(-0x1p60);
  const std::uint64_t keys[] = {0x628d04d7c9c144ae, 0xa1ead1f6470e07ee, 0xfffa44f65d527394, whole_real};
  std::vector<book::Row> rows;
  for (const std::uint64_t key : keys) rows.push_back({.key = key, .move = 0xA7AA});
  BookFile<Xiangqi> written(book::BookKind::Obk, rows);
  ASSERT_TRUE(BookDestination<Xiangqi>::open(scratch.path("a.obk")).value().save(written));
  std::set<std::uint64_t> read;
  for (const ObkContents contents = read_obk(scratch.path("a.obk")).value(); const book::Row& row : contents.rows)
    read.insert(row.key);
  EXPECT_EQ(read, (std::set{keys[0], keys[1], keys[2], obk_alias(whole_real).value()}));

  auto database = store::Database::open_unchecked(scratch.path("a.obk"), store::Access::Read).value();
  store::Statement query = database.prepare("SELECT vmove FROM bhobk WHERE vkey = ?");
  ASSERT_TRUE(query.bind(-2.684809862467861e-145).step());
  EXPECT_EQ(query.integer(0), 43687);
}

TEST_F(Books, ProbeAndTreeNameTheMoves) {
  EXPECT_EQ(done("probe a.dat --moves 1.+炮二平五"), "h7e7 3       75.0%  炮８平５\nh9g7 1       25.0%  马８进７\n");
  EXPECT_EQ(done("tree a.dat --levels 5"),
            "├─ h2e2 炮二平五 4 80%  B00 中炮局\n"
            "│  ├─ h7e7 炮８平５ 3 75%  D00 顺炮缓开车对其他\n"
            "│  └─ h9g7 马８进７ 1 25%  B05 中炮对进左马\n"
            "│     ├─ h0g2 马二进三 3 75%\n"
            "│     └─ g3g4 兵三进一 1 25%\n"
            "│        └─ i9h9 车９平８ 2 100%\n"
            "│           └─ h0g2 马二进三 1 100%\n"
            "└─ c3c4 兵七进一 1 20%  E00 仙人指路局\n"
            "   └─ b9c7 马２进３ 1 100%\n"
            "      └─ b2e2 炮八平五 1 100%  (see above)\n");
  EXPECT_EQ(done("tree a.dat --min-share 50 --notation wxf --fen "
                 "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/4C2C1/9/RNBAKABNR+b"),
            "B00 中炮局\n└─ b7e7 C2.5 3 75%  D00 顺炮缓开车对其他\n");
  EXPECT_THAT(refusal("probe a.dat --moves h2e2+h2e2"), HasSubstr("--moves: ply 2"));
}

TEST_F(Books, TreeShowsARepertoireAcrossItsGaps) {
  done("build a.pgn --loss 0 --side black -o b.dat");
  EXPECT_THAT(done("tree b.dat"), HasSubstr("--gaps 1 shows"));
  EXPECT_EQ(done("tree b.dat --gaps 1 --notation iccs --moves g3g4+h9g7"),
            "E00 仙人指路局\n└─ h2e2 (gap)\n   └─ i9h9 2 100%\n");
  EXPECT_THAT(done("tree b.dat --gaps 1"),
              AllOf(testing::StartsWith("├─ h2e2 炮二平五 (gap)"), HasSubstr("h7e7 炮８平５ 3 75%"),
                    HasSubstr("\n└─ c3c4"), Not(HasSubstr("\n├─ b2e2")), Not(HasSubstr("no move"))));
}

TEST_F(Books, ABookCutBetweenEntriesIsNamed) {
  const std::string xiangqi = read_file(CHUHE_SOURCE_DIR "/engine/nets/xiangqi.dat", book::kLargestFile).value();
  Random random(1);
  std::set<std::uint64_t> keys;
  while (keys.size() < 5000) keys.insert(random.next());
  std::string chess;
  for (const std::uint64_t key : keys) book::Format<Chess>::append(chess, {key, 0x031c, 1, 0});
  for (const std::string& whole : {xiangqi, chess}) {
    done("info --gaps 0 -", whole);
    for (const std::size_t size : {std::size_t(4096), whole.size() / 4096 * 4096 - 4096}) {
      scratch.write("cut", whole.substr(0, size));
      EXPECT_THAT(refusal("info cut"), AllOf(HasSubstr("truncated"), HasSubstr("% of it is missing"))) << size;
    }
  }
}

TEST_F(Books, NoOutputTakesThePlaceOfGamesOrOfAnotherKindOfFile) {
  done("build a.pgn --stats s.db -o b.obk");
  scratch.write("more.pgn", pgn("c3c4"));
  for (const char* name : {"notes.docx", "notes.txt", "notes.yfk", "a.dat.edits"}) scratch.write(name, "# mine\n");
  EXPECT_THAT(refusal("build a.pgn --stats new.xlsx"), HasSubstr("new.xlsx: that "));
  const std::string lines = "openings a.dat --min-plies 1 --no-engine -o ";
  const std::pair<std::string, std::string> kCases[] = {{"build a.pgn -o ", "more.pgn"},
                                                        {"convert a.dat -o ", "more.pgn"},
                                                        {"edit a.dat --remove h2e2 -o ", "more.pgn"},
                                                        {lines, "more.pgn"},
                                                        {"build a.pgn -o ", "notes.docx"},
                                                        {"convert a.dat -o ", "notes.txt"},
                                                        {"convert a.dat -o ", "a.dat.edits"},
                                                        {"convert a.dat -o ", "notes.yfk"},
                                                        {"verify a.dat --prune -o ", "notes.docx"},
                                                        {lines, "notes.docx"},
                                                        {lines, "b.obk"},
                                                        {lines, "s.db"}};
  for (const auto& [command, name] : kCases) {
    const std::string before = scratch.read(name);
    EXPECT_THAT(refusal(command + name), HasSubstr(name + ": that ")) << command;
    EXPECT_EQ(scratch.read(name), before) << command;
  }
}

TEST_F(Books, AnEmptyResultLeavesTheOldBook) {
  const std::string before = scratch.read("a.dat");
  EXPECT_THAT(refusal("build a.pgn --min-games 9 -o a.dat"),
              AllOf(HasSubstr("in fewer than 9 games"), HasSubstr("the old one stays"), Not(HasSubstr("wrote"))));
  EXPECT_THAT(refusal("convert a.dat --trim --fen 4k4/9/9/9/9/9/9/9/9/3K5+w -o a.dat"), HasSubstr("the old one stays"));
  EXPECT_EQ(scratch.read("a.dat"), before);
  EXPECT_THAT(done("build a.pgn --min-games 9 -o new.dat"), HasSubstr("the book is empty"));
}

TEST_F(Books, OptionsThatCannotHoldAreRefused) {
  EXPECT_THAT(refusal("build a.pgn --stats s.db --side red"), HasSubstr("--side applies only to a book"));
  EXPECT_THAT(refusal("openings a.dat --no-engine --max-plies 1 --moves h2e2+h9g7"), HasSubstr("--moves has 2 plies"));
}

TEST_F(Books, ChessBooksAreJudgedByTheOwnEngine) {
  scratch.write("c.pgn", pgn("1. e4 e5 2. Ba6"));  // gives a bishop away
  EXPECT_THAT(refusal("build c.pgn --stats c.db"), HasSubstr("--game chess"));
  done("build c.pgn --stats c.db --game chess");
  done("build --stats c.db -o c.bin");
  EXPECT_THAT(run("verify c.bin --nodes 2000").out, testing::StartsWith("f1a6 Ba6 scores -"));
  EXPECT_EQ(run("openings c.bin --nodes 2000 --min-plies 2 --max-plies 2").out, "e2e4 e7e5\n");
}

TEST_F(Books, BadBooksAreNamed) {
  const std::string good = scratch.read("a.dat");
  done("convert a.dat -o a.obk");
  done("build a.pgn --stats s.db");
  scratch.write("cut.dat", good.substr(0, good.size() - 3));
  scratch.write("twice.dat", good + good);
  scratch.write("cut.obk", scratch.read("a.obk").substr(0, 5000));
  scratch.write("empty.obk", "");
  const std::pair<std::string, std::string> kCases[] = {{"empty.obk", "truncated OBK"},
                                                        {"cut.dat", "truncated BOOK.DAT"},
                                                        {"twice.dat", "unsorted BOOK.DAT"},
                                                        {"a.pgn", "not a BOOK.DAT, OBK or Polyglot book"},
                                                        {"cut.obk", "truncated or damaged"},
                                                        {"s.db", "not an OBK book"},
                                                        {"none", "No such file"}};
  for (const auto& [name, cause] : kCases)
    EXPECT_THAT(refusal("info " + name), AllOf(HasSubstr(name + ": "), HasSubstr(cause)));
}

TEST_F(Books, EditsHoldForMirrorImagesAndAreAllOrNothing) {
  done("edit a.dat --moves b2e2 --set b9c7+=+9 --remove 炮２平５ --add a9a8=2");
  EXPECT_EQ(probe("a.dat", "h2e2"), "h9g7 9, i9i8 2");
  done("edit a.dat --add b0c2=7 --remove g3g4");
  EXPECT_EQ(probe("a.dat"), "b0c2 7, h0g2 7, h2e2 4, b2e2 4");
  done("edit a.dat --moves c0e2 --add g6g5=1");
  done("edit a.dat --moves g0e2 --add h7g7=2");
  EXPECT_EQ(probe("a.dat", "c0e2"), "b7c7 2, g6g5 1");

  const std::string before = scratch.read("a.dat");
  for (const std::string change : {"--set a0a1=1", "--add h2e2=1", "--set h2e2=65536", "--set h2e2", "--add a0a5=1"})
    EXPECT_THAT(refusal("edit a.dat --remove b0c2 " + change), HasSubstr("nothing is changed"));
  EXPECT_EQ(scratch.read("a.dat"), before);
}

TEST_F(Books, ACommandThatDiesWhileWritingLeavesTheOldBook) {
  const std::string before = scratch.read("a.dat");
  for (const std::string command :
       {"build a.pgn -o a.dat", "edit a.dat --remove h2e2", "merge a.dat a.dat -o a.dat", "build a.pgn -o a.obk"}) {
    // The first byte written to a file raises SIGXFSZ.
    const std::string script = "ulimit -c 0; ulimit -f 0; exec \"$0\" " + command;
    EXPECT_NE(run_program({"sh", "-c", script, CHUHE_BIN_DIR "/bookmaker"}, "", scratch.path()).status, 0) << command;
    EXPECT_EQ(scratch.read("a.dat"), before) << command;
  }
  EXPECT_THAT(scratch.files(), Not(testing::Contains("a.obk")));
}

TEST_F(Books, AnInterruptedWriteIsTakenBackInOurDatabaseAndNamedInAnObk) {
  done("build a.pgn --stats s.db -o a.obk --loss 0");
  for (const std::string name : {"s.db", "a.obk"}) {
    // The files as they stand in the middle of a transaction that has outgrown its cache.
    auto database = store::Database::open_unchecked(scratch.path(name), store::Access::Write).value();
    database.execute(
        fmt::format("PRAGMA cache_size = 1; BEGIN; DELETE FROM {}; CREATE TABLE t AS SELECT zeroblob(400000)",
                    name == "s.db" ? "moves" : "bhobk"));
    ASSERT_TRUE(database.status());
    for (const std::string& file : {name, name + "-journal"}) scratch.write("cut-" + file, scratch.read(file));
  }
  EXPECT_EQ(done("explore cut-s.db"), done("explore s.db"));
  done("build --stats cut-s.db --loss 0 -o b.dat");
  EXPECT_EQ(scratch.read("b.dat"), scratch.read("a.dat"));

  const std::string before = scratch.read("cut-a.obk");
  EXPECT_THAT(refusal("probe cut-a.obk"), HasSubstr("was stopped while it did"));
  EXPECT_THAT(refusal("explore cut-a.obk"), HasSubstr("not a book statistics database"));
  EXPECT_EQ(scratch.read("cut-a.obk"), before);
}

TEST_F(Books, TheBuiltInBookCanBeReachedWhole) {
  const auto file = std::get<BookFile<Xiangqi>>(load_book(CHUHE_SOURCE_DIR "/engine/nets/xiangqi.dat").value());
  EXPECT_GT(file.rows().size(), 5000U);
  EXPECT_EQ(BookWalk<Xiangqi>(file, Position<Xiangqi>::start(), kDefaultGaps).rows_reached(), file.rows().size());
}

TEST_F(Books, AnotherProgramsObkIsReadAndNeverWritten) {
  write_obk("user.obk",
            "(7101337512282506414, 43687, 12345, 1, '中炮'), (7101337512282506414, 0xC3B3, 5, 0, NULL), "
            "(0xa1ead1f6470e07ee, 0x3A59, 0, 1, NULL), (0x29d430b1d3af9b9e, 0x593A, 101, 1, NULL), (NULL, 43687, 1, 1, "
            "NULL)");
  const std::string before = scratch.read("user.obk");
  EXPECT_EQ(probe("user.obk"), "h2e2 12345, b2e2 12345");
  EXPECT_EQ(probe("user.obk", "h2e2"), "b9c7 101, h9g7 0");
  for (const std::string command :
       {"edit user.obk --set h2e2=1", "edit user.obk --set h2e2=1 -o ./user.obk", "verify user.obk --prune",
        "merge user.obk a.dat -o user.obk", "build a.pgn -o user.obk"})
    EXPECT_THAT(refusal(command), HasSubstr("never")) << command;

  done("edit user.obk --set h2e2=1 --set a0a1=8 --add c3c4=2 -o new.obk");
  EXPECT_EQ(probe("new.obk"), "i0i1 8, a0a1 8, c3c4 2, g3g4 2, h2e2 1, b2e2 1");
  EXPECT_THAT(done("probe new.obk"), HasSubstr("炮二平五  中炮\n"));
  EXPECT_EQ(probe("new.obk", "h2e2"), "b9c7 101, h9g7 0");
  EXPECT_THAT(done("convert user.obk -o user.dat"),
              AllOf(HasSubstr("left out 1 row"), HasSubstr("1 of 4 entries are disabled"),
                    HasSubstr("1 of 4 entries lose their notes"), HasSubstr("1 of 4 entries have a score below 1")));
  EXPECT_EQ(probe("user.dat", "b2e2"), "h9g7 101, b9c7 1");
  EXPECT_EQ(scratch.read("user.obk"), before);
}

TEST_F(Books, YfkAndPengfeiBooksAreRead) {
  // h2e2 at the start, then h9g7. YFK has the origin in the low byte, and both have keys that are negative integers.
  const std::pair<std::string, std::string> kBooks[] = {
      {"a.yfk",
       "CREATE TABLE ltext (lma); CREATE TABLE bhobk (id, vindex, vkey, vdraw, vlost, vmove, vscore, vvalid, vwin); "
       "INSERT INTO bhobk (vkey, vmove, vscore, vvalid) VALUES (0x628d04d7c9c144ae, 0xA7AA, 9, 1), "
       "(0xa1ead1f6470e07ee, 0x593A, 4, 1)"},
      {"bare.obk",
       "CREATE TABLE bhobk (vkey, vmove, vscore); "
       "INSERT INTO bhobk VALUES (0x628d04d7c9c144ae, 0xAAA7, 9), (0xa1ead1f6470e07ee, 0x3A59, 4)"},
      {"a.pfBook",
       "CREATE TABLE pfBook (vkey, vmove, vscore, vvalid, vmemo); "
       "INSERT INTO pfBook VALUES (0x628d04d7c9c144ae, 0xAAA7, 9, 1, ''), (0xa1ead1f6470e07ee, 0x3A59, 4, 1, '')"}};
  for (const auto& [name, sql] : kBooks) {
    store::Database::open_unchecked(scratch.path(name), store::Access::Create).value().execute(sql);
    EXPECT_EQ(probe(name) + "; " + probe(name, "b2e2"), "h2e2 9, b2e2 9; b9c7 4") << name;
    done("convert " + name + " -o new.obk");
    auto database = store::Database::open_unchecked(scratch.path("new.obk"), store::Access::Read).value();
    EXPECT_EQ(database.query_integer("SELECT vmove FROM bhobk WHERE vkey = -2.684809862467861e-145"), 0x3A59) << name;
  }
  store::Database::open_unchecked(scratch.path("b.yfk"), store::Access::Create)
      .value()
      .execute("CREATE TABLE bhobk (vkey)");
  EXPECT_THAT(refusal("info b.yfk"), HasSubstr("has no column vmove"));
}

TEST_F(Books, ATextBookIsReadConvertedWholeAndNeverOverwritten) {
  // The first move is 炮二平五 in GBK.
  const std::string text =
      "\xC5\xDA\xB6\xFE\xC6\xBD\xCE\xE5 30 rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w\r\n"
      "a0a9 5 4k4/9/9/9/9/9/9/9/9/R2K5 w - - 0 1\r\n";
  scratch.write("TEXT.DAT", text);
  EXPECT_EQ(probe("TEXT.DAT"), "h2e2 30");
  EXPECT_THAT(done("info -", text), HasSubstr("text, for xiangqi"));
  for (const std::string output : {"t.dat", "t.obk"}) {
    EXPECT_THAT(done("convert TEXT.DAT -o " + output), Not(HasSubstr("warning")));
    EXPECT_THAT(done("probe --fen 4k4/9/9/9/9/9/9/9/9/5K2R+w " + output), testing::StartsWith("i0i9 5 "));
  }
  done("merge a.dat TEXT.DAT -o m.dat");
  EXPECT_THAT(probe("m.dat"), testing::StartsWith("h2e2 34, "));
  for (const char* command :
       {"edit TEXT.DAT --set h2e2=1", "verify TEXT.DAT --prune", "merge a.dat TEXT.DAT -o TEXT.DAT"})
    EXPECT_THAT(refusal(command), HasSubstr("a text book is never changed in place")) << command;
  EXPECT_EQ(scratch.read("TEXT.DAT"), text);
}

TEST_F(Books, ConversionCrossesGapsAndSaysWhatIsLost) {
  scratch.write("b.dat", book_bytes({{"", "h2e2"}, {"h2e2 a9a8", "h0g2", 2}, {"a0a1 a9a8", "a1a2", 3}}));
  EXPECT_THAT(done("info b.dat"), AllOf(HasSubstr("by book moves   1 "), HasSubstr("across gaps     1 "),
                                        HasSubstr("not reached             1 ")));
  EXPECT_THAT(done("convert b.dat --gaps 0 -o b.obk"), HasSubstr("2 of 3 entries are unreachable, and so lost"));
  EXPECT_THAT(done("convert b.dat -o b.obk"), HasSubstr("1 of 3 entries are unreachable"));
  EXPECT_EQ(probe("b.obk", "b2e2+i9i8"), "b0c2 2");
  EXPECT_THAT(done("convert b.dat --gaps 2 -o b.obk"), Not(HasSubstr("unreachable")));
  EXPECT_EQ(probe("b.obk", "a0a1+a9a8"), "a1a2 3");
  done("convert b.dat --trim -o c.dat");
  EXPECT_EQ(scratch.read("c.dat"), book_bytes({{"", "h2e2"}, {"h2e2 a9a8", "h0g2", 2}}));
  EXPECT_THAT(refusal("convert b.dat -o b.bin"), HasSubstr("Polyglot cannot hold"));
}

TEST_F(Books, ABuiltObkHasTheMovesOfTheBuiltDat) {
  done("build a.pgn --loss 0 -o a.obk");
  done("convert a.obk -o back.dat");
  EXPECT_EQ(scratch.read("back.dat").size(), scratch.read("a.dat").size());
  EXPECT_EQ(done("tree back.dat --depth 9"), done("tree a.dat --depth 9"));
}

TEST_F(Books, MergeFollowsItsRuleInEveryFormat) {
  done("build - -o b.dat --win 1000", pgn("b2e2 b9c7", "0-1") + pgn("b2e2 a9a8") + pgn("c0e2 g6g5"));
  done("convert b.dat -o b.obk");
  for (const std::string books : {"a.dat b.dat -o m.dat", "a.dat b.obk -o m.dat", "a.dat b.obk -o m.obk"}) {
    const std::string merged = books.substr(books.size() - 5);
    done("merge " + books);
    EXPECT_EQ(probe(merged, "h2e2"), "h9g7 1001, h7e7 3, i9i8 1") << books;
    done("merge --rule max " + books);
    EXPECT_EQ(probe(merged, "h2e2"), "h9g7 1000, h7e7 3, i9i8 1") << books;
    done("merge --rule first " + books);
    EXPECT_EQ(probe(merged, "h2e2") + "; " + probe(merged, "c0e2"), "h7e7 3, h9g7 1; g6g5 1") << books;
  }
  scratch.write("c.bin", book_bytes<Chess>({{"", "e2e4", 60'000}, {"", "d2d4", 30'000}}));
  done("merge c.bin c.bin -o m.bin");
  EXPECT_EQ(probe("m.bin"), "e2e4 65535, d2d4 32768");
  EXPECT_THAT(refusal("merge a.dat c.bin -o m.dat"), HasSubstr("c.bin: this book is not for xiangqi"));
}

TEST_F(Books, ObkBooksMergeWithoutLosingWhatIsUnreachable) {
  const std::string place = " --fen 4k4/9/9/9/9/9/9/9/9/R2K5+w";
  done("convert a.dat -o a.obk");
  done("edit a.obk --add a0a9=5 -o b.obk" + place);
  EXPECT_THAT(done("merge a.obk b.obk b.obk -o m.obk"), Not(HasSubstr("warning")));
  EXPECT_THAT(done("probe m.obk" + place), testing::StartsWith("a0a9 10 "));
  EXPECT_EQ(probe("m.obk", "h2e2"), "h7e7 9, h9g7 3");
}

TEST_F(Books, VerifyListsAndPrunesAMoveThatLoses) {
  const std::string sound = scratch.read("a.dat");
  done("edit a.dat --moves h2e2+h9g7 --add e2e6=5");  // gives a cannon for a soldier
  const std::string limits = " --margin 200 --nodes 2000 -j2";
  const std::string listed = run("verify a.dat" + limits).out;
  EXPECT_THAT(listed, AllOf(testing::StartsWith("e2e6 炮五进四 scores -"), testing::EndsWith("after \"h2e2 h9g7\"\n")));
  EXPECT_EQ(std::ranges::count(listed, '\n'), 1);
  EXPECT_EQ(run("verify a.dat --max-plies 2" + limits).out, "");
  EXPECT_THAT(refusal("verify a.dat --prune --engine ./none"), HasSubstr("./none"));
  EXPECT_NE(scratch.read("a.dat"), sound);
  done("verify a.dat --prune" + limits);
  EXPECT_EQ(scratch.read("a.dat"), sound);
}

TEST_F(Books, OpeningsAreDistinctAndBalanced) {
  done("build - -o b.dat", pgn("h2e2 h9g7 g3g4 i9h9") + pgn("g3g4 h9g7 h2e2 i9h9") + pgn("b2e2 b9c7 c3c4 a9b9") +
                               pgn("c3c4 g6g5 b0c2") + pgn("g0e2 g9e7") + pgn("h2e2 h7e7 e2e6 f9e8") +
                               pgn("h2e2 h9g7 h0g2 h7h2"));
  const auto lines = [&](const std::string& options) {
    const ProgramRun ran = run("openings b.dat --min-plies 3 --max-plies 4 " + options);
    const auto parts = split(trim(ran.out), '\n');
    return std::set<std::string>(parts.begin(), parts.end());
  };
  EXPECT_EQ(lines("--no-engine"),
            (std::set<std::string>{"h2e2 h9g7 g3g4 i9h9", "c3c4 g6g5 b0c2", "h2e2 h9g7 h0g2 h7h2"}));
  EXPECT_EQ(lines("--nodes 2000 --balance 200"), (std::set<std::string>{"h2e2 h9g7 g3g4 i9h9", "c3c4 g6g5 b0c2"}));
  EXPECT_EQ(lines("--no-engine --count 1"), std::set<std::string>{"h2e2 h9g7 g3g4 i9h9"});
  EXPECT_THAT(refusal("openings b.dat"), HasSubstr("0 lines of 8 to 12 plies"));
  EXPECT_THAT(refusal("openings b.dat -o b.dat"), HasSubstr("it is an input too"));
}

TEST_F(Books, OpeningsCanBeUnbalancedForEitherSide) {
  // Level; Red gives a cannon for a soldier; Black does.
  const std::string lines[] = {"h2e2 h9g7 h0g2 i9h9", "h2e2 h9g7 e2e6 g7e6", "b0c2 b7e7 a0b0 e7e3"};
  done("build - -o b.dat", pgn(lines[0]) + pgn(lines[1]) + pgn(lines[2]));
  const std::string command = "openings b.dat --min-plies 4 --nodes 2000 ";
  const std::string chosen = run(command + "--min-score 150 --max-score 2000").out;
  EXPECT_THAT(split(trim(chosen), '\n'), testing::UnorderedElementsAre(lines[1], lines[2]));
  EXPECT_EQ(run(command + "--max-score 149").out, lines[0] + '\n');
  EXPECT_THAT(refusal(command + "--min-score 3000"), HasSubstr("none with a score of 3000 to 3100"));
  EXPECT_THAT(refusal(command + "--min-score 9 --max-score 8"), HasSubstr("--min-score is above --max-score"));
}

using BooksData = Bookmaker;

TEST_F(BooksData, ARealObkGivesItsRows) {
  const std::string obk = data_path("books/paomao.obk");
  EXPECT_EQ(probe(obk, "h2e2"), "h9g7 12345, b9c7 101");
  EXPECT_EQ(probe(obk, "h2e2+h9g7"), "h0g2 12345, g3g4 12345, c3c4 12");
  EXPECT_EQ(probe(obk, "c0e2"), "b7e7 123");
  EXPECT_EQ(probe(obk, "g0e2"), "h7e7 123");
  // A symmetric position is its own mirror image, so each stored move has a mirror move.
  EXPECT_EQ(probe(obk),
            "h2e2 12345, b0c2 12345, c3c4 12345, g0e2 12345, b2e2 12345, h0g2 12345, g3g4 12345, c0e2 12345, "
            "b0a2 123, h0i2 123, h2i2 101, h2f2 101, b2a2 101, b2d2 101");
  EXPECT_THAT(done("info --gaps 0 " + obk), HasSubstr("by book moves   2792 "));
}

TEST_F(BooksData, TheToolsAndTheEngineProbeAlike) {
  const std::string path = data_path("books/BOOK.DAT");
  const auto file = std::get<BookFile<Xiangqi>>(load_book(path).value());
  const auto engines = book::Book<Xiangqi>::load(path).value();
  const BookWalk<Xiangqi> walk(file, Position<Xiangqi>::start(), 0);
  EXPECT_EQ(walk.rows_reached(), 3932U);
  for (std::size_t number = 0; number < walk.size(); ++number)
    ASSERT_EQ(file.probe(walk.position(number)), engines.probe(walk.position(number)));
}

}  // namespace
}  // namespace chuhe::test
