// Chuhe as a Qianhong engine, and the two adapters.

#include "common/protocol/qianhong/qianhong.h"

#include <filesystem>

#include "common/text/encoding.h"
#include "tests/league/fixture.h"
#include "tests/support/child.h"

namespace chuhe::league {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

const std::string kChuhe = CHUHE_BIN_DIR "/chuhe";
const std::string kUcci2qh = CHUHE_BIN_DIR "/ucci2qh";
const std::string kQh2ucci = CHUHE_BIN_DIR "/qh2ucci";

constexpr std::string_view kMateByHorse = "2eakae2/4h4/H8/9/9/9/9/4E4/4A4/3AK4 w - - - 1";
/// In no book, and far from its end.
constexpr std::string_view kOddOpening = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/C7C/4K4/RHEA1AEHR b";

/// Sends lines, and gives the next line that comes.
std::string ask(test::Child& child, std::string_view lines) {
  child.send(lines);
  return child.read_until("").back();
}

bool is_move(std::string_view line) {
  return protocol::qianhong::parse_reply(line).kind == protocol::qianhong::Reply::Kind::Choice;
}

/// On Windows, the protocols' lines end in CR LF.
test::ProgramRun run_adapter(const Words& command, std::string_view input = "") {
  test::ProgramRun run = test::run_program(command, input);
  if (kOnWindows) std::erase(run.out, '\r');
  return run;
}

class Adapters : public League {
 protected:
  /// Level 0 is quick, and level 9 lasts until it is stopped, as in Chuhe.
  std::string write_ucci2qh_file(const std::string& engine, std::string_view more = "") const {
    std::string text = fmt::format("Name=Adapted\nFile={}\n{}", engine, more);
    for (int level = 0; level < 10; ++level)
      text += fmt::format("Level=L{}\nThinkMode={}\n", level, level < 9 ? "depth 3" : "infinite");
    return folder.write("UCCI2QH.INI", text);
  }
};

/// The same dialogue with Chuhe itself, and with Chuhe behind ucci2qh.
class AnyQianhongEngine : public Adapters, public testing::WithParamInterface<bool> {
 protected:
  Words command(const std::string& mode) const {
    return GetParam() ? Words{kUcci2qh, "--ini", write_ucci2qh_file(kChuhe), mode} : Words{kChuhe, mode};
  }
};
INSTANTIATE_TEST_SUITE_P(OwnAndAdapted, AnyQianhongEngine, testing::Bool());

TEST_P(AnyQianhongEngine, DescribesItselfAndKeepsToItsLevels) {
  const test::Lines lines = test::Child(command("-info")).finish();
  EXPECT_EQ(lines.front(), "QHPLUGIN V1.3");
  EXPECT_EQ(lines.back(), "ENDINFO");
  const auto info = protocol::qianhong::parse_info(lines).value();
  EXPECT_EQ(info.levels.size(), 10U);
  EXPECT_TRUE(info.undoes && info.hints && info.takes_bans && info.ponders && info.takes_timeout);

  test::Child plugin(command("-plugin"));
  EXPECT_EQ(ask(plugin, "LEVEL 3\r"), "OK");
  for (const char* line : {"LEVEL 10", "LEVEL -1", "LEVEL x", "BGTHINK maybe", "DANCE", "LOAD x", "PLAY", "UNDO"})
    EXPECT_THAT(ask(plugin, line), StartsWith("ERROR ")) << line;
  EXPECT_EQ(ask(plugin, "ABORT\nTIMEOUT\n\nlevel"), "3");
  EXPECT_EQ(ask(plugin, "QUIT"), "BYE");
  EXPECT_THAT(plugin.finish(), ElementsAre());
  EXPECT_EQ(plugin.exit_status(), 0);
}

TEST_P(AnyQianhongEngine, KeepsTheGame) {
  test::Child plugin(command("-plugin"));
  EXPECT_THAT(ask(plugin, "PLAY A0-A5"), StartsWith("ERROR A0-A5 is illegal"));
  EXPECT_THAT(ask(plugin, "LOAD 2\nH2-E2\nH2-E2"), StartsWith("ERROR move 2: "));
  EXPECT_THAT(ask(plugin, "LOAD 3\nH2-E2\nLEVEL 0"), StartsWith("ERROR the list lacks 2"));
  EXPECT_THAT(plugin.read_until(""), ElementsAre("OK"));
  EXPECT_EQ(ask(plugin, "LOAD 2\nH2-E2\nH9-G7"), "OK");
  EXPECT_EQ(ask(plugin, "SCR"), "rnbakab.r");
  plugin.read_until("RNBAKABNR");

  EXPECT_THAT(ask(plugin, "FEN 9/9 w"), StartsWith("ERROR "));
  EXPECT_THAT(ask(plugin, "AI"), StartsWith("ERROR there is no position"));
  EXPECT_EQ(ask(plugin, fmt::format("FEN {}", kMateByHorse)), "OK");
  EXPECT_THAT(ask(plugin, "HINTS"), StartsWith("A7-C8"));
  plugin.read_until("ENDHINTS");
  EXPECT_EQ(ask(plugin, "AI"), "A7-C8");
  EXPECT_EQ(ask(plugin, "AI"), "ERROR there is no legal move");
  EXPECT_EQ(ask(plugin, "UNDO"), "OK");
  EXPECT_EQ(ask(plugin, "BAN 1\nA7-C8"), "OK");
  const std::string second_best = ask(plugin, "AI");
  EXPECT_TRUE(is_move(second_best) && second_best != "A7-C8") << second_best;
  EXPECT_EQ(ask(plugin, "UNDO"), "OK");
  plugin.send("AI");
  EXPECT_THAT(plugin.finish(), ElementsAre("A7-C8"));
}

TEST_P(AnyQianhongEngine, IsInterruptedAndPonders) {
  test::Child plugin(command("-plugin"));
  EXPECT_EQ(ask(plugin, fmt::format("FEN {}", kOddOpening)), "OK");
  EXPECT_EQ(ask(plugin, "LEVEL 9"), "OK");
  EXPECT_EQ(ask(plugin, "AI\nABORT"), "ABORTED");
  plugin.send("HINTS\nUNDO");
  EXPECT_THAT(plugin.read_until("ERROR"), ElementsAre("ABORTED", "ERROR there is no move to take back"));
  EXPECT_PRED1(is_move, ask(plugin, "AI\nTIMEOUT"));
  EXPECT_EQ(ask(plugin, "BGTHINK ON"), "OK");
  EXPECT_EQ(ask(plugin, "LEVEL 2"), "OK");
  for (int move = 0; move < 3; ++move) EXPECT_PRED1(is_move, ask(plugin, "AI"));
  EXPECT_EQ(ask(plugin, "LEVEL 9"), "OK");
  plugin.send("AI\nQUIT");
  EXPECT_THAT(plugin.finish(), ElementsAre("ABORTED", "BYE"));
}

TEST_F(Adapters, Ucci2qhPondersOnTheExpectedReply) {
  folder.write_script("e", fmt::format("tee log | {} proto=ucci guess=1 'line=h2e2 h9g7 h0g2 i9h9 i0h0 b9c7'",
                                       client::shell_quoted(kMock)));
  test::Child plugin({kUcci2qh, "-plugin", "--ini", write_ucci2qh_file("e", "Option=setoption usebook false\n")});
  for (const auto& [command, reply] : {std::pair("BGTHINK ON", "OK"),
                                       {"AI", "H2-E2"},
                                       {"PLAY H9-G7", "OK"},
                                       {"AI", "H0-G2"},
                                       {"PLAY B9-C7", "OK"},
                                       {"BGTHINK OFF", "OK"},
                                       {"AI", "I0-H0"}})
    EXPECT_EQ(ask(plugin, command), reply) << command;
  plugin.finish();
  const std::string log = folder.read("log");
  for (const char* part : {"setoption usebook false\n", " moves h2e2 h9g7\ngo ponder depth 3\nponderhit\n",
                           " i9h9\ngo ponder depth 3\nstop\n", " h0g2 b9c7\ngo depth 3\n"})
    EXPECT_THAT(log, HasSubstr(part));
}

TEST_F(Adapters, Ucci2qhTurnsOffABookThatIgnoresBans) {
  folder.write_script("e", R"(move=h2e2
while read -r line; do case $line in
  ucci) echo 'option usebook type check default true'; echo ucciok ;;
  isready) echo readyok ;;
  *'usebook false') move=b0c2 ;;
  *'usebook true') move=h2e2 ;;
  go*) echo "bestmove $move" ;;
