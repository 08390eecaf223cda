#include "selfplay/random_opening.h"

#include <gtest/gtest.h>

#include "core/text/rules_text.h"

namespace gipfel {
namespace {

StackPosition after_opening(const std::string& rules, int turns, uint64_t seed) {
  StackGame game(parse_rules(rules));
  Random random(seed);
  for (int turn = 0; turn < turns; ++turn) game.play(random_opening_turn(game, random));
  return game.position();
}

TEST(RandomOpening, KeepsTheHandsAndEntersGipfPiecesFirst) {
  for (uint64_t seed = 0; seed < 50; ++seed) {
    const StackPosition ultimate = after_opening("ultimate", 4, seed);
    const StackPosition standard = after_opening("standard potentials.yinsh=3", 4, seed);
    for (const Colour side : kColours) {
      EXPECT_EQ(count(ultimate.pieces[side] & ultimate.gipfs), 2);
      EXPECT_EQ(total(ultimate.hands[side]), 15);
      EXPECT_EQ(total(standard.potentials(side)), 3);
    }
  }
}

}  // namespace
}  // namespace gipfel
