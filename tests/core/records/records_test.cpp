#include <functional>

#include "base/text.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"
#include "tests/random_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

using Style = std::function<std::string(size_t number, const std::string& turn)>;

const std::vector<Style> styles{
    [](size_t, const std::string& turn) { return turn + "\r\n"; },
    [](size_t, const std::string& turn) { return to_lower(turn) + " / "; },
    [](size_t n, const std::string& turn) {
      return n % 2 == 0 ? fmt::format("{}. {}/", n / 2 + 1, turn) : turn + "\n";
    },
    [](size_t n, const std::string& turn) {
      return fmt::format("{}.{}!? {{good,\n e2 was not}} ", n + 1, turn);
    },
    [](size_t n, const std::string& turn) {
      return fmt::format("{}) {} # x e5\n", n + 1, replaced(turn, ";", " "));
    },
    [](size_t n, const std::string& turn) {
      return fmt::format(
          "{}{}\n", n % 2 == 0 ? "White: " : "Black: ",
          replaced(replaced(replaced(replaced(turn, "-", " – "), ",", ", "), ";", "; "), "x",
                   "x "));
    }};

TEST(TypedRecords, ReadInEveryStyleAndFindTheirOwnRules) {
  for (const Rules& rules : every_rule_set) {
    for (size_t seed = 0; seed < 10 * styles.size(); ++seed) {
      const Game game = random_game(rules, seed);
      std::string text = rules.base == RuleSet::kBasic ? "Club night (Basic game)\n\n"
                                                       : "2026 Autumn tournament, round 3\n";
      for (size_t i = 0; i < game.turns().size(); ++i)
        text += styles[seed % styles.size()](i, turn_text(game.positions()[i], game.turns()[i]));
      const auto records = parse_records(text + "\n1-0 Black resigns.\n");
      ASSERT_EQ(records.size(), 1U);
      ASSERT_EQ(records[0].game.position().tops(), game.position()) << text;
      ASSERT_TRUE(records[0].has_guessed_rules);
    }
  }
}

TEST(TypedRecords, BasicShowsInATakeThatStandardWouldNotAllow) {
  // Under Standard the row would hold a GIPF piece, and the take could not be left out.
  EXPECT_EQ(parse_records("e1-e3 b3 e1-e4 c6 e1-e5").at(0).game.rules().base, RuleSet::kBasic);
  EXPECT_EQ(parse_records("e1-e3 b3 e1-e4 c6 e1-e5;xe2,e3,e4").at(0).game.rules().base,
            RuleSet::kStandard);
}

TEST(TypedRecords, APositionAloneIsAGame) {
  const std::string text = "b..w/...../....../w.....b/....../...../b..w b 12 11 -";
  const Game game = parse_records("From the club\n" + text + "\n").at(0).game.as<Gipf>();
  EXPECT_EQ(position_text(game.position()), text);
  EXPECT_EQ(game.rules().base, RuleSet::kBasic);
}

TEST(TypedRecords, AnErrorNamesTheTurnAndKeepsItsPosition) {
  try {
    parse_records("1. c2 d2\n2. f2 c2\n");
    FAIL();
  } catch (const RecordError& error) {
    EXPECT_TRUE(contains(error.what(), "line 2: turn 4, by Black: 'c2': c2 is occupied"));
    EXPECT_EQ(count(error.position.occupied()), 9);
  }
  EXPECT_TRUE(contains(error_of([] { parse_records("c22 d2"); }), "turn 1, by White: 'c22'"));
  EXPECT_TRUE(contains(error_of([] { parse_records("c2\nd2 {oops\nf2"); }), "line 2: a comment"));
  EXPECT_TRUE(parse_records("Just a letter.\nNo game here.\n").empty());
}

