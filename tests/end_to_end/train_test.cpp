#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "tests/end_to_end/host.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

Lines train(Lines arguments, int expected_status = 0) {
  arguments.insert(arguments.begin(), CHUHE_BIN_DIR "/chuhe-train");
  Child program(arguments);
  Lines lines = program.finish();
  EXPECT_EQ(program.exit_status(), expected_status) << testing::PrintToString(lines);
  return lines;
}

TEST(TrainProgram, MakesANetworkThatTheEnginePlaysWith) {
  const Scratch scratch;
  const std::string data = scratch.path("data");
  const std::string network = scratch.path("new.net");
  EXPECT_TRUE(train({"selfplay", "-o", data, "--games", "150", "--nodes", "1", "--shard-games", "75"})
                  .back()
                  .starts_with("150 games"));
  EXPECT_EQ(train({"selfplay", "-o", data, "--games", "150", "--nodes", "1", "--shard-games", "75"}).back(),
            "150 games, 0 new positions");
  EXPECT_EQ(
      containing(train({"train", data, "--from", "embedded", "--epochs", "1", "-o", network}), "held-out loss").size(),
      2U);

  Host engine("uci");
  EXPECT_EQ(engine.replies_to("setoption name EvalFile value " + network), Lines{});
  EXPECT_TRUE(answers_legally(engine.ask("go depth 3"), ""));

  EXPECT_EQ(containing(train({"train", data, "--from", network, "-o", network}, 2), "would be overwritten").size(), 1U);
  const std::string foreign = scratch.write("data/foreign.shard", "some text");
  EXPECT_EQ(train({"train", data, "--epochs", "0"}, 1).front(), foreign + ": not a Chuhe shard");
}

TEST(TrainProgram, LoopPromotesOnlyWinnersAndGoesOnWhereItStopped) {
  const Scratch scratch;
  const std::string small = CHUHE_SOURCE_DIR "/tests/stored/0.1/xiangqi.net";
  const auto loop = [&](std::string_view folder, std::string_view more, int status = 0) {
    Lines words = {"loop", "-o", scratch.path(folder), "--from", small};
    const std::string options = fmt::format("--games 300 --nodes 1 --match-games 64 --match-nodes 1 -j 1 {}", more);
    for (const std::string_view word : split_words(options)) words.emplace_back(word);
    return train(words, status);
  };
  // At a rate of 0 the network stays as it is, so it cannot beat itself.
  const Lines first = loop("a", "--generations 1 --rate 0 --no-attacks");
  ASSERT_EQ(first.size(), 1U);
  EXPECT_TRUE(first[0].ends_with("; not promoted")) << first[0];
  EXPECT_TRUE(scratch.read("a/best.net") == scratch.read("a/0000.net"));
  EXPECT_EQ(loop("a", "--generations 1"), Lines{});

  const Lines second = loop("a", "--generations 2 --epochs 1 --batch 256 --no-attacks");
  ASSERT_EQ(second.size(), 1U);
  EXPECT_TRUE(second[0].starts_with("generation 2: ")) << second[0];
  EXPECT_TRUE(scratch.read("a/0002.net") != scratch.read("a/0000.net"));
  EXPECT_TRUE(scratch.read("a/best.net") ==
              scratch.read(second[0].ends_with("; promoted") ? "a/0002.net" : "a/0000.net"));
  EXPECT_EQ(train({"plot", scratch.path("a")}), (Lines{first[0], second[0]}));
  EXPECT_EQ(containing(train({"plot", scratch.path("a"), "-o", "-"}), "<circle").size(), 4U);

  EXPECT_FALSE(
      containing(train({"loop", "-o", scratch.path("a"), "--from", "embedded"}, 2), "another network").empty());
  EXPECT_FALSE(containing(train({"loop", "-o", scratch.path("a"), "--game", "chess"}, 2), "'xiangqi'").empty());
  for (const char* command : {"export", "tune"})
    for (const char* file : {"a/loop.db", "a/best.net", "a/data/0001/x.shard"})
      EXPECT_FALSE(containing(train({command, scratch.path("a"), "-o", scratch.path(file)}, 2), "writes no").empty());

  // A file in the place of its data stops the third generation just after it is begun.
  scratch.write("a/data/0003", "");
  loop("a", "--generations 3", 2);
  scratch.write("lines.tsv", "fen\tresult\tmoves\n3k5/9/9/9/9/9/9/9/4R4/4K4 w\t1-0\te1d1\n");
  const Lines with_masters = {"loop", "-o", scratch.path("a"), "--masters", scratch.path("lines.tsv")};
  EXPECT_FALSE(containing(train(with_masters, 2), "generation 3 began with other --masters").empty());

  scratch.write("b/best.net", "mine");
  EXPECT_FALSE(containing(loop("b", "", 2), "a folder of its own").empty());
}

