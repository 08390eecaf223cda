#include "arena/ugi/outside_engine.h"

#include <unistd.h>

#include <thread>

#include "base/numbers.h"
#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "tests/support.h"

namespace gipfel {
namespace {

class Outside : public testing::Test {
 protected:
  // A shell script that logs its process id and its input. `cases` come before the usual ones.
  OutsideEngineSettings mock(const std::string& cases = "") const {
    const Path script = folder.write("mock.sh", R"(echo $$ >> "$1/ids"
while read -r line; do
  echo "$line" >> "$1/log"
  case "$line" in
    )" + cases + R"(
    ugi) printf 'option name Rules type string default standard\r\noption name My Style type string\r\nugiok\r\n';;
    isready) echo readyok;;
    go*) echo 'info nodes 1'; echo 'bestmove a1-b2';;
    quit) exit;;
  esac
done
)");
    OutsideEngineSettings settings;
    settings.command = {"/bin/sh", script.string(), folder.path().string()};
    settings.limits.simulations = 7;
    return settings;
  }

  std::string log() const { return read_file(folder / "log", 1 << 20); }

  std::vector<pid_t> started() const {
    const std::string text = read_file(folder / "ids", 1 << 20);
    std::vector<pid_t> ids;
    for (const auto word : split_words(text))
      ids.push_back(static_cast<pid_t>(parse_integer(word)));
    return ids;
  }

  static bool is_gone(pid_t id) { return getpgid(id) < 0; }

  static Turn ask(Player<Gipf>& player, const Game& game = Game()) {
    Random random(1);
    return think(player, nullptr, game, random).turn;
  }

  // Returns the engine's fault, and checks that its process is gone while the pool is still there.
  std::string fault_of(const OutsideEngineSettings& settings,
                       const StopFlag* stop = nullptr) const {
    OutsideEngine engine(settings, stop);
    try {
      ask(*engine.make_player());
    } catch (const PlayerFault& fault) {
      EXPECT_TRUE(is_gone(started().back()));
      EXPECT_TRUE(contains(fault.what(), "position: " + position_text(Game().position())));
      return fault.what();
    }
    return "(no fault)";
  }

  TempFolder folder;
};

TEST_F(Outside, SpeaksTheProtocolAndQuits) {
  OutsideEngineSettings settings = mock();
  settings.options = {{"my style", "$(wild) one"}};
  settings.limits.depth = 3;
  settings.limits.seconds = 250;
  Game game(parse_rules("basic reserve.black=13"));
  game.play(parse_turn(game.rules(), game.position(), "e1-e2"));
  EXPECT_EQ(turn_text(game.position(), ask(*OutsideEngine(settings).make_player(), game)), "a1-c3");
  EXPECT_EQ(log(),
            "ugi\nsetoption name My Style value $(wild) one\nisready\n"
            "setoption name Rules value {base: basic, reserve: {black: 13}}\n"
            "uginewgame\nisready\n"
            "position startpos moves e1-e3\n"
            "isready\ngo nodes 7\nquit\n");
  EXPECT_TRUE(is_gone(started().at(0)));
}

TEST_F(Outside, SendsAPositionThatIsNotTheEnginesOwnStart) {
  ask(*OutsideEngine(mock("ugi) echo ugiok;;")).make_player(), Game(Rules::of(RuleSet::kBasic)));
  EXPECT_TRUE(
      contains(log(), "position fen b..w/...../....../w.....b/....../...../b..w w 12 12 -\n"));
}

TEST_F(Outside, KeepsATimeBesideAnotherLimitByStop) {
  OutsideEngineSettings settings = mock("go*) ;; stop) echo 'bestmove a1-b2 ponder c2';;");
  settings.limits.seconds = 0.01;
  ask(*OutsideEngine(settings).make_player());
  EXPECT_TRUE(contains(log(), "go nodes 7\nstop\n"));
}

TEST_F(Outside, SendsNoRulesToAnEngineWithoutThatOption) {
  ask(*OutsideEngine(mock("ugi) echo ugiok;;")).make_player());
  EXPECT_EQ(log().find("setoption"), std::string::npos);
}

TEST_F(Outside, ReusesProcessesAndStartsOneForEachGameInProgress) {
  OutsideEngine engine(mock());
  engine.probe();
  for (int game = 0; game < 3; ++game) ask(*engine.make_player());
  ASSERT_EQ(started().size(), 1);
  EXPECT_EQ(getpgid(started()[0]), started()[0]);

  std::vector<std::unique_ptr<Player<Gipf>>> players(4);
  std::vector<std::jthread> threads;
  threads.reserve(players.size());
  for (auto& player : players) threads.emplace_back([&] { ask(*(player = engine.make_player())); });
  threads.clear();
  EXPECT_EQ(started().size(), 4);
}

