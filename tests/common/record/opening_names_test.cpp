#include <gmock/gmock.h>

#include "common/record/ecco/ecco.h"

namespace chuhe {
namespace {

TEST(Ecco, TheNameOfAFamilyFindsAllItsOpenings) {
  using testing::AllOf, testing::Contains, testing::IsSupersetOf, testing::Not;
  for (const auto name : {"飞相局", "飛象局", "飞相"})
    EXPECT_THAT(codes_of_openings_named(name), AllOf(IsSupersetOf({"A10", "A11", "A39"}), Not(Contains("A40"))))
        << name;
  EXPECT_THAT(codes_of_openings_named("当头炮"), IsSupersetOf({"B00", "C60", "D00"}));
  EXPECT_THAT(codes_of_openings_named("中炮局"), Not(Contains("A27")));
  EXPECT_THAT(codes_of_openings_named("中炮对屏风马"), AllOf(Contains("C60"), Not(Contains("B31"))));
  EXPECT_THAT(codes_of_openings_named("士角炮局"), testing::ElementsAre("A50", "A51", "A52", "A53", "A54"));
  EXPECT_THAT(codes_of_openings_named("士角炮"), IsSupersetOf({"A20", "A51"}));
  EXPECT_THAT(codes_of_openings_named("顺炮对横车"), AllOf(Contains("D20"), Not(Contains("D04"))));
}

}  // namespace
}  // namespace chuhe
