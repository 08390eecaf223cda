#include <algorithm>
#include <set>
#include <tuple>

#include "core/symmetry.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"
#include "tests/random_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

TEST(KeyIndex, KeepsEachKeysFirstIndexAtEverySize) {
  KeyIndex index;
  for (const uint32_t size : {3, 200, 12, 13, 14, 5}) {
    index.clear();
    for (uint32_t i = 0; i < size; ++i) {
      ASSERT_EQ(index.find_or_add(scramble(i), size + i), size + i);
      for (uint32_t earlier = 0; earlier <= i; ++earlier)
        ASSERT_EQ(index.find_or_add(scramble(earlier), 0), size + earlier);
    }
    EXPECT_EQ(index.size(), size);
  }
}

TEST(Properties, TurnsAreDistinctAndTheirFeaturesTrue) {
  TurnList list;
  for (const Position& position : random_positions(30)) {
    list.generate({}, position);
    std::set<std::string> reached;
    for (const Turn turn : list.turns()) reached.insert(position_text(play(position, turn)));
    ASSERT_EQ(reached.size(), list.size());

    bool wins = false;
    const Colour other = opponent(position.mover);
    for (const ActionEncoding& encoding : list.encodings()) {
      const Position after = play(position, list[encoding.turn]);
      ASSERT_EQ(after.material(position.mover), position.material(position.mover));
      ASSERT_EQ(position.material(other) - after.material(other),
                encoding.move_features[kCaptured] + encoding.move_features[kGipfsCaptured]);
      ASSERT_EQ(encoding.move_features[kGivesRow] == 1, has_row(after.own(), 4));
      ASSERT_EQ(encoding.move_features[kDecides] == 1, winner({}, after) == position.mover);
      wins = wins || encoding.move_features[kDecides] == 1;
    }
    ASSERT_EQ(list.winning_turn().has_value(), wins);
  }
}

// Plays out every take, every push and every take after it, with no shortcut.
std::set<uint64_t> keys_by_brute_force(const Rules& rules, const Position& position) {
  std::set<uint64_t> keys;
  TakeFinder takes_before;
  TakeFinder takes_after;
  for (const Bitboard before : takes_before.find(rules, position)) {
    Position ready = position;
    take(ready, before);
    if (rules.is_beaten(ready, opponent(ready.mover))) {
      keys.insert(play(position, Turn::without_push(before)).key());
      continue;
    }
    for (const bool gipf : {false, true}) {
      for (int number = 0; number < kPushCount && can_enter(ready, gipf); ++number) {
        const auto push = static_cast<Push>(number);
        if (!is_open(push, ready.occupied())) continue;
        Position pushed = ready;
        push_piece(pushed, push, gipf);
        for (const Bitboard after : takes_after.find(rules, pushed))
          keys.insert(play(position, Turn(before, push, gipf, after)).key());
      }
    }
  }
  return keys;
}

// Shards store turns by their indices, so the order must never change.
TEST(Properties, WithAChoiceOfTakesEachPositionIsListedOnceByTakeAndThenByPush) {
  TurnList list;
  TakeFinder finder;
  for (const Rules& rules : {Rules::of(RuleSet::kStandard), Rules::of(RuleSet::kTournament)}) {
    int choices = 0;
    for (int seed = 0; seed < 500; ++seed) {
      const Game game = random_game(rules, seed);
      for (const Position& position : game.positions().first(game.turns().size())) {
        const auto takes = finder.find(rules, position);
        if (takes.size() < 2) continue;
        ++choices;
        list.generate(rules, position);
        std::set<uint64_t> keys;
        for (const Turn turn : list.turns()) keys.insert(play(position, turn).key());
        ASSERT_EQ(keys.size(), list.size()) << position_text(position);
        ASSERT_TRUE(keys == keys_by_brute_force(rules, position)) << position_text(position);
        const auto rank = [&](Turn turn) {
          return std::tuple(std::ranges::find(takes, turn.taken_before()) - takes.begin(),
                            turn.enters_gipf(), static_cast<int>(turn.push()));
        };
        ASSERT_TRUE(std::ranges::is_sorted(list.turns(), {}, rank)) << position_text(position);
      }
    }
    EXPECT_GT(choices, 50);
  }
}

