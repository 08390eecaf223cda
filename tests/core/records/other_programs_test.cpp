#include "core/records/gf1.h"
#include "core/records/sgf.h"
#include "core/text/turn_text.h"
#include "tests/gf1_text.h"
#include "tests/random_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

std::string replace_first(std::string text, const std::string& part, const std::string& with) {
  return text.replace(text.find(part), part.size(), with);
}

std::string failure_of(const std::string& text) {
  return error_of([&] { parse_records(text); });
}

Game game_of(const std::string& turns) { return parse_records(turns).at(0).game.as<Gipf>(); }

TEST(Gf1, ReplaysEveryRuleSet) {
  for (const RuleSet base : {RuleSet::kBasic, RuleSet::kStandard, RuleSet::kTournament}) {
    for (int seed = 0; seed < 30; ++seed) {
      Game game = random_game(Rules::of(base), seed);
      const Record record = parse_records(gf1_text(game)).at(0);
      ASSERT_EQ(record.game.position().tops(), game.position()) << gf1_text(game);
      ASSERT_EQ(record.players[Colour::kWhite], "Ann & Al");
      game.undo();
      ASSERT_EQ(parse_records(gf1_text(game, "other game")).at(0).game.position().tops(),
                game.position());
    }
  }
}

TEST(Gf1, EndsAsGf1Does) {
  const std::string text = gf1_text(game_of("c2 d2"));
  const auto ending_with = [&](const std::string& entries) {
    return parse_records(replace_first(text, "</gamelog>", entries + "</gamelog>")).at(0);
  };
  EXPECT_EQ(parse_records(text).at(0).result_text(), "unfinished");
  EXPECT_EQ(parse_records(replace_first(text, "5.5", "-0.2")).at(0).result_text(),
            "White wins on time");
  EXPECT_EQ(ending_with("<removerow owner='o'><position>c2o</position></removerow>").game.length(),
            2U);
  EXPECT_EQ(
      ending_with("<removegipf owner='o'>e2O</removegipf><removegipf owner='o'>b5O</removegipf>"
                  "<removegipf owner='o'>h5O</removegipf>")
          .result_text(),
      "Black wins: White took their own last GIPF piece");

  int seed = 0;
  Game won;
  while (!won.winner() || !won.position().has_lost_last_gipf(won.position().mover))
    won = random_game({}, seed++);
  const auto waiting =
      "<removerow owner='o'/><removerow owner='x'/><removegipf owner='x'>e5O</removegipf>";
  const std::string goes_on =
      replace_first(gf1_text(won), "</gamelog>", waiting + std::string("</gamelog>"));
  EXPECT_EQ(parse_records(goes_on).at(0).game.position().tops(), won.position());
}

TEST(Gf1, BadFilesSayWhereAndWhy) {
  const std::string text = gf1_text(game_of("c2 d2"));
  EXPECT_TRUE(
      contains(failure_of(replace_first(text, "end='d2'", "end='z9'")), "turn 2, by Black"));
  EXPECT_TRUE(contains(failure_of(text.substr(0, 90)), "line 3: the XML is broken"));
  EXPECT_TRUE(contains(failure_of(replace_first(text, "'1'", "'2'")), "format '2'"));
  EXPECT_TRUE(contains(failure_of("# saved game for gf1\n"), "before its version 1.02"));
  std::string deep = "<gipfgame>";
  for (size_t i = 1; i < kMaxGf1Elements; ++i) deep += "<a>";
  EXPECT_TRUE(contains(failure_of(deep), "the XML is broken"));
  EXPECT_TRUE(contains(failure_of(deep + "<a>"), "3000 elements"));
}

Record boardspace(const std::string& nodes) {
  return parse_records(R"((;P1[id "al2"]SU[Gipf-standard]P0[id "al"])" + nodes + ")").at(0);
}