TEST(TrainProgram, LoopEndsInItsTimeAndGoesOnInAStoredFolder) {
  const Scratch scratch;
  const auto stored = [](const std::string& name) {
    return read_file(CHUHE_SOURCE_DIR "/tests/stored/0.1/" + name, 1 << 20).value();
  };
  scratch.write("a/loop.db", stored("loop.db"));
  for (const char* name : {"a/0000.net", "a/0001.net", "a/0002.net"}) scratch.write(name, stored("xiangqi.net"));
  const Lines before = train({"plot", scratch.path("a")});
  // Neither these games nor this match could ever end.
  const Lines lines = train({"loop", "-o", scratch.path("a"), "--minutes", "0.01", "--games", "1000000000", "--nodes",
                             "1", "--match-games", "100000000", "--match-nodes", "1"});
  EXPECT_EQ(lines.back(), scratch.path("a") + "/best.net is " + before.back());
  EXPECT_EQ(train({"plot", scratch.path("a")}), before);
}

TEST(TrainProgram, DistilsANetworkIntoANarrowerOneAndStoresItsWdlModel) {
  const Scratch scratch;
  const std::string games = CHUHE_SOURCE_DIR "/tests/stored/0.1/xiangqi.shard";
  const std::string lessons = scratch.path("lessons");
  const std::string narrow = scratch.path("narrow.net");
  const std::string fitted = scratch.path("fitted.net");
  EXPECT_TRUE(train({"distil", games, "-o", lessons, "--lines", "3000"}).back().starts_with("3000 lines"));
  EXPECT_TRUE(train({"export", lessons}).back().ends_with(" | *"));
  EXPECT_FALSE(containing(train({"chances", lessons}, 2), "no undecided position").empty());
  const Lines epochs = containing(train({"train", lessons, "--from", "embedded", "--width", "64", "--batch", "128",
                                         "--rate", "0.003", "-o", narrow}),
                                  "held-out loss");
  const auto loss = [](const std::string& line) { return std::stod(line.substr(line.find("0."))); };
  EXPECT_LT(loss(epochs.back()), loss(epochs.front()) / 2);

  train({"chances", games, "--network", narrow, "-o", fitted});
  const auto last_info = [](const std::string& network) {
    Host engine("uci");
    engine.replies_to("setoption name EvalFile value " + network);
    engine.replies_to("setoption name UCI_ShowWDL value true");
    engine.replies_to("setoption name OwnBook value false");
    const std::string line = containing(engine.ask("go depth 2"), " wdl ").back();
    return line.substr(line.find(" wdl "), 14);
  };
  EXPECT_NE(last_info(narrow), last_info(fitted));
}

TEST(TrainProgram, SaysWhatTheGpuLacksBeforeAnyWork) {
  const Scratch scratch;
  const auto with = [&](const std::string& variable, Lines arguments) {
    arguments.insert(arguments.begin(), {"/usr/bin/env", variable, CHUHE_BIN_DIR "/chuhe-train"});
    Child program(arguments);
    const Lines lines = program.finish();
    EXPECT_EQ(program.exit_status(), 2);
    return lines.back();
  };
  EXPECT_NE(with("CHUHE_GPU_LIBRARY=" + scratch.path("none.so"), {"loop", "--gpu", "-o", scratch.path("a")})
                .find("build-gpu"),
            std::string::npos);
  EXPECT_NE(with("CHUHE_PYTHON=false", {"train", "--gpu", "data", "-o", scratch.path("a.net")}).find("PyTorch"),
            std::string::npos);
  EXPECT_TRUE(scratch.files().empty());
}

