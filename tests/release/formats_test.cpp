#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"
#include "models/inference.h"
#include "models/network/heads.h"
#include "selfplay/shard.h"
#include "tests/runs.h"
#include "training/checkpoint.h"

// tests/data/formats-N.tar.xz holds files as version N of each format stored them. It never
// changes: a new version of a format gets a new archive beside it. The weights of its line networks
// repeat with a short period, so that they compress.
namespace gipfel {
namespace {

// The runs name their model by a relative path.
template <int Version>
class Formats : public Runs {
 protected:
  Formats() {
    copy(Path(GIPFEL_BIN_DIR) / fmt::format("../tests/formats-{}", Version), folder.path(),
         std::filesystem::copy_options::recursive);
    current_path(folder.path());
  }
  ~Formats() override { current_path(outer_); }

 private:
  Path outer_ = std::filesystem::current_path();
};
using FormatsOne = Formats<1>;
using FormatsTwo = Formats<2>;

TEST_F(FormatsOne, ModelsGiveTheOutputsThatTheyGave) {
  const Position position = parse_records(text("record.txt")).at(0).game.as<Gipf>().positions()[20];
  const Json expected = parse_json(text("outputs.json"), "outputs.json");
  for (const std::string name : {"line", "line-quantised", "transformer"}) {
    const auto outputs = float_outputs(load_model(name + ".safetensors"), position);
    ASSERT_EQ(expected.at(name).size(), kOutputCount);  // The rest are only for training.
    for (int i = 0; i < kOutputCount; ++i)
      EXPECT_NEAR(outputs.at(i), expected[name][i].get<float>(), 1e-3) << name;
  }
}

TEST_F(FormatsOne, AShardAndItsRecordsHoldTheSameGames) {
  const auto games = read_shard("selfplay/shards/0000000.shard");
  const auto records = parse_records(text("selfplay/games/0000000.txt"));
  ASSERT_EQ(games.size(), 3U);
  ASSERT_EQ(records.size(), 3U);
  for (size_t i = 0; i < games.size(); ++i) {
    EXPECT_EQ(games[i].game.rules(), records[i].game.rules());
    EXPECT_EQ(games[i].game.position(), records[i].game.position());
    EXPECT_FALSE(games[i].decisions.front().policy.empty());
  }
}

TEST_F(FormatsOne, EveryKindOfRunIsReadWholeAndResumes) {
  for (const auto& [kind, more] :
       std::vector<std::pair<std::string, std::string>>{{"train", "budget.games=8"},
                                                        {"selfplay", "games=5"},
                                                        {"match", "games=6"},
                                                        {"ladder", "games=4"},
                                                        {"tune", "final_games=4"},
                                                        {"balance", "games=9"},
                                                        {"sweep", ""}}) {
    const Json stored = parse_json(text(kind + "/summary.json"), kind)["result"];
    const std::string yaml = text(kind + "/config.yaml");
    const Json read = run(kind, yaml).result.flatten();
    const Json flat = stored.flatten();
    for (const auto& item : flat.items()) {
      if (item.value().is_number_float()) {
        EXPECT_NEAR(read.at(item.key()).get<double>(), item.value().get<double>(), 1e-6)
            << kind << item.key();
      } else {
        EXPECT_EQ(read.at(item.key()), item.value()) << kind << item.key();
      }
    }
    if (more.empty()) continue;
    EXPECT_NE(run(kind, yaml, {more}).result, stored) << kind;
  }
  EXPECT_FALSE(contains(output.str(), "set aside"));
}

TEST_F(FormatsOne, RunsKeepTheirSettingsAndWarnOnlyIfTheSearchHasChanged) {
  // This folder's PUCT settings are not the defaults.
  run("tune",
      "{kind: tune, games: 4, final_games: 4, player: {model: transformer.safetensors, "
      "simulations: 2}}");
  EXPECT_EQ(text("tune/changes.txt"), "final_games changes from 2 to 4.\n");
  EXPECT_EQ(run("train", "{kind: train, budget: {games: 6}}").result["rating"]["anchor"],
            "itself after 4 games");
  EXPECT_EQ(text("train/changes.txt"), "budget.games changes from 4 to 6.\n");
  const bool has_changed =
      Provenance::current(true, false).search != Provenance::of_first_release().search;
  EXPECT_EQ(static_cast<bool>(contains(text("tune/summary.json"), "changed after game 6,")),
            has_changed);
  EXPECT_EQ(static_cast<bool>(contains(text("train/summary.json"), "changed after game 4,")),
            has_changed);
}

TEST_F(FormatsTwo, ModelsScoreTurnsAsTheyDid) {
  const Json expected = parse_json(text("outputs.json"), "outputs.json");
  LeafOf<Potentials> leaf;
  for (const std::string name : {"line", "line-quantised"}) {
    const auto evaluator =
        make_evaluator(load_model(name + ".safetensors"), Inference::kEigen, Device::kCpu);
    ASSERT_FALSE(expected.at(name).empty());
    for (const Json& sample : expected.at(name)) {
      const StackPosition position = parse_stack_position(sample["position"].get<std::string>());
      leaf.turns.generate({}, position);
      evaluator->evaluate_one(leaf);
      EXPECT_NEAR(leaf.value, sample["value"].get<float>(), 1e-3) << name;
      ASSERT_EQ(leaf.logits.size(), sample["logits"].size());
      for (const auto& item : sample["logits"].items()) {
        const auto turn = leaf.turns.find(parse_turn({}, position, item.key()));
        EXPECT_NEAR(leaf.logits.at(turn.value_or(SIZE_MAX)), item.value().get<float>(), 1e-3)
            << name << ' ' << item.key();
      }
    }
  }
}

TEST_F(FormatsTwo, AShardAndItsRecordsHoldTheSameGames) {
  EXPECT_EQ(shard_version(text("games.shard")), 2U);
  const auto games = read_shard("games.shard");
  const auto records = parse_records(text("games.txt"));
  ASSERT_EQ(games.size(), 4U);
  ASSERT_EQ(records.size(), 4U);
  for (size_t i = 0; i < games.size(); ++i) {
    EXPECT_EQ(games[i].game.rules(), records[i].game.rules());
    EXPECT_EQ(games[i].game.position(), records[i].game.position());
    EXPECT_FALSE(games[i].decisions.front().policy.empty());
  }
}

TEST_F(FormatsTwo, ATrainingRunResumesFromItsCheckpoint) {
  const Checkpoint stored = load_checkpoint(Path("train") / kCheckpointFile);
  EXPECT_TRUE(stored.model.tensors == load_model("line.safetensors").tensors);
  ASSERT_GT(stored.optimiser.steps, 0);
  const Json result = run("train", text("train/config.yaml"), {"budget.games=4"}).result;
  EXPECT_EQ(result["games"], 4);
  EXPECT_GT(result["steps"], stored.optimiser.steps);
  EXPECT_EQ(text("train/changes.txt"), "budget.games changes from 2 to 4.\n");
  EXPECT_FALSE(contains(output.str(), "set aside"));
}

}  // namespace
}  // namespace gipfel