// Returns the clicks that play a game, or none if it has a take whose rows cross.
std::string boardspace_text(const Game& game, bool dithers) {
  constexpr std::array kNames{"gipf", "Gipf-standard 101", "gipf-tournament"};
  std::string text =
      fmt::format("(;\nGM[gipf]VV[1]\nSU[{}]\nP0[id \"Ann\"]\nP1[id \"B\\]o\"]\n; P0[0 Start P0]\n",
                  kNames[static_cast<size_t>(game.rules().base)]);
  const auto place = [](Coordinates at) {
    return fmt::format("{} {}", static_cast<char>('E' + at.x), coordinates_text(at)[1]);
  };
  for (size_t i = 0; i < game.turns().size(); ++i) {
    const Turn turn = game.turns()[i];
    Position now = game.positions()[i];
    const auto click = [&](const std::string& what) {
      text += fmt::format("; P{}[{} {}]TM[10]\n", i % 2, i + 1, what);
    };
    const auto choose = [&](Bitboard taken) {
      const Bitboard rows = spots_in_rows(game.rules(), now, now.mover);
      for_each_spot(rows & now.gipfs & (taken ^ now.other()),
                    [&](Spot spot) { click("Preserve " + place(coordinates_of(spot))); });
      if ((taken & ~now.gipfs) != 0 && dithers)
        click("Remove " + place(coordinates_of(lowest_spot(taken & ~now.gipfs))));
      take(now, taken);
      return rows == 0 || std::ranges::any_of(
                              kLines, [&](const Line& line) { return (rows & ~line.spots) == 0; });
    };
    if (!choose(turn.taken_before()) || !turn.has_push()) return "";
    if (can_enter(game.positions()[i], true) && !turn.enters_gipf()) click("Standard");
    const std::string dot = place(dot_of(turn.push()));
    const std::string entry = place(coordinates_of(entry_of(turn.push())));
    const std::vector<std::string> slow{"Pick W 0",      "Dropb A 1",      "Pickb A 1",
                                        "Dropb " + dot,  "Dropb " + entry, "Pickb " + entry,
                                        "Dropb " + entry};
    for (const std::string& what :
         dithers ? slow : std::vector{"Dropb " + dot, fmt::format("SlideFrom {} {}", dot, entry)})
      click(what);
    push_piece(now, turn.push(), turn.enters_gipf());
    if (!choose(turn.taken_after())) return "";
    click("Done");
  }
  return text + ";P0[time 0:01:02]\n)\n";
}

TEST(Boardspace, ReplaysRobotsAndPeoplesClicks) {
  int games = 0;
  for (const Rules& rules : every_rule_set) {
    for (int seed = 0; seed < 40; ++seed) {
      const Game game = random_game(rules, seed);
      const std::string text = boardspace_text(game, seed % 2 == 0);
      if (text.empty()) continue;
      ++games;
      const Record record = parse_records(text).at(0);
      ASSERT_EQ(record.game.position().tops(), game.position()) << text;
      ASSERT_EQ(record.players[Colour::kBlack], "B]o");
    }
  }
  EXPECT_GT(games, 60);
}

TEST(Boardspace, BadFilesSayWhereAndWhy) {
  const auto error = [](const char* text) { return error_of([&] { parse_records(text); }); };
  EXPECT_TRUE(contains(error("(;GM[1]SZ[19];B[aa])"), "no Boardspace game"));
  EXPECT_TRUE(contains(error("(;SU[matrx])"), "'matrx'"));
  EXPECT_TRUE(contains(error("(;SU[gipf]\n;P0[1 Slide A 1 E 4])"),
                       "line 2: turn 1, by White: no line runs"));
  EXPECT_TRUE(contains(error("(;SU[gipf];P0[1 Dr"), "cut off"));
}

TEST(TypedRecords, AFirstLineOfTurnsIsNeverTakenForATitle) {
  EXPECT_EQ(parse_records("\x1B[32m1. c2 / d1-d2\x1B[0m\n2. a1-c3").at(0).game.length(), 3U);
  EXPECT_TRUE(
      contains(error_of([] { parse_records("1. cc / d1-d2\n2. a1-c3"); }), "line 1: turn 1"));
}

TEST(TypedRecords, TurnsAreNeverDroppedOrJoinedInSilence) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"1. **c2** f7\n2. a1-c3 g6", "line 1: '1. **c2** f7' does not start with a turn"},
           {"1. cc f7\n2. a1-c3 g6", "names the spot f7"},
           {"Opening: c2 f7\na1-c3 g6", "put # in front of a title"},
           {"White: **c2**\nBlack: f7", "names the spot c2"},
           {"1. cc ff\n2. c2 g6", "line 2: turn 1, by White: the number 2 does not fit"},
           {"1. c2 f7\n2. a1-c3 g6\n4. d2 f2", "line 3: turn 5, by White: the number 4"},
           {"1. c2 f7\n3. a1-c3 g6", "line 2: a move number is skipped"},
           {"1. c2 f7\n2. a1-c3\n3. g6 d2", "the number 3 does not fit"},
           {"1. c2 f7\n\n1. d2 g6", "line 3: turn 3, by White: the number 1"},
           {"1 c2 f7\n1 d2 g6", "the number 1"},
           {"c2 f7 1-0\nd2 g6", "the game has ended at line 1"},
           {"White: Ann\nc2 f7\nWhite: Ben\nd2 g6", "the game has ended at line 3"},
           {"White: cc\nBlack: f7", "turn 1, by White: it is marked as Black's"}}) {
    EXPECT_TRUE(contains(error_of([&given = text] { parse_records(given); }), cause));
  }
}

