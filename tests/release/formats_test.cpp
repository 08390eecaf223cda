#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"
#include "diagnosis/suite.h"
#include "models/inference.h"
#include "models/network/heads.h"
#include "selfplay/shard.h"
#include "tests/release/stored_files.h"
#include "training/checkpoint.h"

// tests/data/formats-N.tar.xz holds files as version N of each format stored them. The weights of
// its line networks repeat with a short period, so that they compress.
namespace gipfel {
namespace {

template <int Version>
class Formats : public StoredFiles {
 protected:
  Formats() : StoredFiles(fmt::format("formats-{}", Version)) {}

  template <GameType G>
  void expect_stored_outputs(const std::string& name, auto parse) {
    SCOPED_TRACE(name);
    const Model model = load_model(name + ".safetensors");
    const auto eigen = make_evaluator(model, Inference::kEigen, Device::kCpu);
    const auto int8 = make_evaluator(model, Inference::kInt8, Device::kCpu);
    const Json samples = stored_json("outputs.json").at(name);
    ASSERT_FALSE(samples.empty());
    LeafOf<G> leaf;
    for (const Json& sample : samples) {
      const auto position = parse(sample["position"].get<std::string>(), Rules());
      leaf.turns.generate({}, position);
      eigen->evaluate_one(leaf);
      EXPECT_NEAR(leaf.value, sample["value"].get<float>(), 1e-3);
      ASSERT_EQ(leaf.logits.size(), sample["logits"].size());
      for (const auto& item : sample["logits"].items()) {
        const auto turn = leaf.turns.find(parse_turn({}, position, item.key()));
        EXPECT_NEAR(leaf.logits.at(turn.value_or(SIZE_MAX)), item.value().get<float>(), 1e-3)
            << item.key();
      }
      if constexpr (Version >= 3) {
        leaf.turns.settle({}, position);
        int8->evaluate_one(leaf);
        EXPECT_NEAR(leaf.value, sample["quick_value"].get<float>(), 0.01);
      }
    }
  }

  void expect_training_resumes(const Path& model_file) {
    const Checkpoint stored = load_checkpoint(Path("train") / kCheckpointFile);
    EXPECT_TRUE(stored.model.tensors == load_model(model_file).tensors);
    ASSERT_GT(stored.optimiser.steps, 0);
    const Json result = run("train", text("train/config.yaml"), {"budget.games=4"}).result;
    EXPECT_EQ(result["games"], 4);
    EXPECT_GT(result["steps"], stored.optimiser.steps);
    EXPECT_EQ(text("train/changes.txt"), "budget.games changes from 2 to 4.\n");
    EXPECT_FALSE(contains(output.str(), "set aside"));
  }
};
using FormatsOne = Formats<1>;
using FormatsTwo = Formats<2>;
using FormatsThree = Formats<3>;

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

TEST_F(FormatsTwo, ModelsScoreTurnsAsTheyDid) {
  for (const char* name : {"line", "line-quantised"})
    expect_stored_outputs<Potentials>(name, parse_stack_position);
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
  expect_training_resumes("line.safetensors");
}

TEST_F(FormatsTwo, ATrainingRunResumesWithNoQuickNetwork) {
  const std::string yaml =
      "{kind: train, rules: ultimate, budget: {games: 3}, network: {hidden: 32}}";
  EXPECT_TRUE(contains(error_of([&] { run("train", yaml, {"network.quick_width=32"}); }),
                       "network.quick_width = 0"));
  // The second run reads the settings that the first has saved.
  for (const int games : {3, 4}) {
    EXPECT_EQ(run("train", yaml, {fmt::format("budget.games={}", games)}).result["games"], games);
    EXPECT_TRUE(contains(text("train/config.yaml"), "quick_width: 0\n"));
  }
  EXPECT_EQ(load_model("train/model.safetensors").shape, kSmallStackLine);
}

TEST_F(FormatsThree, ModelsScoreTurnsAsTheyDid) {
  for (const std::string storage : {"", "-quantised", "-compact"}) {
    expect_stored_outputs<Gipf>("line" + storage, parse_position);
    expect_stored_outputs<Potentials>("potentials" + storage, parse_stack_position);
  }
}

TEST_F(FormatsThree, ATrainingRunResumesFromItsCheckpoint) {
  expect_training_resumes("potentials.safetensors");
}

// Suites began with this archive, at their version 1.
TEST_F(FormatsThree, ASuiteIsReadWhole) {
  const Json stored = stored_json("suite.json");
  ASSERT_EQ(stored["positions"].size(), 7U);
  expect_all_kept(stored["positions"], suite_json(load_suite("suite.json"))["positions"], "suite");
}

}  // namespace
}  // namespace gipfel
