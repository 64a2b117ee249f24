// The reference files, each against the table that comes with it.

#include "tests/support/data.h"

#include <cstdio>
#include <map>

#include <gtest/gtest.h>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "common/notation/fen.h"
#include "common/record/ecco/ecco.h"
#include "common/record/formats/cbl.h"
#include "common/record/losses.h"
#include "tests/common/record/reading.h"
#include "tests/support/positions.h"
#include "tests/support/run_program.h"

namespace chuhe {
namespace {

using Row = std::vector<std::string>;

/// Without the header.
std::vector<Row> rows_of(std::string_view table) {
  std::vector<Row> rows;
  for (const std::string_view line : split(table.substr(table.find('\n') + 1), '\n'))
    if (const auto cells = split(line, '\t'); !line.empty()) rows.emplace_back(cells.begin(), cells.end());
  return rows;
}

std::string data_file(const std::string& name) { return read_file(test::data_path(name), kMaxRecordFile).value(); }

/// The files of an archive by path. It stays in memory, since making and removing 50,000 files takes minutes.
std::map<std::string, std::string> unpack(const std::string& archive) {
  const std::string listing = test::run_program({"tar", "--quoting-style=literal", "-tvf", archive}).out;
  const std::string contents = test::run_program({"tar", "-xOf", archive}).out;
  std::map<std::string, std::string> files;
  std::size_t offset = 0;
  for (const std::string_view line : split(listing, '\n')) {
    if (!line.starts_with('-')) continue;
    const std::vector<std::string_view> words = split_words(line);  // mode, owner, size, date, time, path
    const std::size_t size = std::stoul(std::string(words[2]));
    files.emplace(line.substr(words[5].data() - line.data()), contents.substr(offset, size));
    offset += size;
  }
  return files;
}

std::string board_and_side(const Setup<Xiangqi>& setup) {
  const std::string fen = to_fen(setup);
  return fen.substr(0, fen.find(' ') + 2);
}

/// JSON gives back all of a record. So does a library, except that glyphs and prefaces join the comments.
void expect_back_from_json_and_library(Record<Xiangqi> record) {
  const auto same_game = [&](const std::string& bytes) {
    const test::Reading reading = test::read(bytes);
    return reading.entries.size() == 1 && !reading.entries[0].has_errors() &&
           reading.record().result == record.result &&
           board_and_side(reading.record().start) == board_and_side(record.start) &&
           test::outline(reading.record()) == test::outline(record);
  };
  EXPECT_TRUE(same_game(test::write(record, {.format = OutputFormat::Json}).bytes));
  CblWriter library;
  ASSERT_TRUE(library.add(record.tags, test::write(record, {.format = OutputFormat::Cbl}).bytes));
  for (NodeId node = kRoot; node != kNoNode; node = record.tree.next(node))
    if (record.tree.is_annotated(node)) record.tree.annotate(node) = {to_one_comment(record.tree.annotation(node))};
  EXPECT_TRUE(same_game(library.bytes()));
}

void expect_round_trips(const Record<Xiangqi>& record) {
  const auto through = [](const Record<Xiangqi>& game, const WriteOptions& options) {
    const test::Reading reading = test::read(test::write(game, options).bytes);
    EXPECT_EQ(reading.entries.size(), 1U);
    EXPECT_FALSE(reading.entries.at(0).has_errors()) << reading.faults();
    EXPECT_EQ(board_and_side(reading.record().start), board_and_side(game.start));
    EXPECT_EQ(reading.record().result, game.result);
    return reading.record();
  };
  expect_back_from_json_and_library(record);
  const std::string outline = test::outline(record);
  const Record<Xiangqi> pgn = through(record, {});
  EXPECT_TRUE(test::outline(pgn) == outline && pgn.tags == record.tags);
  // XQF and DhtmlXQ make glyphs part of the comment, and GBK has no character for bytes that were damaged.
  bool plain = outline.find("\uFFFD") == std::string::npos;
  for (NodeId node = kRoot; node != kNoNode; node = record.tree.next(node))
    plain &= record.tree.annotation(node).glyphs.empty();
  for (const OutputFormat format : {OutputFormat::Xqf, OutputFormat::DhtmlXq}) {
    const Record<Xiangqi> again = through(through(pgn, {.format = format}), {});
    EXPECT_TRUE(plain ? test::outline(again) == outline : test::main_line(again) == test::main_line(record))
        << to_string(format);
  }
  for (const Notation notation : {Notation::Wxf, Notation::San, Notation::Vietnamese})
    EXPECT_TRUE(test::outline(through(record, {.notation = notation})) == outline) << to_string(notation);
  EXPECT_EQ(through(record, {.legacy = true}).tree.move_count(), record.tree.move_count());
}

TEST(RecordData, Dialects) {
  const std::vector<Row> rows = rows_of(data_file("games/dialects/expected.tsv"));
  ASSERT_FALSE(rows.empty());
  for (const Row& row : rows) {
    SCOPED_TRACE(row[0]);
    const test::Reading reading = test::read(data_file("games/dialects/" + row[0]));
    EXPECT_EQ(std::to_string(reading.entries.size()), row[1]);
    EXPECT_EQ(test::main_line(reading.record()), row[3]);
    for (const RecordEntry& entry : reading.entries) {
      EXPECT_EQ(entry.has_errors(), row[4].find("ERROR") != std::string::npos) << reading.faults();
      expect_round_trips(reading.record(entry.index - 1));
    }
  }
}

TEST(RecordData, PastedText) {
  const std::vector<Row> rows = rows_of(data_file("pasted/expected.tsv"));
  ASSERT_FALSE(rows.empty());
  for (const Row& row : rows) {
    SCOPED_TRACE(row[0]);
    const test::Reading reading = test::read(data_file("pasted/" + row[0]));
    EXPECT_EQ(reading.faults(), "");
    std::string lines;
    std::string results;
    std::string json;
    for (const RecordEntry& entry : reading.entries) {
      const Record<Xiangqi>& record = reading.record(entry.index - 1);
      lines += (entry.index > 1 ? "|" : "") + test::main_line(record);
      results.append(entry.index > 1 ? "|" : "").append(to_string(record.result));
      json += test::write(record, {.format = OutputFormat::Json}).bytes;
      EXPECT_EQ(record.has_usual_start() ? "-" : board_and_side(record.start), row[1]);
      expect_round_trips(record);
    }
    EXPECT_EQ(lines, row[2]);
    EXPECT_EQ(results, row[3]);
    for (const std::string_view text : split(row[4], '|'))
      EXPECT_TRUE(text == "-" || json.find(text) != std::string::npos) << text;
  }
}

TEST(RecordData, OtherFormats) {
  const std::vector<Row> rows = rows_of(data_file("records/expected.tsv"));
  ASSERT_FALSE(rows.empty());
  std::map<std::string, test::Reading> files;
  for (const Row& row : rows) {
    SCOPED_TRACE(row[0] + " game " + row[1]);
    if (!files.contains(row[0])) files[row[0]] = test::read(data_file("records/" + row[0]));  // by content alone
    const test::Reading& reading = files[row[0]];
    const std::size_t index = std::stoul(row[1]) - 1;
    const Record<Xiangqi>& record = reading.record(index);
    std::size_t comments = 0;
    for (NodeId node = kRoot; node != kNoNode; node = record.tree.next(node))
      comments += record.tree.annotation(node).comment.empty() ? 0 : 1;
    const Row found = {board_and_side(record.start),
                       test::main_line(record),
                       std::to_string(record.tree.move_count()),
                       std::to_string(comments),
                       std::string(to_string(record.result)),
                       std::string(record.tags["Red"]),
                       std::string(record.tags["Black"])};
    for (std::size_t column = 0; column < found.size(); ++column)
      EXPECT_EQ(row[3 + column] == "?" ? "?" : found[column], row[3 + column]) << "column " << 3 + column;
    EXPECT_EQ(reading.entries[index].has_errors(), row[11].find("illegal:") != std::string::npos) << reading.faults();
    EXPECT_EQ(reading.error, "");
    expect_round_trips(record);
  }
}

TEST(RecordData, MasterCollection) {
  const std::map<std::string, std::string> files = unpack(test::data_path("games/ccpd.tar.xz"));
  const std::vector<Row> rows =
      rows_of(test::run_program({"xz", "-dc", test::data_path("games/ccpd-expected.tsv.xz")}).out);
  ASSERT_FALSE(rows.empty());
  int tagged = 0;
  int agreeing = 0;
  for (const Row& row : rows) {
    const test::Reading reading = test::read(files.at(row[0]));
    ASSERT_EQ(reading.entries.size(), 1U) << row[0];
    const Record<Xiangqi>& record = reading.record();
    ASSERT_EQ(record.result, parse_outcome(row[4]).value_or(Outcome::Ongoing)) << row[0];
    for (const OutputFormat format : {OutputFormat::Json, OutputFormat::Cbr})
      ASSERT_TRUE(test::read(test::write(record, {.format = format}).bytes).record().tree.main_line() ==
                  record.tree.main_line())
          << row[0];
    if (row[1] == "bad-fen") {
      ASSERT_NE(reading.faults().find("has no king"), std::string::npos) << row[0];
      continue;
    }
    xiangqi::Diagram pos(record.start);
    for (const auto move : record.tree.main_line()) pos.play(move);
    ASSERT_EQ(std::to_string(record.tree.move_count()) + ' ' + board_and_side(pos.setup()), row[2] + ' ' + row[3])
        << row[0];
    ASSERT_EQ(reading.entries[0].has_errors(), row[1] == "illegal") << row[0] << reading.faults();
    if (const auto opening = classify_opening(record); opening && is_ecco_code(record.tags["ECCO"])) {
      ++tagged;
      agreeing += int(opening->code == record.tags["ECCO"]);
    }
  }
  std::printf("ECCO agrees with the tag in %d of %d games\n", agreeing, tagged);
  EXPECT_GE(agreeing, tagged * 0.97);
}

TEST(RecordData, Openings) {
  for (const auto table : {"ecco/games.tsv", "ecco/lines.tsv"}) {
    const std::vector<Row> rows = rows_of(data_file(table));
    ASSERT_FALSE(rows.empty());
    for (const Row& row : rows) {
      std::vector<Xiangqi::Move> moves;
      for (const std::string_view word : split_words(row[1])) moves.push_back(test::move(word));
      EXPECT_EQ(classify_opening(moves).code, row[0]) << row[1];
    }
  }
}

}  // namespace
}  // namespace chuhe
