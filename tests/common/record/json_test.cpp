#include "common/record/formats/json.h"

#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "tests/common/record/reading.h"

namespace chuhe {
namespace {

constexpr std::string_view kRichGames =
    "[Event \"甲\"]\n[Note \"a \\\"b\\\"\"]\n[Note \"c\"]\n[Empty \"\"]\n[FEN \"9/9/c8/9/9/1R7/9/9/9/3K5 b - - 3 7\"]\n"
    "{序\n\n</script>} 7... a7a8 $1 $14 {x} ({first} 7... a7b7 8. b4b7) 8. b4a4 1/2-1/2\n\n"
    "[FEN \"4k3/P7/8/8/8/8/8/4K2R w K - 0 1\"]\n1. a8=N (1. O-O) Kd7 *\n";

std::string json_line(std::string_view members) {
  return fmt::format(R"({{"version":1,"game":"xiangqi",{}}})", members) + '\n';
}

TEST(JsonRecords, LoseNothing) {
  const test::Reading games = test::read(std::string(kRichGames));
  ASSERT_EQ(games.entries.size(), 2);
  std::string lines;
  for (const RecordEntry& entry : games.entries) lines += test::write(*entry.record, {OutputFormat::Json}).bytes;
  const test::Reading again = test::read(lines);
  ASSERT_EQ(again.entries.size(), 2) << again.faults();
  for (std::size_t i = 0; i < 2; ++i)
    EXPECT_EQ(test::write(*again.entries[i].record).bytes, test::write(*games.entries[i].record).bytes);
  EXPECT_EQ(again.record().tags, games.record().tags);
}

TEST(JsonRecords, AreReadInAnyLayout) {
  const std::string game =
      "{\n    \"board\": {\"a\": [1]},\n    \"game\": \"xiangqi\",\n    \"moves\": [\"h2e2\"],\n"
      "    \"version\": 1\n  }";
  for (const std::string& file :
       {fmt::format("\xEF\xBB\xBF{0}{0}", game), fmt::format("[\n  {0},\n  {0}\n]\n", game)}) {
    const test::Reading reading = test::read(file);
    EXPECT_EQ(reading.outlines(), "h2e2 | h2e2");
    EXPECT_EQ(reading.faults(), "");
  }
  EXPECT_THAT(test::read("[" + game).error, testing::HasSubstr("truncated"));
  EXPECT_EQ(test::read(R"({"name": "x"})").error, "not a game record: it is JSON");
  EXPECT_EQ(test::read(R"({"Quite so," he said} 1. h2e2 *)").record().tree.move_count(), 1);
}

TEST(JsonRecords, ABadGameCostsOneGame) {
  const std::string good = json_line(R"("moves":["h2e2"])");
  for (const auto& [line, fault] : std::vector<std::pair<std::string, std::string>>{
           {good.substr(0, 32) + '\n', "damaged"},
           {"{\"version\":2,\"game\":7}\n", "version 2"},
           {"7\n", "no game record"},
           {json_line(R"("nodes":[{"parent":0,"move":"h2e2"}])"), "'parent'"},
           {json_line(R"("nodes":[{"move":"h2e2","glyphs":[256]}])"), "'glyphs'"},
           {json_line(R"("tags":{"Red":1})"), "'Red'"},
           {json_line(R"("fen":"x")"), "FEN"},
           {json_line(R"("moves":["h2e2","h2e2"])"), "ply 2: 'h2e2' is illegal"}}) {
    const test::Reading reading = test::read(fmt::format("{0}{1}{0}", good, line));
    ASSERT_EQ(reading.entries.size(), 3) << line;
    EXPECT_THAT(reading.faults(), testing::AllOf(testing::StartsWith("f:2: error: game 2"), testing::HasSubstr(fault)));
    EXPECT_EQ(reading.record(2).tree.move_count(), 1);
    EXPECT_EQ(reading.entries[2].place.number, 3);
  }
}

TEST(JsonRecords, OneObjectIsReadWholeOrRefused) {
  const auto read = [](std::string_view members) {
    return read_json_record(boost::json::parse(json_line(members)).as_object());
  };
  EXPECT_EQ(test::outline(read(R"("moves":["h2e2"],"board":{})").value()), "h2e2");
  EXPECT_THAT(read(R"("moves":["h2e2","x"])").error().message, testing::HasSubstr("'x' is not a move"));
  EXPECT_THAT(test::write(read(R"("tags":{"a \"]":"1","fen":"2"})").value()).bytes,
              testing::HasSubstr("[a___ \"1\"]\n[fenText \"2\"]"));
}

}  // namespace
}  // namespace chuhe