TEST(TrainProgram, StartsFromTheSameGamesInAnyRecordFormat) {
  const Scratch scratch;
  const auto self_play = [&](const std::string& name, const Lines& masters) {
    Lines words = {"selfplay", "-o", scratch.path(name), "--games", "4", "--nodes", "1"};
    for (const std::string& path : masters) words.insert(words.end(), {"--masters", path});
    train(words);
    return scratch.read(name + "/seed1-000000.shard");
  };
  const std::string table = scratch.write("games.tsv", "result\tmoves\n1-0\th2e2 h9g7 h0g2\n0-1\tc3c4 g6g5\n");
  const std::string first = scratch.write("records/a.pgn", "[Result \"1-0\"]\n1. 炮二平五 马８进７ 2. 马二进三 1-0\n");
  const std::string second = scratch.write("records/b.pgn", "[Result \"0-1\"]\n1. c3c4 g6g5 0-1\n");
  const std::string shard = self_play("table", {table});
  EXPECT_TRUE(self_play("folder", {scratch.path("records")}) == shard);
  EXPECT_TRUE(self_play("files", {first, second}) == shard);
  EXPECT_FALSE(self_play("one", {first}) == shard);
}

TEST(TrainProgram, ReportsAndSkipsTheGamesThatItCannotUse) {
  const Scratch scratch;
  std::string good = "fen,result,moves\n";
  for (int game = 0; game < 10; ++game) good += ",1-0,h2e2 h9g7\n";
  const std::string clean = scratch.write("clean.csv", good);
  const std::string faulty = scratch.write("faulty.csv", good + ",0-1,h2e2 h2e2\n9/9/9/9/9/9/9/9/4R4/4K4 w,1-0,e1d1\n" +
                                                             to_fen(Position<Chess>::start()) + ",1-0,e2e4\n");
  train({"tune", clean, "-o", scratch.path("clean.h")});
  const Lines messages = train({"tune", faulty, "-o", scratch.path("faulty.h")}, 1);
  for (const char* place : {":12: error", ":13: error", ":14: error"})
    EXPECT_EQ(containing(messages, faulty + place).size(), 1U) << testing::PrintToString(messages);
  EXPECT_EQ(scratch.read("faulty.h"), scratch.read("clean.h"));

  const Lines refusal = train({"selfplay", "-o", scratch.path("data"), "--masters", scratch.path("none.pgn")}, 2);
  EXPECT_EQ(containing(refusal, "no usable game").size(), 1U);
}

TEST(TrainProgram, ExportsPositionsFromRedsSide) {
  const std::string shard = CHUHE_SOURCE_DIR "/tests/stored/0.1/xiangqi.shard";
  const Lines all = train({"export", shard, "--all"});
  const Lines quiet = train({"export", shard});
  EXPECT_LT(quiet.size(), all.size());
  int decided = 0;
  for (const std::string& line : quiet) {
    const std::vector<std::string_view> fields = split(line, '|');
    ASSERT_EQ(fields.size(), 3U) << line;
    EXPECT_FALSE(parse_position<Xiangqi>(fields[0]).value().in_check()) << line;
    const std::int64_t score = parse_integer(trim(fields[1]), -30'000, 30'000).value();
    if (std::abs(score) < 900) continue;
    EXPECT_EQ(trim(fields[2]), score > 0 ? "1.0" : "0.0") << line;
    ++decided;
  }
  EXPECT_GT(decided, 1);
}

TEST(TrainProgram, LearnsChessFromItsOwnGames) {
  const Scratch scratch;
  const std::string data = scratch.path("data");
  const std::string network = scratch.path("chess.net");
  train({"selfplay", "--game", "chess", "--hand", "-o", data, "--games", "150", "--nodes", "1"});
  EXPECT_EQ(containing(train({"tune", "--game", "chess", data, "--epochs", "1"}), "kChessWeights").size(), 1U);
  EXPECT_TRUE(train({"chances", "--game", "chess", data}).back().starts_with("{{"));
  train({"train", "--game", "chess", data, "--width", "64", "--epochs", "1", "-o", network});
  EXPECT_FALSE(containing(train({"train", data, "-o", scratch.path("other.net")}, 2), "is for 'chess'").empty());

  Host engine("uci");
  EXPECT_EQ(engine.replies_to("setoption name UCI_Variant value chess"), Lines{});
  EXPECT_EQ(engine.replies_to("setoption name EvalFile value " + network), Lines{});
}

}  // namespace
}  // namespace chuhe::test