TEST(Properties, SettlingGivesWhatListingTheTurnsGives) {
  TurnList list;
  int changed = 0;
  for (const Position& position : random_positions(100)) {
    list.generate({}, position);
    const Position expected = list.settled();
    list.settle({}, position);
    ASSERT_EQ(list.settled(), expected) << position_text(position);
    ASSERT_EQ(list.size(), 0U);
    changed += expected != position ? 1 : 0;
  }
  EXPECT_GT(changed, 20);
}

TEST(Properties, SymmetriesCarryTurnsAndActionsOver) {
  TurnList list;
  TurnList image_list;
  for (const Position& position : random_positions(4)) {
    list.generate({}, position);
    for (int number = 0; number < kSymmetryCount; ++number) {
      const auto symmetry = static_cast<Symmetry>(number);
      const Position image = transformed(position, symmetry);
      image_list.generate({}, image);
      ASSERT_EQ(image_list.encodings().size(), list.encodings().size());
      for (const ActionEncoding& encoding : list.encodings()) {
        const Turn turn = list[encoding.turn];
        ASSERT_EQ(play(image, transformed(turn, symmetry)),
                  transformed(play(position, turn), symmetry));
        const auto index = image_list.find(transformed(turn, symmetry));
        ASSERT_TRUE(std::ranges::any_of(image_list.encodings(), [&](const ActionEncoding& other) {
          return other.turn == index && other.move_features == encoding.move_features &&
                 (!turn.has_push() || other.action == transformed(encoding.action, symmetry));
        }));
      }
    }
  }
}

TEST(Properties, TheTwelveSymmetriesDiffer) {
  std::set<Bitboard> images;
  for (int number = 0; number < kSymmetryCount; ++number) {
    images.insert(transformed(bit(spot_at({1, 3})), static_cast<Symmetry>(number)));
  }
  EXPECT_EQ(images.size(), 12U);
}

TEST(Properties, TextRoundTrips) {
  TurnList list;
  for (const Position& position : random_positions(10)) {
    ASSERT_EQ(parse_position(position_text(position)), position);
    list.generate({}, position);
    for (const Turn turn : list.turns()) {
      const std::string text = turn_text(position, turn);
      ASSERT_EQ(play(position, parse_turn({}, position, text)), play(position, turn)) << text;
    }
  }
}

TEST(Properties, RowsOfEveryLengthAreFoundAndTaken) {
  for (const uint8_t length : {3, 4, 5}) {
    Rules rules = Rules::of(RuleSet::kBasic);
    rules.row_length = length;
    for (int seed = 0; seed < 50; ++seed) {
      const Game game = random_game(rules, seed);
      for (const Position& position : game.positions()) {
        ByColour<int> longest;
        for (const Line& line : kLines) {
          ByColour<int> run;
          for_each_spot(line.spots, [&](Spot spot) {
            for (const Colour colour : kColours) {
              run[colour] = (position.pieces[colour] & bit(spot)) != 0 ? run[colour] + 1 : 0;
              longest[colour] = std::max(longest[colour], run[colour]);
            }
          });
        }
        ASSERT_EQ(has_row(position.own(), length), longest[position.mover] >= length);
        ASSERT_LT(longest[opponent(position.mover)], length);
      }
    }
  }
}

TEST(Properties, WaitingRowsAreTakenForTheMostMaterial) {
  TurnList list;
  list.generate({}, parse_position("...B/...../....../.wWwwB./....../...../...W w 5 5 -"));
  EXPECT_EQ(position_text(list.settled()), "...B/...../....../..W..../....../...../...W w 8 5 -");
}

}  // namespace
}  // namespace gipfel
