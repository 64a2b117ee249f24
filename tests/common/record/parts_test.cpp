#include "common/record/pgn/parts.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "common/cli/ordered_work.h"
#include "common/core/random.h"
#include "common/record/writer.h"

namespace chuhe {
namespace {

/// Games of every dialect, and whatever could be mistaken for the start of one.
constexpr std::string_view kFragments[] = {
    "[Event \"杯赛\"]\n[Red \"胡荣华\"]\n\n1. 炮二平五 马８进７\n2. 马二进三 车９平８\n1-0\n\n",
    "[Event \"盃賽\"]\r\n[Red \"許銀川\"]\r\n\r\n1. 炮二平五 馬８進７ (1... 炮８平５) 2. 馬二進三 *\r\n",
    "[Event \"a\"]\n[White \"Réti\"]\n\n1. e4 e5 2. Nf3 {good} Nc6 3. Bb5 a6 1/2-1/2\n\n",
    "[Event \"illegal\"]\n1. h2e2 h9g7\n2. a0a5 a9a8 0-1\n",
    "[Event \"quotes\"]\n1. h2e2 {compare\n\n[Event \"inner\"]\n[Red \"x\"]\n\n1. b2e2 b9c7 1-0\n\nwith this} h9g7 *\n",
    "[Event \"open\"]\n1. h2e2 {never closed\n",
    "[Event \"open\"]\n1. h2e2 (1. b2e2 b9c7\n",
    "[Event \"only tags\"]\n[Site \"two\nlines\"]\n",
    "[FEN \"4k4/9/9/9/9/9/9/9/9/R2K5 b\"]\n1. e9e8 a0a1\n",
    "1. h2e2 h9g7 2. h0g2 i9h9\n",
    "h2e2 h9g7 h0g2 i9h9\nb2e2 b9c7 b0c2\nc3c4 g6g5 b0c2\n",
    "h2e2 h9g7\n",
    "h0g2 i9h9\n",
    "1. C2.5 H8+7 2. H2+3 R9.8\r",
    "第3局 张三 先胜 李四\n\n1. 炮二平五 马８进７\n这是一步好棋。\n2. 马二进三 车９平８\n红胜\n",
    "标题: 中炮局\n红方: 张三\n黑方: 李四\n1. 炮二平五 马８进７\n棋谱由 http://www.example.com/ 生成\n",
    "一些说明文字\n\n另一段\n",
    "4k4/9/9/9/9/9/9/9/9/R2K5 w\n",
    "FORMAT WXF\nRED a\nBLACK b\nSTART{\n1. C2.5 H8+7\n}END\n",
    "/* remark\n[Event \"hidden\"]\n*/\n",
    "; remark [Event \"x\"]\n",
    "{",
    "}\n",
    "[Red \"\uFFFD\"]\n",
    "----------\n",
    "\n\n",
    "1-0\n"};

/// As if files of several encodings were joined. A few bytes are damaged.
std::string random_text(Random& random, std::size_t size, std::span<const Encoding> encodings) {
  Encoding encoding = encodings[random.below(encodings.size())];
  std::string bytes(file_prefix(encoding));
  while (bytes.size() < size) {
    if (random.below(100) == 0) encoding = encodings[random.below(encodings.size())];
    const std::string_view fragment = kFragments[random.below(std::size(kFragments))];
    for (int copies = random.between(1, 3); copies > 0; --copies) bytes += encode(fragment, encoding).bytes;
    if (random.below(size / 300) == 0) bytes[random.below(bytes.size() / 2) + bytes.size() / 2] = '\xFF';
  }
  return bytes;
}

std::string all_of_entry(const RecordEntry& entry) {
  std::string text = fmt::format("game {} at {} in {}, {}\n", entry.index, entry.place.number,
                                 entry.encoding ? to_string(*entry.encoding) : "ASCII",
                                 entry.notation ? to_string(*entry.notation) : "no notation");
  for (const Fault& fault : entry.faults) text += describe("f", entry.index, fault) + '\n';
  return entry.record ? text + write_record(*entry.record, {.notation = Notation::Iccs}).value().bytes : text;
}

std::string outcome_of(const Result<RecordFormat>& format) {
  return format ? std::to_string(int(*format)) : format.error().message;
}

/// Returns the number of games.
std::size_t expect_same_in_parts(const std::string& bytes, std::size_t parts_per_block, unsigned threads,
                                 const ReadOptions& options = {}) {
  std::vector<std::string> expected;
  ByteSource whole(bytes);
  const Result<RecordFormat> format = read_records(whole, "", options, [&](RecordEntry&& entry) {
    expected.push_back(all_of_entry(entry));
    return true;
  });
  const std::size_t games = expected.size();
  expected.push_back(outcome_of(format));

  std::vector<std::string> found;
  ByteSource source(bytes);
  PgnParts parts(source, options, parts_per_block);
  cli::run_until_done(threads, [&](std::size_t part, const cli::StepSink& emit) {
    const auto entries = parts.read(part);
    if (!entries) return false;
    for (const RecordEntry& entry : *entries) emit({[&found, text = all_of_entry(entry)] { found.push_back(text); }});
    return true;
  });
  found.push_back(outcome_of(parts.format("")));

  const auto [got, wanted] = std::ranges::mismatch(found, expected);
  EXPECT_EQ(got == found.end() ? "" : *got, wanted == expected.end() ? "" : *wanted);
  return games;
}

std::vector<Encoding> encodings_for(std::uint64_t seed) {
  using enum Encoding;
  if (seed % 3 == 0) return {Utf8, Gbk, Big5};
  return {std::array{Utf8, Gbk, Big5, Utf16Le, Utf16Be}[seed % 5]};
}

TEST(PgnParts, TinyPartsGiveWhatOneParserGives) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::string bytes = random_text(random, 6000, encodings_for(seed));
    const ReadOptions options{.game_per_line = seed % 4 == 0};
    EXPECT_GT(expect_same_in_parts(bytes, random.between(2, 200), random.between(1, 4), options), 5U);
  }
}

TEST(PgnParts, EncodingsAndDamageCarryOverManyBlocks) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    EXPECT_GT(expect_same_in_parts(random_text(random, 600'000, encodings_for(seed)), seed % 2 == 0 ? 1 : 40, 3),
              1000U);
  }
}

TEST(PgnParts, GamesAndLinesMayBeLongerThanAGuessLooks) {
  const std::string game(kFragments[2]);
  std::string games;
  while (games.size() < 1'000'000) games += "[Event \"quoted\"]\n1. e4 e5 *\n" + std::string(500, ' ') + '\n';
  const std::string quoting = "[Event \"long\"]\n1. d4 {\n" + games + "} d5 *\n";
  EXPECT_EQ(expect_same_in_parts(game + quoting + game + game, 2, 3), 4U);
  EXPECT_GT(expect_same_in_parts(game + "[Event \"open\"]\n1. d4 {\n" + games + game, 2, 3), 1000U);
  EXPECT_EQ(expect_same_in_parts(game + std::string(400'000, 'x') + '\n' + game + game, 3, 2), 3U);
}

TEST(PgnParts, TextWithoutGamesIsRefused) { EXPECT_EQ(expect_same_in_parts("some words\nand more\n", 7, 2), 0U); }

}  // namespace
}  // namespace chuhe