esac; done)");
  test::Child plugin({kUcci2qh, "-plugin", "--ini", write_ucci2qh_file("e")});
  for (const auto& [command, reply] : {std::pair("BAN 1\nH2-E2", "OK"),
                                       {"AI", "B0-C2"},
                                       {"UNDO", "OK"},
                                       {"AI", "H2-E2"},
                                       {"UNDO", "OK"},
                                       {"BAN 2\nH2-E2\nB0-C2", "OK"}})
    EXPECT_EQ(ask(plugin, command), reply) << command;
  EXPECT_THAT(ask(plugin, "AI"), StartsWith("ERROR "));
}

TEST_F(Adapters, Ucci2qhOutlivesItsEngine) {
  for (const auto& [fault, message] :
       {std::pair("crash", kOnWindows ? "status 3" : "signal"), {"illegal", "'a0a5' is illegal"}}) {
    folder.write_script("e", fmt::format("exec {} proto=ucci at=2 fault={}", client::shell_quoted(kMock), fault));
    test::Child plugin({kUcci2qh, "-plugin", "--ini", write_ucci2qh_file("e")});
    EXPECT_PRED1(is_move, ask(plugin, "AI"));
    EXPECT_THAT(ask(plugin, "AI"), testing::AllOf(StartsWith("ERROR "), HasSubstr(message)));
    EXPECT_EQ(is_move(ask(plugin, "AI")), fault == std::string_view("crash"));
  }
}

