#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/collection/database/game_database.h"
#include "common/collection/database/indexer.h"
#include "tests/common/record/reading.h"
#include "tests/support/scratch.h"

namespace chuhe::test {

using Records = std::vector<AnyRecord>;

inline Records records_of(const std::string& text) {
  Records records;
  for (RecordEntry& entry : read(text).entries)
    if (entry.record) records.push_back(std::move(*entry.record));
  return records;
}

inline AnyRecord one_record(const std::string& text) {
  const Reading reading = read(text);
  EXPECT_FALSE(reading.entries.at(0).has_errors()) << reading.faults();
  return reading.entries.at(0).record.value();
}

class Collection : public testing::Test {
 protected:
  /// Adds the games in one run, and gives the number that each has in the database.
  std::vector<collection::GameNumber> index(const Records& records) const {
    const auto indexer = collection::Indexer::open(path).value();
    std::vector<collection::GameNumber> numbers;
    for (const AnyRecord& record : records) numbers.push_back(indexer->add(record, "a.pgn").value().number);
    EXPECT_TRUE(indexer->commit());
    return numbers;
  }
  std::vector<collection::GameNumber> index(const std::string& text) const { return index(records_of(text)); }

  collection::GameDatabase open() const { return collection::GameDatabase::open(path).value(); }

  Scratch scratch;
  const std::string path = scratch.path("games.db");
};

}  // namespace chuhe::test
