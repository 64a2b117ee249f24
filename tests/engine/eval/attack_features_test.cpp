#include "engine/eval/nnue/attack_features.h"

#include <gmock/gmock.h>

#include "common/notation/fen.h"
#include "common/rules/xiangqi/symmetry.h"
#include "tests/support/positions.h"

namespace chuhe::engine {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<int> sorted_features(const Setup<Xiangqi>& setup, Color side) {
  ByColor<AttackFeatures> features;
  find_attack_features(Position<Xiangqi>::from_setup(setup).value().board(), features);
  std::vector<int> sorted(features[side].begin(), features[side].end());
  std::ranges::sort(sorted);
  return sorted;
}

/// The places in its table of one side's inputs of a kind.
std::vector<AttackShape> of_kind(std::string_view fen, Color side, AttackKind kind) {
  const auto [firsts, seconds, thirds] = kAttackShapes[int(kind)];
  std::vector<AttackShape> places;
  for (const int feature : sorted_features(test::position(fen).setup(), side))
    if (const int i = feature - first_attack_feature(int(kind)); i >= 0 && i < firsts * seconds * thirds)
      places.push_back({i / thirds / seconds, i / thirds % seconds, i % thirds});
  return places;
}

TEST(AttackFeatures, AreTheSameForEitherColourAndInAMirror) {
  for (const auto& pos : test::sample_positions(3000))
    for (const Color side : kColors) {
      const std::vector<int> features = sorted_features(pos.setup(), side);
      ASSERT_LT(features.back(), kAttackFeatureCount<Xiangqi>) << to_fen(pos);
      ASSERT_EQ(sorted_features(mirrored(pos.setup()), side), features) << to_fen(pos);
      ASSERT_EQ(sorted_features(colors_swapped(pos.setup()), ~side), features) << to_fen(pos);
    }
}

TEST(AttackFeatures, SeeScreensAndLegs) {
  // The cannon attacks the loose chariot over the soldier. The chariot can take the soldier, or move along its rank.
  const std::string_view screened = "r3k4/9/9/9/9/9/P8/9/9/C2K5 w";
  EXPECT_THAT(of_kind(screened, Color::Red, AttackKind::Activity), ElementsAre(AttackShape{1, 0b10000, 1}));
  EXPECT_THAT(of_kind(screened, Color::Black, AttackKind::Safety), ElementsAre(AttackShape{2, 6, 4}));
  EXPECT_THAT(of_kind(screened, Color::Red, AttackKind::Hanging), ElementsAre(AttackShape{0, 9, 1}));

  // The horse on e5 checks from d7 and f7, unless its leg is blocked. From d7 it would also attack the chariot.
  EXPECT_THAT(of_kind("2r1k4/9/9/9/4N4/9/9/9/9/3K5 w", Color::Red, AttackKind::Check),
              ElementsAre(AttackShape{0, 8, 0b100}));
  EXPECT_THAT(of_kind("2r1k4/9/9/4p4/4N4/9/9/9/9/3K5 w", Color::Red, AttackKind::Check), IsEmpty());
}

TEST(AttackFeatures, SeePins) {
  // The chariot pins the horse to the king, and then to an undefended cannon.
  EXPECT_THAT(of_kind("4k4/9/4n4/9/9/9/9/9/4R4/3K5 w", Color::Red, AttackKind::Pin), ElementsAre(AttackShape{7, 3, 0}));
  EXPECT_THAT(of_kind("c3k4/9/n8/9/9/9/9/9/R8/3K5 w", Color::Red, AttackKind::Pin), ElementsAre(AttackShape{4, 3, 0}));
  // The cannon pins the defended advisor over its own soldier. With a third piece in the way it pins nothing.
  EXPECT_THAT(of_kind("4k4/4a4/9/9/9/9/4P4/9/4C4/3K5 w", Color::Red, AttackKind::Pin),
              ElementsAre(AttackShape{3, 1, 0b0101}));
  EXPECT_THAT(of_kind("4k4/4a4/4b4/9/9/9/4P4/9/4C4/3K5 w", Color::Red, AttackKind::Pin), IsEmpty());
}

TEST(AttackFeatures, SeeHowTheKingIsConfined) {
  // Red's king takes d9 from Black's, which may go to f9 or e8. The chariot can check on the file and on the rank.
  EXPECT_THAT(of_kind("4k4/9/9/9/9/9/9/9/R8/3K5 w", Color::Red, AttackKind::King), ElementsAre(AttackShape{2, 3, 3}));
}

TEST(AttackFeatures, CountMaterial) {
  const std::string_view ending = "3akab2/9/2n6/2P3R1p/9/9/8P/9/C8/3K5 w";
  EXPECT_THAT(of_kind(ending, Color::Red, AttackKind::Material), ElementsAre(AttackShape{9 + 3, 1, 1}));
  EXPECT_THAT(of_kind(ending, Color::Red, AttackKind::Invasion), ElementsAre(AttackShape{2 * 3 + 1, 2, 4 + 1}));
}

TEST(SoldierAttacks, OfASetAreThoseOfItsMembers) {
  for (const Color color : kColors)
    for (const auto point : xiangqi::Square::all())
      if (xiangqi::may_stand_on({color, xiangqi::PieceType::Soldier}, point)) {
        EXPECT_EQ(xiangqi::soldier_attacks(color, xiangqi::Bitboard::of(point)), xiangqi::soldier_attacks(color, point))
            << point.name();
      }
}

}  // namespace
}  // namespace chuhe::engine
