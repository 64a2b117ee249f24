// Input past each limit of docs/limits.md is refused, for that reason, within 1 GB of memory.

#include <gmock/gmock.h>

#include "tests/robustness/shell.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kSanitized = true;  // sanitizers reserve terabytes, and are slow on large input
#else
constexpr bool kSanitized = false;
#endif

enum class Load : std::uint8_t { Light, Heavy };

struct Excess {
  std::string name;
  std::string command;
  std::string refusal;
  int status = 2;
  Load load = Load::Light;
};

void PrintTo(const Excess& excess, std::ostream* stream) { *stream << excess.command; }

/// `lines N TEXT` and `row N TEXT` repeat text, with and without line ends. `pad MIB FILE` fills a file with a hole
/// to one byte more than that.
constexpr const char* kHelpers = R"(
  lines() { yes "$2" | head -n "$1"; }
  row() { lines "$1" "$2" | tr -d '\n'; }
  pad() { truncate -s $(($1 * 1048576 + 1)) "$2"; }
  horses='b0c2 b9c7 c2b0 c7b9 '
)";

const Excess kExcesses[] = {
    {"RecordFile", "printf 'XQ\\n' >a; pad 1024 a; xqftools check a", "longer than the limit of 1024 MiB"},
    {"CodecFile", "pad 1024 a; xqftools codec --hex a", "longer than the limit of 1024 MiB"},
    {"Pipe", "(printf 'XQ\\n'; cat /dev/zero) | xqftools check -", "pipe, is longer than the limit of 256 MiB", 2,
     Load::Heavy},
    {"UnpackedLibrary", R"(printf 'CCBridge\25\0\0\0\1\0\0\0\1\0\0\20' | xqftools check -)",
     "more than the limit of 256 MiB"},
    {"PgnMoves", R"((echo '[Event "a"]'; lines 1250001 "$horses") | xqftools check -)",
     "more than the limit of 5000000 moves", 1, Load::Heavy},
    {"StoredMoves", "(echo [DhtmlXQ_movelist]; lines 1250001 1927102227192210) | xqftools check -",
     "more than the limit of 5000000 moves", 1, Load::Heavy},
    {"PgnGame", "(echo 1. h2e2; lines 4500 \"; $(row 30000 x) \") | xqftools check -",
     "longer than the limit of 128 MiB", 1, Load::Heavy},
    {"PgnComment", "(echo 1. h2e2 {; lines 4000000 word) | xqftools check -", "longer than the limit of 16 MiB", 1,
     Load::Heavy},
    {"PgnTag", R"((printf '[Event "'; row 65536 x; printf '"]\n1. h2e2') | xqftools check -)",
     "longer than the limit of 64 KiB", 1},
    {"StoredTag", "echo [DhtmlXQ_movelist]7747[DhtmlXQ_red]$(row 32001 x)[/DhtmlXQ] | xqftools check -",
     "Red is cut to 32000 bytes", 0},
    {"PgnTags", R"(seq -f '[T%g "x"]' 10001 | xqftools check -)", "more than the limit of 10000 tags", 1},
    {"CbfTags", "(echo '<ChineseChessRecord><Head>'; lines 10001 '<a>x</a>') | xqftools check -",
     "more than the limit of 10000 tags"},
    {"CbfNesting", "(echo '<ChineseChessRecord>'; lines 100 '<a>') | xqftools check -", "deeper than the limit of 100"},
    {"PfcLine", R"((echo '<n m="3k5/9/9/9/9/9/9/9/9/4K4 w">'; lines 100000 '<n>') | xqftools check -)",
     "limit of 100000 plies"},
    {"TableRow", R"((printf 'red,moves\na,h2e2\n"'; lines 4000000 word) | xqftools check -)",
     "longer than the limit of 16 MiB", 1, Load::Heavy},
    {"DhtmlXqFields", "lines 1000001 [DhtmlXQ_a] | xqftools check -", "more than the limit of 1000000 fields", 2,
     Load::Heavy},
    {"Faults", "(echo 1. h2e2; lines 2000 '(1. a0a9)') | xqftools check -", "more than the limit of 1000 faults", 1},
    {"FenCounter", "chuhe perft 1 --fen '3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1000001'", "1000000"},
    {"Book", "pad 4096 a; bookmaker info a", "larger than the limit of 4 GB"},
    {"PipedBook", "bookmaker info - </dev/zero", "longer than the limit of 256 MiB", 2, Load::Heavy},
    {"EngineLine", "(echo uci; row 1048577 x; echo) | chuhe", "longer than", 0},
    {"EngineGame", "(echo uci; echo position startpos moves $(row 2501 \"$horses\")) | chuhe", "limit of 10000 plies",
     0},
    {"Network", "pad 64 a; chuhe bench --option EvalFile=a", "longer than the limit of 67108864 bytes", 2, Load::Heavy},
    {"LeagueText", "pad 512 a; league suite a --engine cmd=chuhe depth=1", "longer than the limit of", 2, Load::Heavy},
    {"Engines", "league round-robin $(lines 257 '--engine cmd=chuhe') --each depth=1 --db a", "from 2 to 256 engines"},
    {"Games", "league match --engine chuhe --engine chuhe --each depth=1 --db a --games 100000001",
     "between 1 and 100000000"},
    {"Boards", "league resume a --concurrency 1025", "between 1 and 1024"},
    {"Teams", "cp /bin/sh e; (echo InitialTime=1; seq -f Team=%g,x,0,0,e 33) >a.ini; league run a.ini",
     "more than 32 teams"},
    {"PlayFile", "pad 256 a; chuhe-play a", "longer than the limit of 268435456 bytes", 2, Load::Heavy},
    {"Diagrams", "lines 100001 3k5/9/9/9/9/9/9/9/9/4K4 | fen2bmp - -o a.pdf", "more than 100000 diagrams", 2,
     Load::Heavy},
    {"FenFile", "lines 3000 3k5/9/9/9/9/9/9/9/9/4K4 >a; pad 64 a; fen2bmp a -o a.pdf",
     "longer than the limit of 64 MiB"},
    {"Caption", "fen2bmp start -o a.png --caption $(row 1001 x)", "the most is 1000"},
    {"ImageWidth", "fen2bmp start -o a.png --size 8001", "8000"},
    {"GifWidth", "fen2bmp start -o a.gif --size 2001", "2000"},
    {"Theme", "row 65537 x >a; fen2bmp start -o a.png --theme a", "longer than the limit of 65536 bytes"},
    {"Tile", "pad 1 CBOARD.BMP; fen2bmp start --classic --tiles . -o a.png", "longer than the limit of 1048576 bytes"}};

class Limits : public testing::TestWithParam<Excess> {};

TEST_P(Limits, AreKept) {
  const Excess& excess = GetParam();
  if (kSanitized && excess.load == Load::Heavy) GTEST_SKIP();
  const Scratch folder;
  const Mishap cap{.memory = kSanitized ? std::nullopt : std::optional<std::size_t>(1'000'000'000)};
  const ShellRun run = run_shell(kHelpers + excess.command, folder.path(), cap);
  EXPECT_THAT(run.out + run.err, testing::HasSubstr(excess.refusal));
  EXPECT_EQ(run.status, excess.status);
}

INSTANTIATE_TEST_SUITE_P(All, Limits, testing::ValuesIn(kExcesses), [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace chuhe::test
