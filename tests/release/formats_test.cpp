#include "core/records/record.h"
#include "models/inference.h"
#include "selfplay/shard.h"
#include "tests/runs.h"

// tests/data/formats-1.tar.xz holds files as version 1 of each format stored them. It never
// changes: a new version of a format gets a new archive beside it.
namespace gipfel {
namespace {

// The runs name their model by a relative path.
class FormatsOne : public Runs {
 protected:
  FormatsOne() {
    copy(Path(GIPFEL_BIN_DIR) / "../tests/formats-1", folder.path(),
         std::filesystem::copy_options::recursive);
    current_path(folder.path());
  }
  ~FormatsOne() override { current_path(outer_); }

 private:
  Path outer_ = std::filesystem::current_path();
};

TEST_F(FormatsOne, ModelsGiveTheOutputsThatTheyGave) {
  const Position position = parse_records(text("record.txt")).at(0).game.positions()[20];
  const Json expected = parse_json(text("outputs.json"), "outputs.json");
  for (const std::string name : {"line", "line-quantised", "transformer"}) {
    const auto outputs = float_outputs(load_model(name + ".safetensors"), position);
    ASSERT_EQ(outputs.size(), expected.at(name).size());
    for (size_t i = 0; i < outputs.size(); ++i)
      EXPECT_NEAR(outputs[i], expected[name][i].get<float>(), 1e-3) << name;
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

}  // namespace
}  // namespace gipfel
