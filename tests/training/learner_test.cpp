#include <cmath>
#include <ranges>

#include "models/line/eigen_evaluator.h"
#include "models/line/live_units.h"
#include "models/line/quick_shape.h"
#include "selfplay/work_sharing.h"
#include "tests/models/predictions.h"
#include "tests/small_games.h"
#include "tests/support.h"
#include "training/checkpoint.h"
#include "training/stock_learner.h"

namespace gipfel {
namespace {

class Learning : public testing::Test {
 protected:
  Learning() : block(small_games(24), 0.85F, 0.01) {
    for (const Sample& sample : block.training()) samples.push_back(&sample);
    settings.precision = Precision::kFloat;
    settings.weight_decay = 0;
  }

  std::span<const Sample* const> batch(size_t size) const { return std::span(samples).first(size); }

  // Returns the share of the policy's divergence that is left after some steps on one batch.
  double loss_left(const NetworkShape& shape, Device device, size_t size) {
    Learner learner(random_model(shape, 1), {}, settings, device);
    const Losses before = learner.measure(batch(size), random);
    for (int step = 0; step < 60; ++step) learner.learn(batch(size), 0.01, random);
    const Losses after = learner.measure(batch(size), random);
    EXPECT_EQ(after.samples, static_cast<int64_t>(size));
    EXPECT_LT(after.value, before.value);
    double entropy = 0;
    for (const Sample* sample : batch(size)) {
      for (const PolicyEntry& entry : sample->policy())
        entropy -= entry.probability * std::log(entry.probability);
    }
    return (after.policy - entropy) / (before.policy - entropy);
  }

  // Has both learners take the same step, and returns whether their weights are then equal.
  bool step_alike(Learner& first, Learner& second) const {
    for (Learner* learner : {&first, &second}) {
      Random same(2);
      learner->learn(batch(150), 0.01, same);
    }
    return first.model().tensors == second.model().tensors;
  }

  // Expects two models to have moved alike from `start`.
  static void expect_same_moves(const Model& start, const Model& first, const Model& second,
                                double tolerance = 0.005) {
    for (const auto& [name, before] : start.tensors) {
      double moved = 0;
      double apart = 0;
      for (size_t i = 0; i < before.values.size(); ++i) {
        const float expected = second.tensors.at(name).values[i];
        moved += std::abs(expected - before.values[i]);
        apart += std::abs(expected - first.tensors.at(name).values[i]);
      }
      EXPECT_LT(apart, moved * tolerance) << name;
    }
  }

  // Each batch is another, and the last is small, so most rows are touched in some steps only.
  void expect_kernels_to_match_autograd(const NetworkShape& shape) {
    constexpr size_t kSize = 2 * kLineSlice + 64;
    ASSERT_GE(samples.size(), kSize);
    settings.weight_decay = 2;
    const Model start = lively_model(shape);
    Learner kernels(start, {}, settings, Device::kCpu);
    Learner autograd(start, {}, settings, Device::kCpu, Gradients::kAutograd);
    for (const auto some : {batch(kSize), batch(kSize).last(64), batch(8)}) {
      Random first(1);
      Random second(1);
      EXPECT_NEAR(kernels.learn(some, settings.learning_rate, first, {on_idle_threads, 2}).policy,
                  autograd.learn(some, settings.learning_rate, second).policy, 0.25);
    }
    expect_same_moves(start, kernels.model(), autograd.model());
  }

  std::vector<AnyPosition> positions() const {
    std::vector<AnyPosition> all;
    all.reserve(samples.size());
    for (const Sample* sample : samples) all.emplace_back(sample->position);
    return all;
  }

  double worst_live_share(const Model& model) const {
    return std::ranges::min(line_live_shares(model, positions()), {}, &LiveShare::share).share;
  }

  std::vector<float> quick_values(const Model& model) const {
    return values_alone(*make_int8_evaluator(model), kInt8Batch, positions());
  }

  // Zeroes every weight of the first `count` units of a table.
  static void zero_units(Tensor& table, int count) {
    for (size_t first = 0; first < table.values.size(); first += table.shape.back())
      std::fill_n(&table.values[first], count, 0.0F);
  }

  Model trained(const Model& start, double rate, int steps) {
    Learner learner(start, {}, settings, Device::kCpu);
    for (int step = 0; step < steps; ++step)
      learner.learn(std::span(samples).subspan(random.below(samples.size() - 128), 128), rate,
                    random);
    return learner.model();
  }

