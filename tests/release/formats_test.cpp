#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"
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

}  // namespace
}  // namespace gipfel
