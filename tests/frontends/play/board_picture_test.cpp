#include "frontends/play/board_picture.h"

#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"
#include "tests/stack_positions.h"
#include "tests/support.h"

namespace gipfel {
namespace {

// Returns the character of a plain picture that lies where the map has that name.
char drawn_at(const std::string& picture, const std::string& name, int right = 0) {
  const std::string map = board_map();
  const auto map_lines = split(map, '\n');
  for (size_t line = 0; line < map_lines.size(); ++line) {
    const size_t column = map_lines[line].find(name);
    if (column != std::string::npos) return split(picture, '\n').at(line).at(column + right);
  }
  return '?';
}

TEST(BoardPicture, TheMapIsAHexagonFromWhitesSide) {
  const std::string map = board_map();
  const auto lines = split(map, '\n');
  EXPECT_EQ(split_words(map).size(), 61);
  EXPECT_EQ(trim(lines.at(0)), "e9");
  EXPECT_EQ(trim(lines.at(8)), "a3        c4        e5        g4        i3");
  EXPECT_EQ(trim(lines.at(16)), "e1");
}

TEST(BoardPicture, EveryPieceIsDrawnOnItsSpotWithinTheScreen) {
  for (const Position& position : random_positions(1)) {
    const std::string picture = board_picture(position, Rules());
    for_each_spot(kAllSpots, [&](Spot spot) {
      EXPECT_EQ(drawn_at(picture, coordinates_text(coordinates_of(spot))),
                stack_text(position, spot).at(0));
    });
    for (const std::string_view line : split(picture, '\n')) EXPECT_LE(line.size(), 80);
  }
}

TEST(BoardPicture, MarksTheLastTurnAndCountsLosses) {
  const Rules rules = Rules::of(RuleSet::kBasic);
  const Position before = parse_position("..../...../....../.wwwb../....../...../.... w 12 14 -");
  const auto after = [&](const std::string& text) {
    const Turn turn = parse_turn(rules, before, text, ForcedTakes::kMayBeLeftOut);
    return board_picture(play(before, turn), rules, marks_of(before, stack_turn(turn)));
  };
  EXPECT_EQ(drawn_at(after("c2"), "c2", 1), '<');
  EXPECT_EQ(drawn_at(after("c2"), "e3", 1), ' ');
  EXPECT_EQ(drawn_at(after("e2"), "e6"), 'x');
  EXPECT_TRUE(contains(after("e2"), "reserve 14, lost 1"));
  EXPECT_TRUE(contains(after("e2"), "reserve 15, lost 0"));
}

TEST(BoardPicture, ShowsTopPiecesWithinTheScreen) {
  for (const StackPosition& position : random_stack_positions(2)) {
    const std::string picture = board_picture(position, ultimate);
    for_each_spot(position.occupied(), [&](Spot spot) {
      for (int right = 0; const char letter : piece_text(position.top(spot)))
        EXPECT_EQ(drawn_at(picture, spot_text(spot), right++), letter);
    });
    for (const std::string_view line : split(picture, '\n')) EXPECT_LE(line.size(), 80);
  }
}

TEST(BoardPicture, ShowsStacksHandsAndTheUseOfAPotential) {
  const StackPosition before = parse_stack_position(kWithStacks);
  const StackTurn turn = parse_turn(ultimate, before, "d4>d5");
  const std::string picture = board_picture(play(before, turn), ultimate, marks_of(before, turn));
  for (const char* part : {"hand z1y2", "hand t1", "d5: wD bD wd\n", "e5: b W\n"})
    EXPECT_TRUE(contains(picture, part));
  EXPECT_EQ(drawn_at(picture, "d5", -1), '^');
  EXPECT_EQ(drawn_at(picture, "d4", 1), '<');
}

TEST(BoardPicture, OnlyColourUsesEscapesAndUnicode) {
  const Rules rules;
  for (const char letter : board_picture(rules.start(), rules)) {
    EXPECT_TRUE(letter == '\n' || (letter >= ' ' && letter <= '~'));
  }
  EXPECT_TRUE(contains(board_picture(rules.start(), rules, {}, true), "m(●)\x1b[0m"));
}

}  // namespace
}  // namespace gipfel
