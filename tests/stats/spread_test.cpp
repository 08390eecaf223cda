#include "stats/spread.h"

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

TEST(Spread, MarginsFollowTheTableOfStudentsT) {
  const auto quantile = [](int freedom, int comparisons) {
    return PooledSpread{1, freedom}.difference_margin(2, 2, comparisons);
  };
  EXPECT_NEAR(quantile(1, 1), 12.706, 1e-3);
  EXPECT_NEAR(quantile(2, 1), 4.303, 1e-3);
  EXPECT_NEAR(quantile(5, 5), 4.032, 1e-3);
  EXPECT_NEAR(quantile(30, 50), 3.646, 1e-3);
}

}  // namespace
}  // namespace gipfel
