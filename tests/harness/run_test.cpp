#include "base/bytes.h"
#include "base/csv.h"
#include "experiments/kinds.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

TEST_F(Runs, TheWholeFileIsCheckedWithPlaceAndCause) {
  for (const auto& [yaml, expected] : std::vector<std::pair<std::string, std::string>>{
           {"seed: 1\n", "test.yaml:1: the key 'kind' is missing"},
           {"kind: trian\n", "test.yaml:1: kind: 'trian' is not one of train, "},
           {"kind: train\ntraining:\n  bach: 3\n",
            "test.yaml:3: bach: unknown key; the nearest valid key is 'batch'"},
           {"kind: train\nbudget:\n  time: 5\n", "test.yaml:3: time: expected a duration"},
           {"kind: train\nbudget:\n  games:\n", "test.yaml:3: games: the value is missing"},
           {"kind: train\nnetwork: {width: 100}\n",
            "test.yaml:2: network: width and hidden must be multiples of 32"},
           {"kind: train\nrules: chess\n", "test.yaml:2: rules: 'chess' is not one of basic"},
           {"kind: train\ninference: int8\nnetwork: {type: transformer}\n",
            "only through LibTorch"},
           {"kind: train\nshards: nowhere\n", "nowhere: there are no shards"},
           {"kind: match\nplayers:\n- random\n- {type: classic, simulations: 9}\n",
            "test.yaml:4: simulations: the key does not apply to a player of type classic"},
           {"kind: match\nplayers:\n- random\n- model: none\n", "test.yaml:4: none: cannot read"},
           {"kind: match\nplayers: [random, {type: ugi, depth: 1, command: ./none}]",
            "there is no program './none'"},
           {"kind: sweep\nrules: basic\ntrain: {rules: tournament}",
            "test.yaml:3: rules: they differ"},
           {"kind: match\nsprt: {elo0: 5, elo1: 1}\n", "elo1 must be above elo0"},
           {"kind: tune\nparameters: [gumbel.noise]\n",
            "not a number that this player's search uses"}}) {
    EXPECT_TRUE(contains(refusal(yaml), expected));
  }
}

TEST_F(Runs, AKeyUnderAShorthandKeepsIt) {
  const Launch launch =
      make_launch(document("{kind: match, rules: tournament, players: [classic, random]}",
                           {"rules.reserve.black=19", "players.0.depth=2"}));
  const std::string resolved = yaml_text(launch.resolved(), YamlStyle::kOneLine);
  EXPECT_TRUE(contains(resolved, "{base: tournament, reserve: {black: 19}}"));
  EXPECT_TRUE(contains(resolved, "{type: classic, name: \"\", depth: 2}"));
}

TEST_F(Runs, ARunKeepsItsKindAndMayLackNewerSettings) {
  run("match", "{kind: match, games: 2}");
  Json state = read_state_file(folder / "match" / kStateFile);
  auto& older = state["settings"].get_ref<std::string&>();
  older.insert(older.find("max_turns"), "# ");
  write_state_file(folder / "match" / kStateFile, state);
  EXPECT_TRUE(contains(error_of([&] { run("match", "{kind: match, games: 2, max_turns: 50}"); }),
                       "max_turns"));
  EXPECT_EQ(run("match", "{kind: match, games: 4}").result["games"], 4);
  EXPECT_TRUE(contains(error_of([&] { run("match", "kind: ladder"); }), "kind = match"));
}

TEST_F(Runs, UsersTextStaysTextInReportsAndTables) {
  run("a", "{kind: match, games: 2, players: [{type: random, name: '=<script>\"x'}, random]}");
  run("b", "{kind: ladder, games: 2}");
  EXPECT_TRUE(contains(text("a/games.csv"), "\"'=<script>\"\"x\""));
  const std::string page = report_html({folder / "a", folder / "b"});
  EXPECT_FALSE(contains(page, "<script"));
  EXPECT_TRUE(contains(page, "a: =&lt;script&gt;"));
  EXPECT_TRUE(contains(page, "b: classic depth 1"));
  EXPECT_TRUE(contains(error_of([&] { report_html({folder.path()}); }), "not a Gipfel run folder"));
  EXPECT_EQ(csv_text("a,b"), "\"a,b\"");
}

TEST(TensorBoard, ARecordEndsWithTheMaskedChecksum) {
  const std::string record = tensorboard_record("123456789");
  ByteReader reader(record);
  EXPECT_EQ(reader.get<uint64_t>(), 9U);
  reader.get<uint32_t>();
  EXPECT_EQ(reader.bytes(9), "123456789");
  EXPECT_EQ(reader.get<uint32_t>(), 0xC78AB0E5U);
}

TEST(Console, RewritesOneLineOnlyOnATerminal) {
  std::ostringstream out;
  {
    Console console(out, 24);
    while (!console.wants_progress()) std::this_thread::yield();
    console.progress(0.5, 65, "a long status");
    console.say("done\x1B");
  }
  EXPECT_EQ(out.str(), " 50% 1m 05s left | a lo\r\x1B[Kdone?\n");
}

}  // namespace
}  // namespace gipfel
