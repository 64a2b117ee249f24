// Runs each fuzz target on its seeds, and on the inputs in regressions/TARGET, which once broke it.

#include <algorithm>
#include <filesystem>

#include <gtest/gtest.h>

#include "common/core/files.h"
#include "common/core/strings.h"
#include "tests/fuzz/targets.h"

namespace chuhe::fuzz {
namespace {

/// Some targets run commands, which print their results.
bool run_quietly(const Target& target, std::string_view input) {
  testing::internal::CaptureStdout();
  bool sound = false;
  std::string broken;
  try {
    sound = target.run(input);
  } catch (const std::exception& error) {
    broken = error.what();
  }
  testing::internal::GetCapturedStdout();
  EXPECT_EQ(broken, "") << target.name << ": " << in_quotes(input);
  return sound;
}

TEST(FuzzTargets, TakeTheirSeedsAsSound) {
  for (const Target& target : all_targets()) {
    const Seeds seeds = target.seeds();
    EXPECT_FALSE(seeds.empty()) << target.name;
    for (const std::string& seed : seeds)
      EXPECT_TRUE(run_quietly(target, seed)) << target.name << ": " << in_quotes(seed);
  }
}

TEST(FuzzTargets, SurviveWhatOnceBrokeThem) {
  const Targets targets = all_targets();
  for (const auto& folder : std::filesystem::directory_iterator(CHUHE_SOURCE_DIR "/tests/fuzz/regressions")) {
    const auto target = std::ranges::find(targets, folder.path().filename().string(), &Target::name);
    ASSERT_TRUE(target != targets.end()) << folder.path();
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      SCOPED_TRACE(file.path());
      run_quietly(*target, read_file(file.path(), 1 << 16).value());
    }
  }
}

}  // namespace
}  // namespace chuhe::fuzz