TEST_F(Adapters, ReadTheirFilesBesideALinkHoweverTheyWereSaved) {
  folder.link_program("adapter", kUcci2qh);
  folder.write_script("my bin/engine.exe", "");
  const std::string text =
      "[UCCI2QH]\r\nname=象眼竞技\r\nFile=MY BIN\\ENGINE.EXE\r\nInfo=ENDINFO\r\nLevel=入门级别\r\nThinkMode=depth "
      "1\r\n";
  for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, encode(text, Encoding::Gbk).bytes}) {
    folder.write("ucci2qh.ini", bytes);
    const test::ProgramRun run = run_adapter({folder.path("adapter"), "-info"});
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, StartsWith("QHPLUGIN V1.3\n象眼竞技\nLEVELS 1\n0 - 入门级别\nUNDO 1\n"));
    EXPECT_THAT(run.out, HasSubstr("TIMEOUT 1\n> ENDINFO\n"));
    EXPECT_THAT(run.out, testing::EndsWith(std::string(kOnWindows ? "/MY BIN/ENGINE.EXE" : "/my bin/engine.exe") +
                                           "\nOption List:\nLevel List:\n入门级别=\"go [ponder] depth 1\"\nENDINFO\n"));
  }
}

TEST_F(Adapters, SayWhatIsMissing) {
  for (const auto& [text, message] : {std::pair("", "File= is missing"),
                                      {"File=gone.exe", "x.ini:1: File: "},
                                      {"File=sh\nLevel=A", "x.ini:2: Level: it has no ThinkMode"}}) {
    const Words command{kUcci2qh, "--ini", folder.write("x.ini", text)};
    EXPECT_THAT(run_adapter(command + Words{"-info"}).out, HasSubstr(message));
    const test::ProgramRun run = run_adapter(command + Words{"-plugin"}, "AI\nQUIT\n");
    EXPECT_THAT(run.out, testing::AllOf(StartsWith("ERROR "), HasSubstr(message), testing::EndsWith("\nBYE\n")));
    EXPECT_EQ(run.status, 2);
  }
  for (const std::string& file : {folder.path("none.ini"), folder.write("y.ini", "Command=gone -plugin"),
                                  folder.write("z.ini", "Command=false")}) {
    const test::ProgramRun run = run_adapter({kQh2ucci, "--ini", file}, "ucci\n");
    EXPECT_EQ(run.out, "uccierror\nbye\n");
    EXPECT_THAT(run.err, StartsWith("qh2ucci: "));
  }
}

