#include "common/store/database.h"

#include <filesystem>

#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace chuhe::store {
namespace {

using testing::HasSubstr;

constexpr std::string_view kSteps[] = {"CREATE TABLE notes(id INTEGER PRIMARY KEY, body)",
                                       "ALTER TABLE notes ADD COLUMN stars DEFAULT 3"};
constexpr Schema kOld{"notebook", 77, std::span(kSteps).first(1)};
constexpr Schema kNew{"notebook", 77, kSteps};

std::string refusal(const std::string& path, const Schema& schema, Access access) {
  const auto database = Database::open(path, schema, access);
  return database ? "" : database.error().message;
}

TEST(Database, ValuesComeBackAsTheyWere) {
  const test::Scratch scratch;
  Database database = Database::open(scratch.path("a.db"), kOld, Access::Create).value();
  const std::string hostile = "楚'); DROP TABLE notes; --";
  const std::string bytes("a\0b", 3);
  Statement query = database.prepare("SELECT ?, ?, ?, ?, ?, ?");
  ASSERT_TRUE(query.bind(hostile, Blob{bytes}, INT64_MIN, 0.5, std::optional<int>(), std::string_view()).step());
  EXPECT_EQ(query.text(0), hostile);
  EXPECT_EQ(query.blob(1), bytes);
  EXPECT_EQ(query.integer(2), INT64_MIN);
  EXPECT_EQ(query.real(3), 0.5);
  EXPECT_EQ(query.optional_integer(4), std::nullopt);
  EXPECT_FALSE(query.is_null(5));
}

TEST(Database, NothingIsCommittedAfterAFault) {
  const test::Scratch scratch;
  {
    Database database = Database::open(scratch.path("a.db"), kOld, Access::Create).value();
    database.begin();
    for (const int id : {1, 1, 2}) database.prepare("INSERT INTO notes VALUES(?, 'x')").run(id);
    EXPECT_THAT(database.commit().error().message, HasSubstr("a.db: UNIQUE"));
  }
  EXPECT_EQ(Database::open(scratch.path("a.db"), kOld, Access::Read)->query_integer("SELECT count(*) FROM notes"), 0);
}

TEST(Database, OlderVersionsOpenAndNewerOnesAreRefused) {
  const test::Scratch scratch;
  const std::string path = scratch.path("a.db");
  Database::open(path, kOld, Access::Create)->execute("INSERT INTO notes VALUES(1, 'x')");
  const std::string before = scratch.read("a.db");
  EXPECT_EQ(Database::open(path, kNew, Access::Read)->query_integer("SELECT stars FROM notes"), 3);
  EXPECT_EQ(scratch.read("a.db"), before);
  EXPECT_EQ(Database::open(path, kNew, Access::Write)->query_integer("SELECT stars FROM notes"), 3);
  EXPECT_THAT(refusal(path, kOld, Access::Read), HasSubstr("has version 2"));
}

TEST(Database, ForeignFilesAreRefusedAndLeftAlone) {
  const test::Scratch scratch;
  const std::string text = "These are somebody's notes, and no database.";
  Database::open_unchecked(scratch.path("other.db"), Access::Create)->execute("CREATE TABLE t(x)");
  EXPECT_THAT(refusal(scratch.write("a.txt", text), kOld, Access::Create), HasSubstr("a.txt: not a notebook"));
  EXPECT_THAT(refusal(scratch.path("other.db"), kOld, Access::Create), HasSubstr("not a notebook"));
  EXPECT_THAT(refusal(scratch.path("none.db"), kOld, Access::Write), HasSubstr("none.db: No such file"));
  EXPECT_EQ(scratch.read("a.txt"), text);
}

TEST(Database, WritingToADeletedFileIsAnError) {
  for (const std::string_view mode : {"DELETE", "WAL", "OFF"}) {
    const test::Scratch scratch;
    Database database = Database::open(scratch.path("a.db"), kOld, Access::Create).value();
    database.execute(fmt::format("PRAGMA journal_mode = {}", mode));
    database.begin();
    database.execute("INSERT INTO notes VALUES(1, 'x')");
    std::filesystem::remove(scratch.path("a.db"));
    const Result<> committed = database.commit();
    ASSERT_FALSE(committed) << mode;
    EXPECT_THAT(committed.error().message, HasSubstr("a.db: it was deleted, moved or replaced"));
  }
}

TEST(Database, SoIsAWriteOutsideATransaction) {
  const test::Scratch scratch;
  Database database = Database::open(scratch.path("a.db"), kOld, Access::Create).value();
  std::filesystem::remove(scratch.path("a.db"));
  database.execute("INSERT INTO notes VALUES(1, 'x')");
  ASSERT_FALSE(database.status());
  EXPECT_THAT(database.status().error().message, HasSubstr("a.db: it was deleted, moved or replaced"));
}

TEST(Database, AFileThatIsMovedAwayKeepsWhatWasCommitted) {
  const test::Scratch scratch;
  {
    Database database = Database::open(scratch.path("a.db"), kOld, Access::Create).value();
    database.execute("PRAGMA journal_mode = WAL");
    database.become_sole_writer();
    for (const int id : {1, 2}) {
      database.begin();
      database.prepare("INSERT INTO notes VALUES(?, 'x')").run(id);
      if (id == 2) std::filesystem::rename(scratch.path("a.db"), scratch.path("b.db"));
      EXPECT_EQ(database.commit().has_value(), id == 1);
    }
  }
  EXPECT_THAT(scratch.files(), testing::ElementsAre("b.db"));
  EXPECT_EQ(Database::open(scratch.path("b.db"), kOld, Access::Read)->query_integer("SELECT sum(id) FROM notes"), 1);
}

TEST(Database, WritersMayTakeTurnsUnlessOneIsTheSoleWriter) {
  const test::Scratch scratch;
  Database first = Database::open(scratch.path("a.db"), kOld, Access::Create).value();
  Database second = Database::open(scratch.path("a.db"), kOld, Access::Write).value();
  const auto write = [](Database& database) {
    database.begin();
    database.execute("INSERT INTO notes VALUES(NULL, 'x')");
    return database.commit().has_value();
  };
  EXPECT_TRUE(write(first) && write(second) && write(first));
  first.become_sole_writer();
  EXPECT_TRUE(write(first) && write(first) && write(second));
  EXPECT_FALSE(write(first));
}

}  // namespace
}  // namespace chuhe::store
