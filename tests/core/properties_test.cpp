#include <algorithm>
#include <set>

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