TEST_F(Adapters, Qh2ucciSpeaksUcci) {
  test::Child engine(
      {kQh2ucci, "--ini", folder.write("q.ini", fmt::format("Command={} -plugin\nAuthor=某人\nLevel=0\n", kChuhe))});
  engine.send("ucci");
  EXPECT_THAT(engine.read_until("ucciok"),
              testing::IsSupersetOf({"id author 某人", "option usemillisec type check default true"}));
  EXPECT_EQ(ask(engine, fmt::format("position fen {}\ngo time 60000", kMateByHorse)), "bestmove a7c8");
  EXPECT_THAT(ask(engine, "banmoves a7c8\ngo time 60000"),
              testing::AllOf(StartsWith("bestmove "), Not(HasSubstr("a7c8"))));
  EXPECT_EQ(ask(engine, fmt::format("position fen {} moves a7c8\ngo time 60000", kMateByHorse)), "nobestmove");
  EXPECT_THAT(ask(engine, "position startpos moves a0a5\ngo time 60000"), StartsWith("info message move 1: "));
  EXPECT_THAT(engine.read_until(""), ElementsAre("nobestmove"));
  EXPECT_EQ(ask(engine, "position startpos\ngo ponder time 60000\nisready"), "readyok");
  EXPECT_THAT(ask(engine, "ponderhit"), StartsWith("bestmove "));

  engine.send(fmt::format("setoption level 9\nsetoption debug true\nposition fen {}\ngo time 400", kOddOpening));
  EXPECT_THAT(engine.read_until("bestmove "),
              testing::IsSupersetOf({fmt::format("info lineoutput [FEN {} - - - 1]", kOddOpening),
                                     std::string("info lineoutput [TIMEOUT]")}));
  EXPECT_THAT(ask(engine, "setoption debug false\ngo infinite\nstop"), StartsWith("bestmove "));
  EXPECT_EQ(ask(engine, "go infinite\nquit"), "bye");
}

TEST_F(Adapters, Qh2ucciOutlivesItsPlugin) {
  folder.write_script("p", R"([ "$1" = -info ] && exit
while read -r word rest; do case $word in
  AI) if [ ! -e died ]; then touch died; exit 3; fi; echo "$move" ;;
  PLAY) move=H9-G7; echo 'ERROR no' ;;
  FEN|BGTHINK) move=A0-A1; echo OK ;;
esac; done)");
  test::Child engine({kQh2ucci, "--ini", folder.write("q.ini", "Command=p\n")});
  engine.send("go time 60000");
  EXPECT_THAT(engine.read_until("nobestmove"),
              ElementsAre("info message the Qianhong engine exited with status 3", "nobestmove"));
  EXPECT_EQ(ask(engine, "go time 60000"), "bestmove a0a1");
  // Its answer to a position that it has refused does not count, legal or not.
  engine.send("position startpos moves h2e2\ngo time 60000");
  EXPECT_THAT(engine.read_until("nobestmove"),
              ElementsAre("info message the Qianhong engine says ERROR no",
                          "info message the Qianhong engine's move a0a1 is illegal", "nobestmove"));
}

TEST_F(Adapters, FinishGamesOneBehindTheOther) {
  write_ucci2qh_file(kChuhe);
  folder.link_program("ucci2qh", kUcci2qh);
  folder.link_program("qh2ucci", kQh2ucci);
  folder.write("QH2UCCI.INI", "Command=UCCI2QH -plugin\nLevel=1\n");
  const auto played = match(
      {"--engine", "cmd=./qh2ucci", "--engine", "cmd=" + kChuhe, "proto=qianhong", "option.Level=0", "ponder=true"},
      "--each tc=600");
  ASSERT_EQ(played.size(), 2U);
  EXPECT_THAT(last.out, HasSubstr("Adapted"));
  for (const PlayedGame& game : played)
    EXPECT_LT(game.ending.termination, Termination::Resignation) << game.ending.reason;
  EXPECT_THAT(league({"match", "--engine", "proto=qianhong", "--engine", "name=B", "--each", "depth=1"}).err,
              HasSubstr("limited only by time"));
}

}  // namespace
}  // namespace chuhe::league
