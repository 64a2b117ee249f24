#include <filesystem>

#include <gtest/gtest.h>
#include <unistd.h>

#include "common/core/bytes.h"
#include "common/core/checksum.h"
#include "common/core/files.h"
#include "common/core/standard_streams.h"
#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/core/utf8.h"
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
  EXPECT_EQ(parse_decimal("+2.5e-1", 0, 1).value(), 0.25);
  for (const auto text : {"nan", "", " 1", "0x1", "1,0", "++1", "1e999", "-"})
    EXPECT_FALSE(parse_decimal(text, 0, 1)) << text;
}

TEST(Utf8, EveryCharacterReadsBackAndIllFormedBytesDoNot) {
  for (char32_t code = 0; code <= 0x10FFFF; code += 61) {
    std::string text;
    append_utf8(text, code);
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    ASSERT_EQ(first_character(text).code, surrogate ? kReplacementCharacter : code);
  }
  EXPECT_TRUE(is_well_formed_utf8("a红\uFFFD"));
  for (const auto bytes : {"\x80", "\xC0\xAF", "\xE7\xBA", "\xF4\x90\x80\x80"})
    EXPECT_FALSE(is_well_formed_utf8(bytes));
}

TEST(Quoting, KeepsUsersTextOnOneLineOfUtf8) {
  EXPECT_EQ(in_quotes("红\n\xB6\xD3\x1b"), "'红\\x0A\\xB6\\xD3\\x1B'");
  EXPECT_LT(in_quotes(std::string(5000, 'x')).size(), 120U);
}

#ifndef _WIN32
TEST(StandardStreams, ClosedOnesStayUnusableAndGoToNoFile) {
  const test::Scratch scratch;
  const auto start_without_streams = [&] {
    for (const int stream : {0, 1, 2}) close(stream);
    reserve_standard_streams();
    char byte = 0;
    const bool unusable = read(0, &byte, 1) < 0 && write(1, &byte, 1) < 0 && write(2, &byte, 1) < 0 &&
                          write(fileno(open_file("/dev/stdout", "wb").value().get()), &byte, 1) < 0;
    _exit(unusable && fileno(open_file(scratch.path("out"), "wb")->get()) > 2 ? 0 : 1);
  };
  EXPECT_EXIT(start_without_streams(), testing::ExitedWithCode(0), "");
}
#endif

TEST(Files, ErrorsNameThePathAndTheCause) {
  const test::Scratch scratch;
  EXPECT_EQ(read_file(scratch.path("none"), 9).error().message, scratch.path("none") + ": No such file or directory");
  EXPECT_EQ(read_file(scratch.path(), 9).error().message, scratch.path() + ": Is a directory");
  EXPECT_EQ(read_file(scratch.write("big", "0123456789"), 9).error().message,
            scratch.path("big") + ": longer than the limit of 9 bytes");
}

TEST(Files, TheStandardLibraryTakesPathsAsUtf8) {
  const std::string name = "棋谱 𠀀 é";
  EXPECT_EQ(std::filesystem::path(name).string(), name);
  EXPECT_TRUE(std::filesystem::path(name).u8string() == u8"棋谱 𠀀 é");
}

TEST(Machine, HasProcessorsAndMemory) {
  EXPECT_GE(usable_processors(), 1U);
  EXPECT_GE(usable_memory(), 1U << 24);
}

#ifndef _WIN32
TEST(Cgroups, TheTightestLimitAboveTheProcessHolds) {
  const test::Scratch root;
  EXPECT_FALSE(cgroup_limits(root.path()).processors);
  root.write("proc/self/cgroup", "0::/jobs/a:1\n");
  root.write("sys/fs/cgroup/jobs/a:1/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/jobs/a:1/memory.max", "3000\n");
  root.write("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  root.write("sys/fs/cgroup/jobs/memory.max", "max\n");
  root.write("sys/fs/cgroup/memory.max", "5000\n");
  EXPECT_EQ(cgroup_limits(root.path()).processors, 3U);
  EXPECT_EQ(cgroup_limits(root.path()).memory, 3000U);
}

TEST(Cgroups, AContainerOfVersion1SeesOnlyItsOwnGroup) {
  const test::Scratch root;
  root.write("proc/self/cgroup", "4:memory:/docker/1\n2:cpu,cpuacct:/docker/1\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "4096\n");
  EXPECT_FALSE(cgroup_limits(root.path()).processors);
  EXPECT_EQ(cgroup_limits(root.path()).memory, 4096U);
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(cgroup_limits(root.path()).processors, 1U);
}
#endif

}  // namespace
}  // namespace chuhe
