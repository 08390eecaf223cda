#include "training/continuation.h"

#include "models/model.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

class Continuation : public Runs {
 protected:
  // The settings of a run on two threads, from a model with that record.
  TrainSettings from(const std::optional<TrainingRecord>& record,
                     const std::vector<std::string>& assignments) const {
    Model model = random_model(kSmallLine, 1);
    model.training = record;
    save_model(folder / "small.safetensors", model);
    Value resolved;
    with_threads(2, [&] {
      resolved = make_launch(document("{kind: train, start_from: $MODEL}", assignments)).resolved();
    });
    resolved.items.erase(resolved.items.begin());  // the kind
    TrainSettings settings;
    Schema(settings).read(resolved);
    return settings;
  }
};

constexpr TrainingRecord kMature{50'000'000, 4e-3, 1024, 56};

TEST_F(Continuation, TheRateRisesWithTheBudgetAndFallsWithWhatWasLearned) {
  const TrainSettings minute = from(kMature, {"budget.time=1m"});
  const TrainSettings hour = from(kMature, {"budget.time=1h"});
  const TrainSettings young = from({{500'000, 4e-3, 512, 32}}, {"budget.time=1h"});
  EXPECT_LT(2 * minute.training.learning_rate, hour.training.learning_rate);
  EXPECT_LT(2 * hour.training.learning_rate, young.training.learning_rate);
  EXPECT_EQ(hour.training.batch, 1024);
  EXPECT_EQ(hour.selfplay.simulations, 56);
  EXPECT_LT(minute.training.window.min_samples, hour.training.window.min_samples);
  EXPECT_LE(from({{500'000, 2e-4, 512, 32}}, {"budget.time=1h"}).training.learning_rate, 2e-4);
}

TEST_F(Continuation, AModelWithNoRecordIsTreatedGentlyAndAnUntrainedOneIsNot) {
  const double usual = TrainingSettings().learning_rate;
  EXPECT_LT(from(std::nullopt, {"budget.time=1m"}).training.learning_rate, usual / 4);
  EXPECT_EQ(from(TrainingRecord(), {"budget.time=1m"}).training.learning_rate, usual);
}

TEST_F(Continuation, GivenKeysWinEvenAtTheUsualDefault) {
  const TrainingSettings usual;
  const TrainSettings settings = from(
      kMature, {"budget.time=1h", fmt::format("training.learning_rate={}", usual.learning_rate),
                "training.window.max_samples=20000", "selfplay.simulations=32"});
  EXPECT_EQ(settings.training.learning_rate, usual.learning_rate);
  EXPECT_EQ(settings.selfplay.simulations, 32);
  EXPECT_EQ(settings.training.window.max_samples, 20'000);
  EXPECT_EQ(settings.training.batch, 1024);
}

TEST_F(Continuation, AShortRunTakesStepsAndAddsToTheRecord) {
  from(kMature, {});
  const std::string yaml =
      "{kind: train, start_from: $MODEL, budget: {games: 20}, selfplay: {simulations: 4}, matches: "
      "{count: 0}}";
  EXPECT_GT(run("r", yaml).result["steps"], 10);
  const int64_t samples =
      run("r", yaml, {"budget.games=30", "training.batch=48"}).result["samples"];
  const Model model = load_model(folder / "r/model.safetensors");
  EXPECT_EQ(model.training, (TrainingRecord{kMature.samples + samples, 4e-3, 48, 4}));
  EXPECT_EQ(grown(model, parse_shape("width=64"), 1).training, model.training);
  EXPECT_FALSE(contains(text("r/changes.txt"), "learning_rate"));
}

TEST_F(Continuation, AStudysAdaptationFollowsTheModel) {
  const double rate = from(kMature, {"budget.games=2"}).training.learning_rate;
  run("b",
      "{kind: balance, games: 2, competence: {games: 0}, skill: {doublings: 0}, players: [{model: "
      "$MODEL, simulations: "
      "2}], adapt: {start_from: $MODEL, budget: {games: 2}}}");
  Value config = load_yaml_file(folder / "b/adapted/variant-1/config.yaml");
  EXPECT_EQ(parse_real(config.entry("training").entry("learning_rate").text), rate);
  EXPECT_EQ(config.entry("selfplay").entry("simulations").text, "56");
}

TEST_F(Continuation, ADamagedRecordIsRefusedByName) {
  Model model = random_model(kSmallLine, 1);
  model.training = kMature;
  TensorFile file = to_tensor_file(model);
  file.metadata["training.batch"] = "-1";
  const Path path = folder.write("bad", encode_safetensors(file));
  EXPECT_TRUE(contains(error_of([&] { load_model(path); }), "bad: training.batch: '-1'"));
}

}  // namespace
}  // namespace gipfel