  SampleBlock block;
  std::vector<const Sample*> samples;
  TrainingSettings settings;
  Random random{1};
};

// The transformer has no tables and no centred layers, so for it the optimiser is plain AdamW.
TEST_F(Learning, MatchesLibTorchsOwnAdamW) {
  settings.weight_decay = 2;
  Model start = lively_model(kSmallTransformer);
  Learner ours(start, {}, settings, Device::kCpu);
  StockLearner stock(start, settings);
  for (const size_t size : {40, 100, 64}) {
    Random first(1);
    Random second(1);
    EXPECT_NEAR(ours.learn(batch(size), settings.learning_rate, first).policy,
                stock.learn(batch(size), second).policy, 0.05);
  }
  // A bias on the keys changes no attention, so its gradient is rounding noise that Adam magnifies.
  std::erase_if(start.tensors, [](const auto& entry) { return entry.first.ends_with("qkv.bias"); });
  // So is that of a move feature which all of a position's turns share.
  expect_same_moves(start, ours.model(), stock.model(), 0.01);
}

TEST_F(Learning, TheCpusKernelsMatchTheGpusAutogradAndOptimiser) {
  expect_kernels_to_match_autograd(parse_shape("width=96 hidden=32"));
  expect_kernels_to_match_autograd(kSmallLine);
}

TEST_F(Learning, TheKernelsMatchAutogradForAQuickNetwork) {
  expect_kernels_to_match_autograd(kSmallQuickLine);
  expect_kernels_to_match_autograd(parse_shape("hidden=32 quick_width=64"));
}

TEST_F(Learning, AQuickNetworkLearnsTheValues) {
  std::vector<float> targets;
  targets.reserve(samples.size());
  for (const Sample* sample : samples) targets.push_back(sample->value);
  const Model start = random_model(kSmallQuickLine, 1);
  EXPECT_LT(relative_error(quick_values(trained(start, 0.004, 100)), targets),
            0.85 * relative_error(quick_values(start), targets));
}

TEST_F(Learning, AutogradLeavesUntouchedRowsAsTheyAre) {
  settings.weight_decay = 1;
  const Model start = lively_model(kSmallLine);
  Learner learner(start, {}, settings, Device::kCpu, Gradients::kAutograd);
  learner.learn(batch(200), 0.01, random);
  const auto before = learner.model().tensors.at("patterns").values;
  learner.learn(batch(1), 0.01, random);
  const auto after = learner.model().tensors.at("patterns").values;
  const int moved = std::transform_reduce(before.begin(), before.end(), after.begin(), 0,
                                          std::plus(), std::not_equal_to());
  EXPECT_GT(moved, 0);
  EXPECT_LE(moved, kLineCount * kSlots * kSmallLine[kLineWidth]);
}

// Plain AdamW shows that this rate is high enough to kill units.
TEST_F(Learning, UnitsStayAliveAlsoAfterGrowth) {
  constexpr double kRate = 0.02;
  const Model start = random_model(kSmallLine, 1);
  settings.learning_rate = kRate;
  StockLearner stock(start, settings);
  for (int step = 0; step < 30; ++step) stock.learn(batch(128), random);

  // Centring alone keeps most dense units alive, and revival sees to the rest.
  Model small = trained(start, kRate, 150);
  const auto last_layer = [&](const Model& model) {
    return line_live_shares(model, positions()).back().share;
  };
  EXPECT_LT(last_layer(stock.model()), 0.6);
  EXPECT_GT(last_layer(small), 0.7);
  revive_line(small, positions(), random);
  const Model large = grown(small, parse_shape("width=64 hidden=64 residual_layers=2"), 2);
  EXPECT_GE(worst_live_share(trained(large, 0.002, 150)), 0.9);
}

TEST_F(Learning, DeadUnitsAreRevivedWithoutChangingPlay) {
  Model dead = trained(random_model(kSmallLine, 1), 0.004, 50);
  for (const char* table : {"patterns", "marks", "counters"})
    zero_units(dead.tensors.at(table), 12);
  for (size_t unit = 0; unit < 12; ++unit) {
    dead.tensors.at("hidden.bias").values[unit] = -100;
    dead.tensors.at("residual.0.bias").values[2 * unit] = -100;
  }
  for (const LiveShare& layer : line_live_shares(dead, positions()))
    EXPECT_LT(layer.share, 0.85) << layer.layer;

  Model revived = dead;
  EXPECT_GE(revive_line(revived, positions(), random), 60);
  for (const AnyPosition& position : positions() | std::views::take(20)) {
    const auto expected = eigen_outputs(dead, position);
    for (size_t i = 0; const float output : eigen_outputs(revived, position))
      ASSERT_NEAR(output, expected[i++], 0.01);
  }
  EXPECT_GE(worst_live_share(trained(revived, 0.004, 100)), 0.9);
}

TEST_F(Learning, DeadQuickUnitsAreRevivedWithoutChangingTheValues) {
  Model dead = trained(random_model(kSmallQuickLine, 1), 0.004, 50);
  for (const char* table : {"quick.patterns", "quick.marks", "quick.counters"})
    zero_units(dead.tensors.at(table), 16);
  for (const char* biases : {"quick.hidden.bias", "quick.residual.0.bias"})
    std::fill_n(dead.tensors.at(biases).values.begin(), 16, -100.0F);
  std::vector<std::string> sick;
  for (const LiveShare& layer : line_live_shares(dead, positions())) {
    if (layer.share <= 0.75 && layer.layer.starts_with(kQuickPrefix)) sick.push_back(layer.layer);
  }
  EXPECT_EQ(sick, (std::vector<std::string>{"quick.spots", "quick.counters", "quick.hidden",
                                            "quick.residual.0"}));

  Model revived = dead;
  EXPECT_GE(revive_line(revived, positions(), random), 64);
  EXPECT_LT(relative_error(quick_values(revived), quick_values(dead)), 0.1);
  for (const LiveShare& layer : line_live_shares(trained(revived, 0.004, 100), positions()))
    EXPECT_GT(layer.share, 0.8) << layer.layer;
}

TEST_F(Learning, TheyMatchOnGamesWithAndWithoutPotentials) {
  const SampleBlock stacked(small_stack_games(24), 0.85F, 0);
  for (size_t i = 0; i < std::min(samples.size(), stacked.training().size()); ++i) {
    if (i % 4 != 0) samples[i] = &stacked.training()[i];
  }
  StackTurnList list;
  ASSERT_TRUE(std::ranges::any_of(batch(2 * kLineSlice), [&](const Sample* sample) {
    if (sample->stacks == nullptr) return false;
    list.generate({}, *sample->stacks);
    return list[sample->policy().back().turn].steps().size() > 1;
  })) << "no extra push is played";
  expect_kernels_to_match_autograd(parse_shape("width=64 hidden=32 potentials=true"));
  expect_kernels_to_match_autograd(kSmallQuickStackLine);
}

TEST_F(Learning, AStepCutForManyThreadsIsTheSameOnThemAsOnOne) {
  const auto learned = [&](const ParallelFor& parallel) {
    Learner learner(lively_model(kSmallQuickLine), {}, settings, Device::kCpu);
    Random symmetries(1);
    for (int step = 0; step < 3; ++step)
      EXPECT_EQ(learner.learn(batch(1000), 0.01, symmetries, {parallel, 8}).samples, 1000);
    return learner.model().tensors;
  };
  const Tensors alone = learned(on_this_thread);
  with_threads(8, [&] { EXPECT_TRUE(learned(on_idle_threads) == alone); });
}

TEST_F(Learning, BothFamiliesLearnInBothPrecisions) {
  for (const Precision precision : {Precision::kFloat, Precision::kBfloat}) {
    settings.precision = precision;
    EXPECT_LT(loss_left(kSmallQuickLine, Device::kCpu, 600), 0.85);
    EXPECT_LT(loss_left(kSmallTransformer, Device::kCpu, 40), 0.85);
  }
}

TEST_F(Learning, BothFamiliesLearnOnCuda) {
  if (resolve_device(Device::kAuto) != Device::kCuda) GTEST_SKIP() << "there is no CUDA GPU";
  settings.precision = Precision::kAuto;
  EXPECT_LT(loss_left(kSmallQuickLine, Device::kCuda, 600), 0.85);
  EXPECT_LT(loss_left(kSmallTransformer, Device::kCuda, 40), 0.85);
}

TEST_F(Learning, NewWeightsKeepTheOptimisersState) {
  Learner kept(random_model(kSmallQuickLine, 1), {}, settings, Device::kCpu);
  kept.learn(batch(100), 0.01, random);
  const Model other = random_model(kSmallQuickLine, 2);
  Learner fresh(other, kept.optimiser(), settings, Device::kCpu);
  kept.set_weights(other);
  EXPECT_TRUE(step_alike(kept, fresh));
}

TEST_F(Learning, ACheckpointGoesOnExactlyWhereItWas) {
  const TempFolder folder;
  Learner unbroken(random_model(kSmallQuickLine, 1), {}, settings, Device::kCpu);
  unbroken.learn(batch(100), 0.01, random);
  save_checkpoint(folder / "c", {unbroken.model(), unbroken.optimiser(), "counters"});
  const Checkpoint saved = load_checkpoint(folder / "c");
  EXPECT_EQ(saved.progress, "counters");
  Learner resumed(saved.model, saved.optimiser, settings, Device::kCpu);
  EXPECT_TRUE(step_alike(unbroken, resumed));
  EXPECT_EQ(resumed.steps(), 2);
  EXPECT_TRUE(contains(error_of([&] { load_model(folder / "c"); }), "use model.safetensors"));
}

}  // namespace
}  // namespace gipfel
