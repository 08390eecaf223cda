#include <algorithm>

#include "base/value.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "tests/random_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

constexpr auto kForced = "..../...../....../.wwwb.b/....../...../.... w 5 5 -";
constexpr auto kChoice = "...B/...../....../.wwwB../....../...../...W w 5 5 -";

// Returns the turn in official notation, or the error.
std::string respelled(const char* fen, const std::string& text,
                      ForcedTakes forced = ForcedTakes::kMustBeWritten) {
  const Position position = parse_position(fen);
  try {
    return turn_text(position, parse_turn({}, position, text, forced));
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(TurnText, EverySpellingReadsAsTheOfficialOne) {
  for (const char* text : {"e1-e8;xe6,e5,e4,e3,e2", "E2:X", "d1-e2;xe2,e3;xe4,e5,e6*"}) {
    EXPECT_EQ(respelled(kForced, text), "e2;xe2,e3,e4,e5,e6*") << text;
  }
  EXPECT_EQ(respelled(kForced, "e2", ForcedTakes::kMayBeLeftOut), "e2;xe2,e3,e4,e5,e6*");
  const auto* const open = "..../...../....../W.....B/....../...../.... w 16 16 wb";
  EXPECT_EQ(respelled(open, "G6"), "g6");
  EXPECT_EQ(respelled(open, "gg6"), "Gg6");
}

TEST(TurnText, ErrorsSayWhy) {
  EXPECT_TRUE(contains(respelled(kChoice, "e2;x"),
                       "ambiguous; write e2;xe2,e3,e4,e5 or e2;xe2,e3,e4,e5,Ge6*"));
  EXPECT_TRUE(contains(respelled(kForced, "e2"), "after the push must be xe2,e3,e4,e5,e6*"));
  EXPECT_TRUE(contains(respelled(kForced, "b2;x"), "no row to take"));
  EXPECT_TRUE(contains(respelled(kForced, "e8"), "e8 is occupied"));
  EXPECT_TRUE(contains(respelled(kForced, "e2;xGe2,e3,e4,e5,e6"), "e2 is not a GIPF piece"));
  EXPECT_TRUE(contains(respelled(kForced, "a1-e2"), "on no line"));
  EXPECT_TRUE(contains(respelled(kForced, "z9"), "not a spot"));
  EXPECT_TRUE(contains(respelled(kForced, std::string(600, ';')), "longer than"));
}

TEST(PositionText, ErrorsNameTheField) {
  const auto error = [](const std::string& text) {
    return error_of([&] { parse_position(text); });
  };
  const std::string board = "B..W/...../....../W.....B/....../...../B..W";
  EXPECT_TRUE(contains(error(board + " w 12 12"), "5 fields"));
  EXPECT_TRUE(contains(error(board + ". w 12 12 -"), "column h has 5 spots"));
  EXPECT_TRUE(contains(error(board + " x 12 12 -"), "side to move"));
  EXPECT_TRUE(contains(error(board + " w 268 12 -"), "reserve"));
  EXPECT_TRUE(contains(error(board + " w 12 25 -"), "Black has 31 pieces"));
  EXPECT_TRUE(contains(error(board + " w 12 12 bw"), "GIPF entry"));
}

TEST(RulesText, StartsAndHandicaps) {
  EXPECT_EQ(position_text(parse_rules("Standard").start()),
            "B..W/...../....../W.....B/....../...../B..W w 12 12 -");
  EXPECT_EQ(position_text(parse_rules("tournament").start()),
            "..../...../....../......./....../...../.... w 18 18 WB");
  const Rules handicap = parse_rules("basic reserve.black=13");
  EXPECT_EQ(position_text(handicap.start()),
            "b..w/...../....../w.....b/....../...../b..w w 12 13 -");
  EXPECT_EQ(rules_text(handicap), "basic reserve.black=13");
  EXPECT_EQ(read_rules(write_rules(handicap)), handicap);
  EXPECT_THROW(parse_rules("standard reserve.white=25"), Error);
  EXPECT_THROW(parse_rules("tournament reserve.white=1"), Error);
}

TEST(Records, RoundTripSeveralToAFile) {
  std::string text;
  for (const Rules& rules : every_rule_set) {
    text += record_text({random_game(rules, 1), {{"a\nb", "c"}}, ""});
  }
  const auto records = parse_records(text);
  ASSERT_EQ(records.size(), 3U);
  for (size_t i = 0; i < 3; ++i) {
    EXPECT_TRUE(std::ranges::equal(records[i].game.as<Gipf>().positions(),
                                   random_game(every_rule_set[i], 1).positions()));
    EXPECT_EQ(records[i].players[Colour::kWhite], "a?b");
  }
}

TEST(Records, ReadAsSavedAndNameTheBadLine) {
  EXPECT_EQ(parse_records("\xEF\xBB\xBFRules: Basic\r\n\r\nC2 d2 # fine\r\n")[0].game.length(), 2U);
  EXPECT_TRUE(
      contains(error_of([] { parse_records("c2\n\nc2"); }), "line 3: turn 2, by Black: 'c2'"));
  EXPECT_TRUE(contains(error_of([] { parse_records("gipfel-record: 3"); }), "version"));
}

}  // namespace
}  // namespace gipfel
