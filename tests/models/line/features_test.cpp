#include "models/line/features.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/symmetry.h"
#include "core/text/position_text.h"
#include "models/network/heads.h"
#include "tests/random_games.h"

namespace gipfel {
namespace {

TEST(Features, ARowReadsItsPatternAsABaseThreeNumber) {
  for (const Position& position : random_positions(30)) {
    for (const LineFeatures::LineLookup& line : LineFeatures(position).lines) {
      const Ray& ray = kRays[line.push];
      int pattern = 0;
      for_each_spot(line_of(Push{line.push}).spots & position.occupied(), [&](Spot spot) {
        const auto place = std::ranges::find(ray.spots, ordinal(spot)) - ray.spots.begin();
        pattern +=
            ((position.own() & bit(spot)) != 0 ? 1 : 2) * static_cast<int>(std::pow(3, place));
      });
      ASSERT_EQ(pattern_numbered(first_pattern(ray.length) + pattern).row, line.row);
      ASSERT_FALSE(pattern_numbered(first_pattern(ray.length) + pattern).is_reversed);
    }
  }
}

TEST(Features, APushOfOwnPiecesKnowsWhereOneAppears) {
  for (const Position& position : random_positions(10)) {
    for (const LineFeatures::LineLookup& line : LineFeatures(position).lines) {
      for (const int end : {0, 1}) {
        const auto push = static_cast<Push>(line.push ^ end);
        int expected = kSpareUnit;
        if (is_open(push, position.occupied())) {
          const LineShift line_shift(push, position.occupied());
          if ((line_shift.chain() & position.other()) == 0)
            expected = ordinal(line_shift.landing());
        }
        ASSERT_EQ(line.appearance(end), expected);
      }
    }
  }
}

std::multiset<int> rows_of(const Position& position) {
  const LineFeatures features(position);
  std::multiset<int> rows;
  for (const LineFeatures::LineLookup& line : features.lines) rows.insert(line.row);
  for (const int row : features.counters()) rows.insert(10'000 + row);
  features.for_each_mark([&](int /*spot*/, int row) { rows.insert(20'000 + row); });
  return rows;
}

TEST(Features, BothColoursAndEverySymmetryUseTheSameRows) {
  for (const Position& position : random_positions(3)) {
    Position swapped = position;
    std::ranges::reverse(swapped.pieces.items);
    std::ranges::reverse(swapped.reserve.items);
    std::ranges::reverse(swapped.entry.items);
    swapped.mover = opponent(position.mover);
    for (int symmetry = 0; symmetry < kSymmetryCount; ++symmetry)
      ASSERT_EQ(rows_of(transformed(swapped, static_cast<Symmetry>(symmetry))), rows_of(position));
  }
}

TEST(Features, TheLargestCountersStayInTheTable) {
  const Position position = parse_position("..../...../....../......./....../...../.... w 30 0 -");
  EXPECT_EQ(std::ranges::max(counter_rows(position)), kCounterRows - 1);
}

TEST(Heads, ATurnTakesItsBestEncodingsLogitPlusItsFeatures) {
  std::array<float, kOutputCount> outputs{};
  for (int action = 0; action < kActionCount; ++action) {
    outputs[kActionOutputs + action] = static_cast<float>(action);
  }
  outputs[kMoveFeatureOutputs + kCaptured] = 1000;
  // The waiting row captures a piece whatever follows.
  LeafOf<Gipf> leaf;
  leaf.turns.generate({}, parse_position("..../...../....../.wwwwb./....../...../.... w 5 5 -"));
  read_outputs(outputs.data(), leaf);
  EXPECT_GE(std::ranges::min(leaf.logits), 1000);

  int merged = 0;
  for (const Position& position : random_positions(30)) {
    leaf.turns.generate({}, position);
    read_outputs(outputs.data(), leaf);
    merged += static_cast<int>(leaf.turns.encodings().size() - leaf.turns.size());
    for (const ActionEncoding& encoding : leaf.turns.encodings()) {
      ASSERT_GE(leaf.logits[encoding.turn], encoding_logit(outputs.data(), encoding));
    }
  }
  EXPECT_GT(merged, 0);
}

}  // namespace
}  // namespace gipfel
