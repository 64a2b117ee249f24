#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <latch>
#include <thread>

#include <gtest/gtest.h>
#include <unistd.h>

#include "common/core/bytes.h"
#include "common/core/checksum.h"
#include "common/core/files.h"
#include "common/core/standard_streams.h"
#include "common/core/strings.h"
#include "common/system/atomic_file.h"
#include "common/system/file_guard.h"
#include "tests/support/scratch.h"

namespace chuhe {
namespace {

TEST(Checksum, GivesTheStandardCheckValue) { EXPECT_EQ(crc32("123456789"), 0xCBF43926); }

TEST(Bytes, ReadBackAndNoticeTheEnd) {
  std::string bytes;
  append_little_endian<std::int16_t>(bytes, -2);
  EXPECT_EQ(bytes, "\xFE\xFF");
  ByteReader reader(bytes);
  EXPECT_EQ(reader.read<std::int16_t>(), -2);
  EXPECT_FALSE(reader.overran());
  EXPECT_EQ(reader.read<std::uint32_t>(), 0U);
  EXPECT_TRUE(reader.overran());
}

TEST(Numbers, AreWholeAndInRange) {
  EXPECT_EQ(parse_integer("+12", 0, 20).value(), 12);
  EXPECT_EQ(parse_integer("12x", 0, 20).error().message, "'12x' is not a whole number");
  EXPECT_EQ(parse_integer("21", 0, 20).error().message, "'21' is not between 0 and 20");
  EXPECT_FALSE(parse_integer("99999999999999999999", 0, 20));
  EXPECT_FALSE(parse_integer("", 0, 20));
  EXPECT_FALSE(parse_decimal("nan", 0, 1));
}

TEST(Quoting, KeepsUsersTextOnOneLineOfUtf8) {
  EXPECT_EQ(in_quotes("红\n\xB6\xD3\x1b"), "'红\\x0A\\xB6\\xD3\\x1B'");
  EXPECT_LT(in_quotes(std::string(5000, 'x')).size(), 120U);
}

TEST(AtomicFile, KeepsTheOldFileUntilCommitted) {
  const test::Scratch scratch;
  const std::string path = scratch.write("out", "old");
  ASSERT_TRUE(AtomicFile::create(path)->write("abandoned"));
  EXPECT_EQ(scratch.read("out"), "old");
  ASSERT_TRUE(write_file_atomically(path, "new"));
  EXPECT_EQ(scratch.read("out"), "new");
  EXPECT_EQ(scratch.files(), std::vector<std::string>{"out"});
}

TEST(AtomicFile, LeavesNothingWhenASignalEndsTheProgram) {
  const test::Scratch scratch;
  const std::string path = scratch.write("out", "old");
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    const auto interrupt = [&] {
      std::signal(signal, SIG_DFL);
      if (const Result<AtomicFile> file = AtomicFile::create(path)) std::raise(signal);
    };
    EXPECT_EXIT(interrupt(), testing::KilledBySignal(signal), "");
    EXPECT_EQ(scratch.files(), std::vector<std::string>{"out"});
  }
  EXPECT_EQ(scratch.read("out"), "old");
}

TEST(AtomicFile, RespectsWriteProtection) {
  if (geteuid() == 0) GTEST_SKIP() << "root may write any file";
  const test::Scratch scratch;
  const std::string path = scratch.write("out", "old");
  std::filesystem::permissions(path, std::filesystem::perms::owner_read);
  EXPECT_FALSE(write_file_atomically(path, "new"));
  EXPECT_EQ(scratch.read("out"), "old");
}

Result<> replace_with(const FileGuard& guard, const std::string& path, std::string_view bytes) {
  return guard.replace([&] { return write_file_atomically(path, bytes); });
}

TEST(FileGuard, RefusesOnceTheFileHasChanged) {
  const test::Scratch scratch;
  const std::string path = scratch.path("book");
  const std::function<void()> changes[] = {
      [&] { scratch.write("book", "made"); }, [&] { std::ofstream(path, std::ios::app) << "+"; },
      [&] { ASSERT_TRUE(write_file_atomically(path, "other")); }, [&] { std::filesystem::remove(path); }};
  for (const auto& change : changes) {
    const FileGuard guard(path);
    change();
    const std::string theirs = read_file(path, 9).value_or("none");
    EXPECT_FALSE(replace_with(guard, path, "ours"));
    EXPECT_EQ(read_file(path, 9).value_or("none"), theirs);
  }
  for (const auto bytes : {"first", "second"}) {
    EXPECT_TRUE(replace_with(FileGuard(path), path, bytes));
    EXPECT_EQ(scratch.read("book"), bytes);
  }
  EXPECT_TRUE(replace_with(FileGuard("/dev/null"), "/dev/null", "x"));
}

TEST(FileGuard, LetsOneOfManyWritersPass) {
  const test::Scratch scratch;
  const std::string paths[] = {scratch.write("a/book", "old"), scratch.path("link")};
  std::filesystem::create_symlink(paths[0], paths[1]);
  constexpr int kWriters = 8;
  std::latch all_have_read(kWriters);
  std::atomic<int> passed = 0;
  std::vector<std::jthread> writers(kWriters);
  for (int i = 0; i < kWriters; ++i)
    writers[i] = std::jthread([&, path = paths[i % 2]] {
      const FileGuard guard(path);
      all_have_read.arrive_and_wait();
      passed += replace_with(guard, path, "new").has_value();
    });
  writers.clear();
  EXPECT_EQ(passed, 1);
}

TEST(StandardStreams, ClosedOnesStayUnusableAndGoToNoFile) {
  const test::Scratch scratch;
  const auto start_without_streams = [&] {
    for (const int stream : {0, 1, 2}) close(stream);
    reserve_standard_streams();
    char byte = 0;
    const bool unusable = read(0, &byte, 1) < 0 && write(1, &byte, 1) < 0 && write(2, &byte, 1) < 0 &&
                          !write_file_atomically("/dev/stdout", "x");
    _exit(unusable && fileno(open_file(scratch.path("out"), "wb")->get()) > 2 ? 0 : 1);
  };
  EXPECT_EXIT(start_without_streams(), testing::ExitedWithCode(0), "");
}

TEST(Files, ErrorsNameThePathAndTheCause) {
  const test::Scratch scratch;
  EXPECT_EQ(read_file(scratch.path("none"), 9).error().message, scratch.path("none") + ": No such file or directory");
  EXPECT_EQ(read_file(scratch.path(), 9).error().message, scratch.path() + ": Is a directory");
  EXPECT_EQ(read_file(scratch.write("big", "0123456789"), 9).error().message,
            scratch.path("big") + ": longer than the limit of 9 bytes");
}

}  // namespace
}  // namespace chuhe
