#include "frontends/play/play.h"

#include <sstream>

#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"
#include "frontends/play/opponent.h"
#include "frontends/play/saved_game.h"
#include "tests/small_models.h"
#include "tests/stack_positions.h"
#include "tests/support.h"

namespace gipfel {
namespace {

const std::string crossing_rows = "...b/.w.../..w.../wwww.../...w../...../.... w 5 5 -";

class Play : public testing::Test {
 protected:
  Play() {
    options.choose_classic(1);
    options.record = folder / "game.txt";
  }

  std::string typed(const std::string& lines) const {
    std::istringstream input(lines);
    std::ostringstream output;
    play_in_terminal(options, input, output);
    return output.str();
  }

  void start_from(const std::string& position) const {
    const Game game(Rules::of(RuleSet::kBasic), parse_position(position));
    folder.write("game.txt", record_text({game, {}, {}}));
  }

  std::string saved_text() const { return read_file(folder / "game.txt", kMaxSavedGameBytes); }
  AnyGame saved() const { return parse_records(saved_text()).at(0).game; }

  TempFolder folder;
  PlayOptions options;
};

TEST_F(Play, TheComputerAnswersAndTheRecordKeepsUp) {
  const std::string screen = typed(
      "\xEF\xBB\xBF"
      "C2\r\n\nquit\nd2\n");
  EXPECT_TRUE(contains(screen, "1. White plays c2\n2. Black plays "));
  EXPECT_TRUE(contains(screen, "The game is unfinished."));
  EXPECT_EQ(saved().length(), 2);
}

TEST_F(Play, IllegalInputSaysWhyAndAsksAgain) {
  const std::string screen = typed("e5\nb2\n\x1b[2J\n" + std::string(5000, 'a') + "\nc2\n");
  EXPECT_TRUE(contains(screen, "e5 is not next to a dot"));
  EXPECT_TRUE(contains(screen, "b2 is occupied"));
  EXPECT_TRUE(contains(screen, "longer than 512"));
  EXPECT_EQ(screen.find('\x1b'), std::string::npos);
  EXPECT_EQ(saved().length(), 2);
}

TEST_F(Play, HelpAndMovesPlayNothing) {
  const std::string screen = typed("help\nmoves\nboard\n");
  EXPECT_TRUE(contains(screen, "take back your last turn"));
  EXPECT_TRUE(contains(screen, "  a1-c3  "));
  EXPECT_TRUE(saved().turns().empty());
}

TEST_F(Play, AHintIsTheSameAgainstEveryOpponent) {
  // The end is near, so the search soon proves its turn.
  start_from("b.../w..../b.wwb./w....w./...w../...w./.b.b w 2 3 -");
  const auto hint = [&] {
    const std::string screen = typed("hint\n");
    const size_t start = screen.find("Try ") + 4;
    return screen.substr(start, screen.find('\n', start) - start);
  };
  const AnyGame game = saved();
  const std::string best = turn_text(game.position(), Opponent({}, false).choose(game));
  EXPECT_EQ(hint(), best);
  options.player = Searchers::index_of("mcts");
  options.limits = {.simulations = 1, .level = 1};
  while (turn_text(game.position(), Opponent(options, false).choose(game)) == best)
    ASSERT_LT(++options.seed, 50U) << "The weak opponent must miss that turn.";
  EXPECT_EQ(hint(), best);
  EXPECT_TRUE(saved().turns().empty());
}

TEST_F(Play, ResigningEndsTheGameForGood) {
  EXPECT_TRUE(contains(typed("c2\nResign\nd2\n"), "Black wins: White resigned. You lose."));
  EXPECT_EQ(parse_records(saved_text()).at(0).result_text(), "Black wins: White resigned");
  EXPECT_EQ(saved().length(), 2);
  EXPECT_TRUE(contains(error_of([&] { typed("d2\n"); }), "its game is over"));
}

TEST_F(Play, ASwapIsKeptWithTheTurnBeforeIt) {
  folder.write("game.txt",
               "gipfel-record: 2\nrules: standard pie=true\nwhite: human\nswapped: yes\nc2 f7\n");
  EXPECT_TRUE(contains(typed("undo\n"), "no turn to take back"));
  EXPECT_TRUE(contains(saved_text(), "swapped: yes"));
}

TEST_F(Play, UndoTakesBackBothTurnsButNotTheComputersOpening) {
  options.human = Colour::kBlack;
  EXPECT_TRUE(contains(typed("a1-b2\nundo\nundo\n"), "no turn to take back"));
  EXPECT_EQ(saved().length(), 1);
}

TEST_F(Play, AChoiceOfTakeIsANumberedMenu) {
  start_from(crossing_rows);
  const std::string screen = typed("h2\n3\n99999999999999999999\n2\n");
  EXPECT_TRUE(contains(screen, "   1  xe2,e3,e4,e5;h2\n   2  xc3,d4,e5,f5;h2\n"));
  EXPECT_TRUE(contains(screen, "Type a number from 1 to 2"));
  EXPECT_TRUE(contains(screen, "1. White plays xc3,d4,e5,f5;h2\n"));
}

TEST_F(Play, SaysWhoWonAndWhy) {
  start_from("w.../...../....../......./....../...../...b w 1 0 -");
  EXPECT_TRUE(contains(typed("e2\n"), "White wins: Black has no piece to push. You win!"));
  start_from("w.../...../....../......./....../...../...b w 1 5 -");
  EXPECT_TRUE(contains(typed("e2\n"), "Black wins: White has no piece to push. You lose."));
  EXPECT_EQ(saved().winner(), Colour::kBlack);
}

TEST_F(Play, ResumesWithTheRecordsRulesAndSides) {
  options.human = Colour::kBlack;
  options.rules = Rules::of(RuleSet::kBasic);
  typed("a1-b2\n");
  options.human = Colour::kWhite;
  options.rules = Rules();
  EXPECT_TRUE(contains(typed("i1-h2\n"), "basic rules. You are Black"));
  EXPECT_EQ(saved().length(), 5);
}

TEST_F(Play, NeverOverwritesAnythingButOneUnfinishedRecord) {
  const std::string unfinished = record_text({Game(), {}, {}});
  for (const std::string& text :
       {std::string(), std::string("note: buy milk\n"), unfinished + unfinished, unfinished + "e5",
        record_text({random_game(Rules(), 1), {}, {}})}) {
    folder.write("game.txt", text);
    EXPECT_TRUE(contains(error_of([&] { typed("c2\n"); }), "will not overwrite"));
    EXPECT_EQ(saved_text(), text);
  }
}

TEST_F(Play, PlaysAModelAndRefusesATransformer) {
  options.player = Searchers::index_of("mcts");
  options.limits = {.simulations = 20};
  options.model = folder / "model";
  save_model(folder / "model", lively_model(kSmallLine));
  const std::string screen = typed("c2\n");
  EXPECT_TRUE(contains(screen, "against model at 20 simulations"));
  EXPECT_TRUE(contains(screen, "has not learned these rules"));
  EXPECT_EQ(saved().length(), 2);
  save_model(folder / "model", lively_model(kSmallTransformer));
  EXPECT_TRUE(contains(error_of([&] { typed(""); }), "is a transformer"));
}

TEST_F(Play, UltimateHasItsHelpAndResumesWithTheShippedModel) {
  options.rules = ultimate;
  EXPECT_TRUE(contains(typed("help\nGe2\n"), "TAMSK  earns an extra push"));
  options.rules = Rules();
  options.player = Searchers::index_of("mcts");
  options.limits = {.simulations = 8};
  const std::string screen = typed("Ye1-e2\n");
  EXPECT_TRUE(contains(screen, "hand t3z3d3y2p3"));
  EXPECT_FALSE(contains(screen, "has not learned"));
  EXPECT_EQ(saved().length(), 4);
}

TEST_F(Play, ACoverWins) {
  folder.write("game.txt",
               record_text({AnyGame(ultimate, parse_stack_position(kWonByACover)), {}, {}}));
  const std::string screen = typed("e5>e4\ne5>e6\n");
  EXPECT_TRUE(contains(screen, "Cannot play"));
  EXPECT_TRUE(contains(screen, "White wins: Black's last GIPF piece is covered. You win!"));
}

TEST(TurnChoices, EveryTurnIsAmongTheChoicesForItsPushAndTheOnlyOneForItsFullText) {
  const Rules rules;
  TurnList list;
  int menus = 0;
  for (const Position& position : random_positions(6)) {
    list.generate(rules, position);
    for (const Turn turn : list.turns()) {
      if (!turn.takes()) continue;
      const std::string text = turn_text(position, turn);
      EXPECT_EQ(turn_choices(rules, position, text).size(), 1) << text;
      std::vector<std::string> steps;
      for (const std::string_view step : split(text, ';')) {
        steps.emplace_back(step.starts_with('x') ? "x" : step);
      }
      const auto choices = turn_choices(rules, position, join(steps, ";"));
      menus += choices.size() > 1 ? 1 : 0;
      const auto after = [&](const StackTurn& each) { return play(position, plain_turn(each)); };
      EXPECT_EQ(std::ranges::count(choices, play(position, turn), after), 1) << text;
    }
  }
  EXPECT_GT(menus, 0);
}

}  // namespace
}  // namespace gipfel
