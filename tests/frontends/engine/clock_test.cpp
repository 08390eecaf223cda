#include "frontends/engine/clock.h"

#include "frontends/engine/go.h"
#include "tests/support.h"

namespace gipfel {
namespace {

constexpr double kOverhead = 0.03;

TEST(Clock, GivesAShareOfTheTimeAndMostOfTheIncrement) {
  EXPECT_NEAR(time_for_turn({60.03, 0}, kOverhead), 1.999, 1e-9);
  EXPECT_NEAR(time_for_turn({60.03, 1}, kOverhead), 2.799, 1e-9);
}

TEST(Clock, NeverSpendsAnIncrementThatHasNotArrived) {
  EXPECT_NEAR(time_for_turn({0.33, 10}, kOverhead), 0.1, 1e-9);
  EXPECT_EQ(time_for_turn({0.02, 10}, kOverhead), 0);
  EXPECT_EQ(time_for_turn({-5, 0}, kOverhead), 0);
}

TEST(Clock, LastsForTheLongestGameWithALagOnEveryTurn) {
  for (GameClock clock : {GameClock{0.2, 0}, {1, 0}, {1, 0.01}, {0.05, 1}, {600, 0}}) {
    for (int turn = 0; turn < 200; ++turn) {
      clock.remaining -= time_for_turn(clock, kOverhead) + 0.0002;
      ASSERT_GT(clock.remaining, 0) << "turn " << turn;
      clock.remaining += clock.increment;
    }
  }
}

TEST(Clock, KeepsTheOverheadBackFromAMovetime) {
  EXPECT_NEAR(time_within(1, kOverhead), 0.97, 1e-9);
  EXPECT_NEAR(time_within(0.01, kOverhead), 0.005, 1e-9);
}

TEST(Clock, GoTakesTheMoversClockOrTheMovetimeIfThatIsShorter) {
  const std::string clocks = "p1time 3000 p2time 60000 p1inc 0 p2inc 500";
  EXPECT_EQ(parse_go(clocks, Colour::kWhite, 0).limits.seconds, time_for_turn({3, 0}, 0));
  EXPECT_EQ(parse_go(clocks, Colour::kBlack, 0).limits.seconds, time_for_turn({60, 0.5}, 0));
  EXPECT_EQ(parse_go(clocks + " movetime 250", Colour::kBlack, 0).limits.seconds, 0.25);
  EXPECT_TRUE(contains(error_of([] { parse_go("p1time 9", Colour::kBlack, 0); }), "p2time"));
}

}  // namespace
}  // namespace gipfel
