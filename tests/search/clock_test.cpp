#include "search/clock.h"

#include "tests/support.h"

namespace gipfel {
namespace {

constexpr double kOverhead = 0.03;

TEST(Clock, GivesAShareOfTheTimeAndMostOfTheIncrement) {
  EXPECT_NEAR(time_for_turn({60.03, 0}, kOverhead).usual, 1.999, 1e-9);
  EXPECT_NEAR(time_for_turn({60.03, 1}, kOverhead).usual, 2.799, 1e-9);
}

TEST(Clock, NeverSpendsAnIncrementThatHasNotArrived) {
  EXPECT_NEAR(time_for_turn({0.33, 10}, kOverhead).most, 0.1, 1e-9);
  EXPECT_EQ(time_for_turn({0.02, 10}, kOverhead).most, 0);
  EXPECT_EQ(time_for_turn({-5, 0}, kOverhead).most, 0);
}

TEST(Clock, LastsForTheLongestGameWithALagOnEveryTurn) {
  for (GameClock clock : {GameClock{0.2, 0}, {1, 0}, {1, 0.01}, {0.05, 1}, {600, 0}}) {
    for (int turn = 0; turn < 200; ++turn) {
      clock.remaining -= time_for_turn(clock, kOverhead).most + 0.0001;
      ASSERT_GT(clock.remaining, 0) << "turn " << turn;
      clock.remaining += clock.increment;
    }
  }
}

TEST(Clock, KeepsTheOverheadBackFromAMovetime) {
  EXPECT_NEAR(time_within(1, kOverhead), 0.97, 1e-9);
  EXPECT_NEAR(time_within(0.01, kOverhead), 0.005, 1e-9);
}

TEST(Clock, AHardTurnGetsMoreTimeThanAnObviousOne) {
  EXPECT_GT(time_factor(0.3, 3), 1);
  EXPECT_LT(time_factor(0.99, 3), 1);
  EXPECT_EQ(time_factor(0.3, 0), 1);
}

}  // namespace
}  // namespace gipfel
