#include "models/features.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/position_text.h"
#include "models/heads.h"
#include "tests/random_games.h"

namespace gipfel {
namespace {

TEST(Features, PatternsAreBaseThreeNumbersAlongEachLine) {
  for (const Position& position : random_positions(30)) {
    const LineFeatures features(position);
    int first_row = 0;
    for (int line = 0; line < kLineCount; ++line) {
      int pattern = 0;
      int place = 1;
      for_each_spot(kLines[line].spots, [&](Spot spot) {
        if ((position.own() & bit(spot)) != 0) pattern += place;
        if ((position.other() & bit(spot)) != 0) pattern += 2 * place;
        place *= 3;
      });
      ASSERT_EQ(features.rows()[line], first_row + pattern);
      first_row += place;
    }
    ASSERT_EQ(first_row, 12879);
    ASSERT_EQ(features.rows().size(), kLineCount + kCounterCount + count(position.gipfs));
  }
}

TEST(Features, BothColoursSeeTheSame) {
  for (const Position& position : random_positions(3)) {
    Position swapped = position;
    std::ranges::reverse(swapped.pieces.items);
    std::ranges::reverse(swapped.reserve.items);
    std::ranges::reverse(swapped.entry.items);
    swapped.mover = opponent(position.mover);
    ASSERT_TRUE(std::ranges::equal(LineFeatures(position).rows(), LineFeatures(swapped).rows()));
  }
}

TEST(Features, TheLargestCountersStayInTheTable) {
  const LineFeatures features(
      parse_position("..../...../....../......./....../...../.... w 30 0 -"));
  EXPECT_EQ(std::ranges::max(features.rows()), kTableRows - 1);
}

TEST(Heads, ATurnTakesItsBestRoutesLogitPlusItsFacts) {
  std::array<float, kOutputCount> outputs{};
  for (int action = 0; action < kActionCount; ++action) {
    outputs[kActionOutputs + action] = static_cast<float>(action);
  }
  outputs[kFactOutputs + kCaptured] = 1000;
  // The waiting row captures a piece whatever follows.
  Leaf leaf;
  leaf.turns.generate({}, parse_position("..../...../....../.wwwwb./....../...../.... w 5 5 -"));
  read_outputs(outputs.data(), leaf);
  EXPECT_GE(std::ranges::min(leaf.logits), 1000);

  int merged = 0;
  for (const Position& position : random_positions(30)) {
    leaf.turns.generate({}, position);
    read_outputs(outputs.data(), leaf);
    merged += static_cast<int>(leaf.turns.routes().size() - leaf.turns.size());
    for (const Route& route : leaf.turns.routes()) {
      ASSERT_GE(leaf.logits[route.turn], route_logit(outputs.data(), route.action, route.facts));
    }
  }
  EXPECT_GT(merged, 0);
}

}  // namespace
}  // namespace gipfel
