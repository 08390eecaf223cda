#include "arena/ugi/outside_engine.h"
#include "core/text/rules_text.h"
#include "search/random_player.h"
#include "tests/frontends/engine/conversation.h"
#include "tests/random_games.h"

namespace gipfel {
namespace {

const std::string program = GIPFEL_BIN_DIR "/gipfel-engine";

OutsideEngineSettings engine_with(const std::vector<std::string>& arguments) {
  OutsideEngineSettings settings;
  settings.command = {program};
  settings.command.insert(settings.command.end(), arguments.begin(), arguments.end());
  settings.limits.simulations = 50;
  return settings;
}

std::string failure_with(const std::vector<std::string>& arguments) {
  return error_of([&] { OutsideEngine(engine_with(arguments)).probe(); });
}

Game played_out(const Rules& rules, Player<Gipf>& white, Player<Gipf>& black) {
  Game game(rules);
  Random random(1);
  while (!game.winner() && game.turns().size() < 400) {
    Player<Gipf>& mover = game.position().mover == Colour::kWhite ? white : black;
    game.play(think(mover, nullptr, game, random).turn);
  }
  return game;
}

TEST(Program, PlaysWholeGamesUnderEachRuleSetWithEachPlayer) {
  OutsideEngineSettings classic_settings = engine_with({});
  classic_settings.options = {{"Player", "classic"}};
  OutsideEngine classic(classic_settings);
  OutsideEngine mcts(engine_with({"--model", small_model_file().string()}));
  std::vector<Rules> variants = every_rule_set;
  variants.push_back(parse_rules("basic reserve.black=15"));
  for (const Rules& rules : variants) {
    RandomPlayer random;
    EXPECT_EQ(played_out(rules, random, *classic.make_player()).winner(), Colour::kBlack);
    EXPECT_TRUE(played_out(rules, *mcts.make_player(), *classic.make_player()).winner());
  }
}

TEST(Program, ABadModelEndsItWithAnError) {
  const TempFolder folder;
  const std::string junk = failure_with({"--model", folder.write("junk", "not a model").string()});
  EXPECT_TRUE(contains(junk, "exited with status 1"));
  EXPECT_TRUE(contains(junk, "not a safetensors file"));
  EXPECT_TRUE(contains(failure_with({"--model", (folder / "missing").string()}), "cannot read"));
  save_model(folder / "big", random_model(kSmallTransformer, 1));
  EXPECT_TRUE(contains(failure_with({"--model", (folder / "big").string()}), "is a transformer"));
}

TEST(Program, PrintsItsVersionAndHelp) {
  EXPECT_TRUE(
      contains(failure_with({"--version"}), "status 0 before ugiok\n  stdout: gipfel-engine "));
  EXPECT_TRUE(contains(failure_with({"--help"}), "--model FILE"));
}

}  // namespace
}  // namespace gipfel
