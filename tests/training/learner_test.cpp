#include <cmath>

#include "selfplay/work_sharing.h"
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

  // The share of the loss that is left after some steps on one batch.
  double loss_left(const NetworkShape& shape, Device device, size_t size) {
    Learner learner(random_model(shape, 1), {}, settings, device);
    const Losses before = learner.measure(batch(size), random);
    for (int step = 0; step < 60; ++step) learner.learn(batch(size), 0.01, random);
    const Losses after = learner.measure(batch(size), random);
    EXPECT_EQ(after.samples, static_cast<int64_t>(size));
    EXPECT_LT(after.value, before.value);
    return after.policy / before.policy;
  }

  // With the same batch each time, every row that has moments is touched, so the two must agree.
  // The other rows only decay, which ours leaves out.
  void expect_as_stock(const NetworkShape& shape) {
    constexpr int kStepCount = 3;
    constexpr size_t kSize = 2 * kLineSlice + 100;
    ASSERT_GE(samples.size(), kSize);
    settings.weight_decay = 2;
    const Model start = lively_model(shape);
    Learner ours(start, {}, settings, Device::kCpu);
    StockLearner stock(start, settings);
    for (int step = 0; step < kStepCount; ++step) {
      Random first(1);
      Random second(1);
      const Losses losses =
          ours.learn(batch(kSize), settings.learning_rate, first, {on_idle_threads, 2});
      EXPECT_NEAR(losses.policy, stock.learn(batch(kSize), second).policy, 0.25);
    }
    const double decay = std::pow(1 - settings.learning_rate * settings.weight_decay, kStepCount);
    const Model learned = ours.model();
    for (const auto& [name, expected] : stock.model().tensors) {
      const auto& before = start.tensors.at(name).values;
      const auto& after = learned.tensors.at(name).values;
      const bool is_table = name == "patterns" || name == "marks" || name == "counters";
      double moved = 0;
      double apart = 0;
      for (size_t i = 0; i < before.size(); ++i) {
        const bool is_untouched = is_table && after[i] == before[i];
        moved += std::abs(expected.values[i] - before[i] * decay);
        apart += std::abs(expected.values[i] - (is_untouched ? before[i] * decay : after[i]));
      }
      EXPECT_LT(apart, moved / 200) << name;
    }
  }

  SampleBlock block;
  std::vector<const Sample*> samples;
  TrainingSettings settings;
  Random random{1};
};

TEST_F(Learning, MatchesLibTorchsOwnAutogradAndAdamW) {
  expect_as_stock(parse_shape("width=96 hidden=32"));
}

TEST_F(Learning, MatchesThemOnGamesWithAndWithoutPotentials) {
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
  expect_as_stock(parse_shape("width=64 hidden=32 potentials=true"));
}

TEST_F(Learning, AStepCutForManyThreadsIsTheSameOnThemAsOnOne) {
  const auto learned = [&](const ParallelFor& parallel) {
    Learner learner(lively_model(kSmallLine), {}, settings, Device::kCpu);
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
    EXPECT_LT(loss_left(kSmallLine, Device::kCpu, 600), 0.95);
    EXPECT_LT(loss_left(kSmallTransformer, Device::kCpu, 40), 0.95);
  }
}

TEST_F(Learning, BothFamiliesLearnOnCuda) {
  if (resolve_device(Device::kAuto) != Device::kCuda) GTEST_SKIP() << "there is no CUDA GPU";
  settings.precision = Precision::kAuto;
  EXPECT_LT(loss_left(kSmallLine, Device::kCuda, 600), 0.95);
  EXPECT_LT(loss_left(kSmallTransformer, Device::kCuda, 40), 0.95);
}

TEST_F(Learning, ACheckpointGoesOnExactlyWhereItWas) {
  const TempFolder folder;
  Learner unbroken(random_model(kSmallLine, 1), {}, settings, Device::kCpu);
  unbroken.learn(batch(100), 0.01, random);
  save_checkpoint(folder / "c", {unbroken.model(), unbroken.optimiser(), "counters"});
  const Checkpoint saved = load_checkpoint(folder / "c");
  EXPECT_EQ(saved.progress, "counters");
  Learner resumed(saved.model, saved.optimiser, settings, Device::kCpu);
  for (Learner* learner : {&unbroken, &resumed}) {
    Random same(2);
    learner->learn(batch(150), 0.01, same);
  }
  EXPECT_EQ(resumed.steps(), 2);
  EXPECT_TRUE(resumed.model().tensors == unbroken.model().tensors);
  EXPECT_TRUE(contains(error_of([&] { load_model(folder / "c"); }), "use model.safetensors"));
}

}  // namespace
}  // namespace gipfel
