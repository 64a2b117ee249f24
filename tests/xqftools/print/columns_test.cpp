#include "xqftools/print/columns.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "common/core/random.h"

namespace chuhe::xqftools::print {
namespace {

Column pointers_to(const Strips& strips) {
  Column column;
  for (const Strip& strip : strips) column.push_back(&strip);
  return column;
}

/// Such as `0 2 | 1`.
std::string numbers_of(const std::vector<Column>& columns, const Strips& strips) {
  std::string text;
  for (const Column& column : columns) {
    if (!text.empty()) text += " |";
    for (const Strip* strip : column) text += ' ' + std::to_string(strip - strips.data());
  }
  return text.substr(1);
}

std::string filled_with(const Strips& strips, double height) {
  return numbers_of(fill_columns(pointers_to(strips), 9, height), strips);
}

TEST(Columns, ADiagramWaitsWhileTheTextGoesOn) {
  const Strip line{.height = 10};
  const Strip diagram{.height = 25, .floats = true};
  const Strip heading{.height = 10, .keeps_with_next = true, .starts_game = true};
  EXPECT_EQ(filled_with({line, line, diagram, line, line, line}, 40), "0 1 3 4 | 2 5");
  EXPECT_EQ(filled_with({line, line, diagram, heading, line}, 40), "0 1 | 2 | 3 4");
  EXPECT_EQ(filled_with({line, line, diagram, diagram, line}, 40), "0 1 | 2 4 | 3");
}

TEST(Columns, WhatCannotBeKeptTogetherStillGetsPrinted) {
  const Strip heading{.height = 10, .keeps_with_next = true};
  EXPECT_EQ(filled_with({heading, heading, heading, {.height = 99}}, 20), "0 1 | 2 | 3");
}

TEST(Columns, TheLastPageIsBalanced) {
  const Strips lines(40, {.height = 15});
  const std::vector<Column> columns = balance_columns(pointers_to(lines), 2, 700);
  ASSERT_EQ(columns.size(), 2U);
  EXPECT_EQ(columns[0].size(), 20U);
}

TEST(Columns, EveryStripStandsOnceAndNoHeadingEndsAColumn) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Strips strips;
    for (int count = random.between(1, 150); count > 0; --count) {
      if (random.below(9) == 0)
        strips.push_back({.space = 16, .height = 40, .keeps_with_next = true, .starts_game = true});
      const bool diagram = random.below(8) == 0;
      strips.push_back({.space = 3, .height = diagram ? 200.0 : 15.0, .floats = diagram});
    }
    const Column all = pointers_to(strips);
    const int count = seed % 2 == 0 ? 999 : int(fill_columns(all, 999, 700).size());
    Column printed;
    for (const Column& column : (seed % 2 == 0 ? fill_columns : balance_columns)(all, count, 700)) {
      EXPECT_LE(height_of(column), 700);
      EXPECT_FALSE(column.back()->keeps_with_next);
      printed.insert(printed.end(), column.begin(), column.end());
    }
    EXPECT_TRUE(std::ranges::is_permutation(printed, all));
    // The text keeps its order, and each diagram its order and its game.
    for (const bool diagrams : {false, true}) {
      Column some = printed;
      std::erase_if(some, [&](const Strip* strip) { return strip->floats != diagrams && !strip->starts_game; });
      EXPECT_TRUE(std::ranges::is_sorted(some));
    }
  }
}

}  // namespace
}  // namespace chuhe::xqftools::print
