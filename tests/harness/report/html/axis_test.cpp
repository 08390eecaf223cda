#include "harness/report/html/axis.h"

#include <gtest/gtest.h>

#include <set>

#include "base/random.h"
#include "base/text.h"

namespace gipfel::html {
namespace {

Extent extent_of(double first, double second) {
  Extent extent;
  extent.include(first);
  extent.include(second);
  return extent;
}

std::string labels_of(const Axis& axis) {
  std::vector<std::string> labels;
  for (const Tick& tick : axis.ticks()) labels.push_back(tick.label);
  return join(labels, " ");
}

TEST(Axis, NumbersAreCompact) {
  EXPECT_EQ(compact_number(1'200'000), "1.2M");
  EXPECT_EQ(compact_number(-25'000), "-25k");
  EXPECT_EQ(compact_number(1500), "1500");
  EXPECT_EQ(compact_number(0.1 + 0.2), "0.3");
  EXPECT_EQ(compact_number(-0.0), "0");
  EXPECT_EQ(compact_number(3e20), "3e+20");
}

TEST(Axis, TicksAreRound) {
  EXPECT_EQ(labels_of(Axis::vertical(extent_of(0, 1.2e6))), "0 200k 400k 600k 800k 1M 1.2M");
  EXPECT_EQ(labels_of(Axis::vertical(extent_of(-0.13, 0.31))), "-0.1 0 0.1 0.2 0.3");
  EXPECT_EQ(labels_of(Axis::horizontal(extent_of(0, 20000))), "0 5k 10k 15k 20k");
}

TEST(Axis, LongLabelsGetMoreRoomSideBySide) {
  EXPECT_EQ(labels_of(Axis::horizontal(extent_of(0, 1.2e-3))), "0 0.0005 0.001");
}

TEST(Axis, CountsHaveNoTicksBetweenThem) {
  EXPECT_EQ(labels_of(Axis::horizontal(extent_of(1, 3))), "1 2 3");
  EXPECT_EQ(labels_of(Axis::horizontal(extent_of(0, 0))), "-1 0 1");
}

TEST(Axis, HigherValuesAreNearerTheTop) {
  const Axis axis = Axis::vertical(extent_of(0, 10));
  EXPECT_LT(axis.percent(10), axis.percent(0));
}

TEST(Axis, AnyExtentFitsAndGetsDistinctTicks) {
  Random random(1);
  const auto any_size = [&random] { return std::pow(10.0, 40 * random.uniform() - 20); };
  for (int trial = 0; trial < 5000; ++trial) {
    const double min = (random.uniform() - 0.5) * any_size();
    const double max = min + any_size();
    for (const Axis& axis :
         {Axis::horizontal(extent_of(min, max)), Axis::vertical(extent_of(min, max))}) {
      std::set<std::string> labels;
      for (const Tick& tick : axis.ticks()) labels.insert(tick.label);
      ASSERT_EQ(labels.size(), axis.ticks().size()) << labels_of(axis);
      ASSERT_TRUE(!labels.empty() && labels.size() <= 9) << min << " to " << max;
      ASSERT_NEAR(axis.percent(min), 50, 50);
      ASSERT_NEAR(axis.percent(max), 50, 50);
    }
  }
}

}  // namespace
}  // namespace gipfel::html