TEST(TypedRecords, EveryUsualNumberingIsRead) {
  for (const char* text :
       {"Moves: c2 f7\na1-c3 g6 d2", "1. c2 1... f7 2. a1-c3 2... g6 3. d2",
        "1. c2 f7\n3. a1-c3 g6\n5. d2", "2026\nGame A1\n1) c2 f7 a1-c3 g6\n3) d2\nResult: 1-0",
        "1.\nc2\nf7\n2.\na1-c3 12 g6 30\n3.\nd2\nWhite: Ann"}) {
    EXPECT_EQ(parse_records(text).at(0).game.length(), 5U) << text;
  }
  EXPECT_EQ(parse_records("b..w/...../....../w.....b/....../...../b..w b 12 11 -\n"
                          "17... c2\n18. f7 g6\n19. d2")
                .at(0)
                .game.length(),
            4U);
}

TEST(TypedRecords, SettingsAreNoGame) {
  EXPECT_TRUE(parse_records("kind: match\nseed: 1\nrules: standard\ngames: 200\n").empty());
  EXPECT_EQ(parse_records("rules: basic\n").size(), 1U);
}

TEST(TypedRecords, ABracketLeftOpenHidesNoTurn) {
  for (const char* text : {"1. Gc2 (16)\nGf7 (16\n2. Gd2 (14)\nGg6 (14)", "c2\nf7 {a\nd2 {b} g6",
                           "1) c2 f7\n2) d2 (fine g6\n3) b4 h3"})
    EXPECT_TRUE(contains(error_of([&] { parse_records(text); }), "line 2: a comment opens here"));
  EXPECT_EQ(parse_records("c2 (not d2 (why?)\nor e2) f7").at(0).game.length(), 2U);
}

TEST(TypedRecords, APositionIsFoundAfterALabel) {
  const std::string text = "b..w/...../....../w.....b/....../...../b..w b 12 11 -";
  for (const char* form : {"Position: {}", "fen {} # mine", "\"{}\"", "[FEN \"{}\"]"}) {
    const Record record = parse_records(fmt::format(fmt::runtime(form), text) + "\nc2").at(0);
    EXPECT_EQ(position_text(record.game.position(0)), text) << form;
  }
  EXPECT_EQ(parse_records("https://example.org/a/b/c/d\nc2 {" + text + "}").at(0).game.length(),
            1U);
}

TEST(TypedRecords, ATakeMayNameOnlyItsGipfPieces) {
  const std::string before = "Gb2 Ge8 Gc2 e9-e7 e2 e9-e6 e1-e3 h2 e1-e4 h3 ";
  const AnyGame game = parse_records(before + "e1-e5:xGe6").at(0).game;
  const StackPosition position = game.position(10);
  EXPECT_EQ(turn_text(position, game.turn(10)), "e1-e5;xe2,e3,e4,e5,Ge6*,e7*,e8*");
  EXPECT_TRUE(contains(error_of([&] { parse_records(before + "e1-e5:xGb2"); }), "must be"));
  EXPECT_TRUE(contains(error_of([&] { parse_records(before + "e1-e5:xe2,Ge6"); }), "must be"));
  EXPECT_THROW(parse_turn(game.rules(), position, "e1-e5;xGe6"), Error) << "as in the engine";
  EXPECT_TRUE(contains(error_of([] {
                         parse_records(
                             "W..B/.w.../..w.../wwwW.../...w../...../.... w 5 5 -\nxGe5;h2");
                       }),
                       "ambiguous"));
}

TEST(TypedRecords, ABinaryFileIsNamedAndNotQuoted) {
  Random random(1);
  std::string noise;
  while (noise.size() < 2000) noise += static_cast<char>(random.below(256));
  EXPECT_EQ(error_of([&] { parse_records(noise); }), "it is not a text file");
}

}  // namespace
}  // namespace gipfel
