#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <latch>
#include <thread>

#include <gtest/gtest.h>
#include <unistd.h>

#include "common/system/atomic_file.h"
#include "common/system/file_guard.h"
#include "common/system/file_system.h"
#include "common/system/paths.h"
#include "tests/support/scratch.h"

namespace chuhe {
namespace {

TEST(AtomicFile, KeepsTheOldFileUntilCommitted) {
  const test::Scratch scratch;
  const std::string path = scratch.write("out", "old");
  ASSERT_TRUE(AtomicFile::create(path)->write("abandoned"));
  EXPECT_EQ(scratch.read("out"), "old");
  ASSERT_TRUE(write_file_atomically(path, "new"));
  EXPECT_EQ(scratch.read("out"), "new");
  EXPECT_EQ(scratch.files(), std::vector<std::string>{"out"});
}

#ifndef _WIN32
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
#endif

TEST(AtomicFile, RespectsWriteProtection) {
#ifndef _WIN32
  if (geteuid() == 0) GTEST_SKIP() << "root may write any file";
#endif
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
      [&] { scratch.write("book", "made"); }, [&] { std::ofstream(std::filesystem::path(path), std::ios::app) << "+"; },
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
  const std::string device = kOnWindows ? "NUL" : "/dev/null";
  EXPECT_TRUE(replace_with(FileGuard(device), device, "x"));
}

TEST(FileGuard, LetsOneOfManyWritersPass) {
  const test::Scratch scratch;
  const std::string paths[] = {scratch.write("a/book", "old"), scratch.path(kOnWindows ? "A/BOOK" : "link")};
  if (!kOnWindows) std::filesystem::create_symlink(paths[0], paths[1]);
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

TEST(Locks, AFileHasOneHolderUntilItIsClosed) {
  const test::Scratch scratch;
  FileHandle first = open_file(scratch.path("a"), "ab").value();
  const FileHandle second = open_file(scratch.path("a"), "ab").value();
  EXPECT_TRUE(try_lock_file(first.get()));
  EXPECT_FALSE(try_lock_file(second.get()));
  first.reset();
  EXPECT_TRUE(try_lock_file(second.get()));
}

TEST(Locks, AFolderHasOneHolderUntilTheLockIsDestroyed) {
  const test::Scratch scratch;
  {
    const FolderLock lock = FolderLock::acquire(scratch.path()).value();
    EXPECT_FALSE(FolderLock::try_acquire(scratch.path()).value());
  }
  EXPECT_TRUE(FolderLock::try_acquire(scratch.path()).value());
  EXPECT_FALSE(FolderLock::try_acquire(scratch.path("none")));
}

TEST(FileIdentity, FollowsLinksAndNoticesAReplacement) {
  const test::Scratch scratch;
  const std::string path = scratch.write("a", "old");
  const std::string link = scratch.path(kOnWindows ? "A" : "link");
  if (!kOnWindows) std::filesystem::create_symlink(path, link);
  const FileHandle file = open_file(path, "rb").value();
  EXPECT_EQ(file_identity(link).value(), file_identity(file.get()));
  EXPECT_FALSE(is_deleted(file.get()));
  ASSERT_TRUE(write_file_atomically(path, "new"));
  EXPECT_NE(file_identity(path), file_identity(file.get()));
  EXPECT_TRUE(is_deleted(file.get()));
}

}  // namespace
}  // namespace chuhe
