#include "selfplay/turn_steps.h"

#include <gtest/gtest.h>

#include <set>

#include "core/text/position_text.h"
#include "core/text/rules_text.h"

namespace gipfel {
namespace {

// What every sequence of allowed steps leads to from one position.
struct ReachedBySteps {
  std::set<std::pair<uint64_t, int>> outcomes;  // each position's hash, with its push's action
  bool chose_before = false;
  bool chose_after = false;

  void explore(const TurnSteps& steps, const Position& start, int action = 0) {
    if (steps.phase() == TurnSteps::Phase::kWhole) {
      outcomes.emplace(play(start, steps.turn()).hash(), action);
      return;
    }
    chose_before |= steps.phase() == TurnSteps::Phase::kTakeBefore;
    chose_after |= steps.phase() == TurnSteps::Phase::kTakeAfter;
    std::array<int8_t, kStepCount> mask{};
    steps.mark_allowed(mask);
    ASSERT_GT(std::ranges::count(mask, 1), 0) << "a dead end";
    for (int step = 0; step < kStepCount; ++step) {
      ASSERT_EQ(steps.allows(step), mask[step] == 1);
      if (mask[step] == 0) continue;
      TurnSteps next = steps;
      next.make(step);
      explore(next, start, step < kFirstTakeStep ? step : action);
    }
  }
};

// Also checks that each turn has the actions that the move generator gives it.
ReachedBySteps expect_exactly_the_legal_turns(const Rules& rules, const Position& position) {
  TurnList legal;
  legal.generate(rules, position);
  std::set<std::pair<uint64_t, int>> expected;
  for (const ActionEncoding& encoding : legal.encodings())
    expected.emplace(play(position, legal[encoding.turn]).hash(),
                     static_cast<int>(encoding.action));
  TurnSteps steps;
  steps.begin(rules, position);
  ReachedBySteps reached;
  reached.explore(steps, position);
  EXPECT_EQ(reached.outcomes, expected) << position_text(position);
  return reached;
}

TEST(TurnSteps, ReachExactlyTheLegalTurns) {
  for (const char* text : {"basic", "standard", "tournament", "standard row_length=3",
                           "tournament must_take_gipfs=true", "standard captures_to_win=3",
                           "tournament last_gipf_loses=false takes_extensions=false"}) {
    SCOPED_TRACE(text);
    const Rules rules = parse_rules(text);
    Random random(1);
    TurnList legal;
    int choices = 0;
    for (int game = 0; game < 25; ++game) {
      for (Position position = rules.start(); !winner(rules, position);) {
        const ReachedBySteps reached = expect_exactly_the_legal_turns(rules, position);
        choices += reached.chose_before || reached.chose_after ? 1 : 0;
        legal.generate(rules, position);
        position = play(position, legal[random.below(legal.size())]);
      }
    }
    EXPECT_GT(choices, 0);
  }
}

TEST(TurnSteps, ARowOfGipfPiecesStaysOnlyIfThereIsAPieceToPush) {
  const Rules rules = parse_rules("tournament");
  for (const char* text : {"WWWW/...../....../W.....B/....../...../.... w 0 5 -",
                           "WWWW/...../....../W.....B/....../...../.... w 1 5 -"})
    EXPECT_TRUE(expect_exactly_the_legal_turns(rules, parse_position(text, rules)).chose_before);
}

}  // namespace
}  // namespace gipfel