TEST_F(Outside, KillsAnEngineThatIgnoresQuit) {
  OutsideEngine(mock("quit) exec sleep 1000;;")).probe();
  EXPECT_TRUE(is_gone(started().at(0)));
}

TEST_F(Outside, ReportsAnExitWithItsStatusAndLastLines) {
  const std::string fault =
      fault_of(mock(R"(go*) seq 101 130; printf 'out of \033cheese' >&2; exit 3;;)"));
  EXPECT_TRUE(contains(fault, "exited with status 3"));
  EXPECT_TRUE(contains(fault, "stdout: 121\n"));
  EXPECT_TRUE(contains(fault, "stderr: out of ?cheese"));
  EXPECT_EQ(fault.find("stdout: 120"), std::string::npos);
}

TEST_F(Outside, NamesEachKindOfFault) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"go*) kill -TERM $$;;", "crashed with signal 15"},
      {"go*) sleep 1000 & exit 4;;", "exited with status 4"},
      {"go*) exec sleep 1000 >&-;;", "closed its output"},
      {"isready) exec <&-; echo readyok; sleep 0.2; exit 5;;", "exited with status 5"},
      {"go*) exec yes info string and so on and so on and so on;;", "flooded its output"},
      {"go*) exec cat /dev/zero >&2;;", "flooded its output, with a line"},
      {"go*) echo bestmove e5;;", "illegal turn: turn 'e5'"},
      {"go*) echo bestmove resign;;", "unreadable turn 'resign'"},
      {"go*) echo bestmove;;", "unreadable turn ''"},
      {"setoption*) echo info string error: no;;", "refused the rules"}};
  for (const auto& [behaviour, message] : faults) {
    EXPECT_TRUE(contains(fault_of(mock(behaviour)), message)) << behaviour;
  }
}

TEST_F(Outside, ReportsAHangEvenWhileTheEngineTalksOrWillNotRead) {
  for (const std::string behaviour :
       {"go*) ;;", "go*) while echo info; do sleep 0.05; done;;",
        "ugi) echo option name Long; echo ugiok; exec sleep 1000;;"}) {
    OutsideEngineSettings settings = mock(behaviour);
    if (behaviour.starts_with("ugi")) settings.options = {{"Long", std::string(1 << 20, 'a')}};
    settings.timeout = 0.5;
    EXPECT_TRUE(contains(fault_of(settings), "it hung")) << behaviour;
  }
}

TEST_F(Outside, StartsANewProcessAfterAFault) {
  OutsideEngine engine(mock("go*) echo bestmove e5;;"));
  for (int game = 0; game < 2; ++game) EXPECT_THROW(ask(*engine.make_player()), PlayerFault);
  EXPECT_EQ(started().size(), 2);
}

TEST_F(Outside, TheStopFlagEndsTheWait) {
  StopFlag stop = false;
  const std::jthread stopper([&](const std::stop_token& done) {
    while (!exists(folder / "thinking") && !done.stop_requested()) usleep(1000);
    stop = true;
  });
  EXPECT_TRUE(contains(fault_of(mock(R"(go*) : > "$1/thinking";;)"), &stop), "it was stopped"));
}

TEST_F(Outside, WrongSettingsFailBeforeAnyGame) {
  const auto failure = [](const OutsideEngineSettings& settings) {
    return error_of([&] { OutsideEngine(settings).probe(); });
  };
  OutsideEngineSettings settings = mock("setoption*) echo info string error: no such option;;");
  settings.options = {{"Hash", "1"}};
  EXPECT_TRUE(contains(failure(settings), "it has no option 'Hash'"));
  settings.options = {{"My Style", "1"}};
  EXPECT_TRUE(contains(failure(settings), "refused an option"));
  settings.options = {{"Hash", "1\nquit"}};
  EXPECT_TRUE(contains(failure(settings), "control character"));
  settings.options = {};
  settings.command = {"no-such-gipf-engine; true"};
  EXPECT_TRUE(contains(failure(settings), "cannot be started: No such file"));
  settings.limits.simulations = 0;
  EXPECT_TRUE(contains(failure(settings), "needs a limit"));
  settings.command = {};
  EXPECT_TRUE(contains(failure(settings), "needs a command"));
}

}  // namespace
}  // namespace gipfel
