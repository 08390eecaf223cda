#include "experiments/stats/spread.h"

#include <gtest/gtest.h>

#include <array>

namespace gipfel {
namespace {

TEST(Spread, UsesTheSampleDeviationEvenFarFromZero) {
  const Spread spread = spread_of(std::array{1e9 + 1, 1e9 + 3, 1e9 + 5});
  EXPECT_EQ(spread.mean, 1e9 + 3);
  EXPECT_EQ(spread.deviation, 2);
  EXPECT_EQ(spread.count, 3);
}

TEST(Spread, FewerThanTwoValuesHaveNoDeviation) {
  EXPECT_EQ(spread_of(std::array{7.0}).mean, 7);
  EXPECT_EQ(spread_of(std::array{7.0}).deviation, 0);
  EXPECT_EQ(spread_of({}).mean, 0);
  EXPECT_EQ(spread_of({}).count, 0);
}

}  // namespace
}  // namespace gipfel
