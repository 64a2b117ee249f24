// Bad input of every kind, whose messages must have no English left. Chinese shows that best.

#include <filesystem>
#include <set>

#include <gtest/gtest.h>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/language/language.h"
#include "common/notation/fen.h"
#include "common/notation/move_text.h"
#include "common/rules/judge.h"
#include "tests/common/record/reading.h"
#include "tests/common/record/samples.h"
#include "tests/support/data.h"
#include "tests/support/positions.h"

namespace chuhe {
namespace {

/// The first word in Latin letters that is neither quoted nor a name.
std::string english_word(std::string message) {
  for (const char quote : {'\'', '`'})
    if (const std::size_t first = message.find(quote); first != std::string::npos)
      message.erase(first, message.rfind(quote) + 1 - first);
  static const std::set<std::string_view> kNames = {"utf", "le", "be", "gbk", "gb", "big", "hkscs", "windows", "gzip"};
  for (char& c : message)
    if (to_lower(c) == to_upper(c)) c = ' ';
  for (const std::string_view word : split_words(message)) {
    const bool is_side = word == "Red" || word == "Black" || word == "White";
    const bool is_name = kNames.contains(word) || (word[0] != to_lower(word[0]) && !is_side);
    if (word.size() > 1 && !is_name) return std::string(word);
  }
  return "";
}

class Messages : public testing::Test {
 protected:
  void check(const std::string& message) {
    if (seen_.insert(message).second) {
      EXPECT_EQ(english_word(message), "") << message;
    }
  }

  template <class T>
  void check(const Result<T>& result) {
    if (!result) check(result.error().message);
  }

  void check_reading(const std::string& bytes) {
    const test::Reading reading = test::read(bytes);
    check(reading.error);
    for (const RecordEntry& entry : reading.entries)
      for (const Fault& fault : entry.faults) check(describe("f", 1, fault));
  }

  /// As it is, and cut short or damaged at `places` places.
  void check_file(const std::string& bytes, std::size_t places) {
    check_reading(bytes);
    for (std::size_t at = 0; at < bytes.size(); at += bytes.size() / places + 1) {
      check_reading(bytes.substr(0, at));
      std::string damaged = bytes;
      damaged[at] ^= 3;
      check_reading(damaged);
    }
  }

  template <Game G>
  void check_fens() {
    const std::string fen = to_fen(Position<G>::start());
    for (std::size_t at = 0; at <= fen.size(); ++at)
      for (const char* text : {"", "K", "k", "P", "b", "R", "1", "/", "?", " e6 "}) {
        const auto setup = parse_setup<G>(std::string(fen).replace(at, 1, text));
        check(setup.and_then([](const auto& read) { return Position<G>::from_setup(read); }));
      }
  }

  /// Tries each position's moves in another.
  template <Game G>
  void check_moves(std::initializer_list<Notation> notations) {
    const auto positions = test::sample_positions<G>(60);
    for (std::size_t i = 0; i < positions.size(); i += 3)
      for (const auto move : positions[i].legal_moves())
        for (const Notation notation : notations)
          check(read_move(positions[i * 7 % positions.size()], write_move(positions[i], move, notation)));
  }

  const std::set<std::string>& seen() const { return seen_; }

 private:
  std::set<std::string> seen_;
  LanguageScope scope_{Language::SimplifiedChinese, PointNames::Files};
};

using MessagesData = Messages;

TEST(EnglishWord, IsFoundOutsideQuotes) {
  EXPECT_EQ(english_word("'a move' 不合规则：horse"), "horse");
  EXPECT_EQ(english_word("现在轮到Red走"), "Red");
  EXPECT_EQ(english_word("FEN 'a move' h2e2 utf-8"), "");
}

TEST_F(Messages, OfPositions) {
  check_fens<Xiangqi>();
  check_fens<Chess>();
  EXPECT_TRUE(seen().contains("红帅不能放在红方九路第1线"));
  EXPECT_TRUE(seen().contains("白方的王不止一个"));
}

TEST_F(Messages, OfMoves) {
  check_moves<Xiangqi>({Notation::Iccs, Notation::Chinese, Notation::Wxf, Notation::San, Notation::Vietnamese});
  check_moves<Chess>({Notation::Iccs, Notation::San});
  EXPECT_GT(seen().size(), 1000U);
}

TEST_F(Messages, OfRecords) {
  for (const auto& files : {test::tree_files(), test::server_files()})
    for (const std::string& bytes : files) check_file(bytes, 200);
  check_file("[Event \"x\"]\n[Result \"1-0\"]\n1. 炮二平五 {a} 马８进７ (1... 炮８平５ 2. 马二进三) 2. 马二进三 $1 0-1",
             200);
  for (const char* bytes : {"PK\3\4", "%PDF", "1. h2e2 } ) 3... h9g7", "[Variant \"shogi\"]\n1. e4"})
    check_reading(bytes);
  EXPECT_GT(seen().size(), 100U);
}

TEST_F(Messages, OfWhatFormatsLose) {
  const test::Reading reading = test::read(
      "[Site \"一二三四五六七八九十\"]\n[X \"y\"]\n[Event \"한\"]\n[FEN \"3k5/9/9/9/9/9/9/9/9/4K4 w - - 3 9\"]\n"
      "9. e0e1 $1 {(} (9. e0f0) *");
  for (const WriteOptions& options : {WriteOptions{.format = OutputFormat::Xqf},
                                      WriteOptions{.format = OutputFormat::DhtmlXq}, WriteOptions{.legacy = true}})
    for (const FormatLoss& loss : test::write(reading.record(), options).losses) check(loss.message);
  EXPECT_GT(seen().size(), 7U);
}

TEST_F(Messages, OfMissingFiles) { EXPECT_EQ(read_file("无/无", 1).error().message, "无/无：文件或文件夹不存在"); }

TEST_F(Messages, OfTheJudge) {
  History<Xiangqi> history(test::position<Xiangqi>("3k5/R8/9/9/9/9/9/9/9/4K4 w"));
  for (int turn = 0; turn < 2; ++turn)
    for (const char* move : {"a8a9", "d9d8", "a9a8", "d8d9"}) history.push(*read_move(history.current(), move));
  Verdict<Xiangqi> verdict = judge(history, {});
  EXPECT_TRUE(describe(verdict).starts_with("红方犯规判负，长将：〔黑方1路第2线至黑方1路第1线〕")) << describe(verdict);
  for (const Reason reason : {Reason::None, Reason::Checkmate, Reason::Stalemate, Reason::Repetition, Reason::MoveLimit,
                              Reason::InsufficientMaterial, Reason::PerpetualCheck})
    for (const Outcome outcome : {Outcome::BlackWins, Outcome::Draw}) {
      verdict.reason = reason;
      verdict.outcome = outcome;
      check(describe(verdict));
    }
}

TEST_F(MessagesData, OfRealFiles) {
  for (const char* folder : {"records", "pasted", "games/dialects", "books"})
    for (const auto& file : std::filesystem::recursive_directory_iterator(test::data_path(folder)))
      if (file.is_regular_file()) check_file(read_file(file.path().string(), 1 << 26)->substr(0, 1 << 16), 8);
  EXPECT_GT(seen().size(), 200U);
}

}  // namespace
}  // namespace chuhe