TEST(Boardspace, KnowsHowAGameWasWon) {
  const std::string turn = ";P0[1 Slide B 1 C 2];P0[2 Done]";
  for (const auto& [nodes, result] : std::vector<std::pair<std::string, std::string>>{
           {";P1[3 WinOnTime]", "Black wins on time"},
           {";P1[3 Slide D 1 D 2];P1[4 Resign];P1[5 Done];P1[6 Edit]",
            "White wins: Black resigned"},
           {";P1[3 Resign]", "unfinished"},
           {";P1[3 Resign];P1[4 Resign];P1[5 Done]", "unfinished"},
           {"RE[Spiel gewonnen von al2]", "Black wins"}}) {
    const Record record = boardspace(turn + nodes);
    EXPECT_EQ(record.result_text(), result);
    EXPECT_EQ(record.game.length(), 1U);
    EXPECT_EQ(parse_records(record_text(record)).at(0).result_text(), result);
  }
}

TEST(Boardspace, BlackMayStart) {
  const Game game = boardspace(";P0[0 Start P1];P1[1 Slide B 1 C 2];P1[2 Done]").game.as<Gipf>();
  EXPECT_EQ(position_text(game.position()),
            "B..W/b..../....../W.....B/....../...../B..W w 12 11 -");
}

TEST(Records, ABadGameSpoilsNoOtherInItsFile) {
  for (const char* text :
       {"(;SU[gipf](;P0[1 Slide B 1 C 2]C[(;)])(;P0[1 x]))\n(;SU[gipf];P0[1 Edit])\n(;SU[gipf])",
        "gipfel-record: 1\nc2\ngipfel-record: 1\nrules: chess\nc2\ngipfel-record: 1\n"}) {
    auto readings = read_each_record(text);
    ASSERT_EQ(readings.size(), 3U);
    EXPECT_EQ(readings[0].get().game.length(), 1U);
    EXPECT_TRUE(contains(error_of([&] { readings[1].get(); }), "line "));
    EXPECT_TRUE(readings[2].get().game.turns().empty());
  }
  EXPECT_TRUE(contains(failure_of("(;" + std::string(kMaxSgfDepth, '(')), "nested over 1000"));
}

TEST(Boardspace, TheColourMapCanGiveTheFirstPlayerBlack) {
  const Record record =
      boardspace("CM[1,0];P0[0 Start P0];P0[1 Slide B 1 C 2];P0[2 Done];P1[3 Resign];P1[4 Done]");
  EXPECT_EQ(position_text(record.game.position()),
            "W..B/b..../....../B.....W/....../...../W..B w 12 11 -");
  EXPECT_EQ(record.players[Colour::kBlack], "al");
  EXPECT_EQ(record.result_text(), "Black wins: White resigned");
}

TEST(Boardspace, TheSitesFirstGamesHadOtherReserves) {
  for (const auto& [setup, date, reserve] : std::vector<std::tuple<std::string, std::string, int>>{
           {"gipf", "Wed Dec 31 23:00:00 UTC 2008", 13},
           {"gipf-standard", "Fri Jan 16 16:59:00 UTC 2009", 10},
           {"gipf-standard", "Fri Jan 16 17:00:00 UTC 2009", 12},
           {"gipf", "Sat Feb 7 04:18:00 UTC 2009", 11},
           {"gipf-tournament", "Sun Mar 01 12:00:00 UTC 2009", 15},
           {"gipf-tournament", "Sun May 03 12:00:00 UTC 2009", 14},
           {"gipf-tournament", "Mon May 04 12:00:00 UTC 2009", 18},
           {"gipf-standard 0 100", "", 13}}) {
    const Record record = parse_records(fmt::format("(;SU[{}]DT[{}])", setup, date)).at(0);
    EXPECT_EQ(record.game.rules().reserve[Colour::kBlack], reserve) << setup << ' ' << date;
  }
}

}  // namespace
}  // namespace gipfel
