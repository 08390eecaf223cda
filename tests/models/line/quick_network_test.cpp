#include "models/line/eigen_evaluator.h"
#include "models/line/int8_evaluator.h"
#include "models/line/quick_shape.h"
#include "models/network/torch_network.h"
#include "models/torch_evaluator.h"
#include "tests/models/predictions.h"
#include "tests/small_models.h"
#include "tests/support.h"

namespace gipfel {
namespace {

// LibTorch's network takes positions whose waiting rows are already taken.
std::vector<float> torch_quick_values(const Model& model, std::vector<AnyPosition> positions) {
  TurnList plain;
  StackTurnList stacked;
  for (AnyPosition& position : positions) {
    if (auto* const stacks = std::get_if<StackPosition>(&position)) {
      stacked.generate({}, *stacks);
      *stacks = stacked.settled();
    } else {
      plain.generate({}, std::get<Position>(position));
      position = plain.settled();
    }
  }
  const auto network = make_torch_network(model, Device::kCpu);
  std::vector<float> values =
      from_torch(network->forward_quick(positions, at::kFloat, nullptr)).values;
  for (float& value : values) value = std::tanh(value);
  return values;
}

class QuickNetwork : public testing::TestWithParam<const char*> {
 protected:
  const Model model = lively_model(parse_shape(GetParam()));
  const std::vector<AnyPosition> positions =
      model.shape.potentials ? mixed_positions() : plain_positions();
};

INSTANTIATE_TEST_SUITE_P(Shapes, QuickNetwork,
                         testing::Values("hidden=32 quick_width=32", "hidden=32 quick_width=64",
                                         "hidden=32 quick_width=32 potentials=true",
                                         "hidden=32 quick_width=64 potentials=true"));

TEST_P(QuickNetwork, Int8MatchesLibTorchWithTheSameBitsOnEveryKernelAndBatchSize) {
  const auto expected = values_alone(*make_int8_evaluator(model), 1, positions);
  EXPECT_LT(relative_error(expected, torch_quick_values(model, positions)), 0.05);
  for (const Int8Kernel& kernel : int8_kernels()) {
    const auto evaluator = make_int8_evaluator(model, kernel);
    for (const size_t batch : {1, 2, 7, 100})
      EXPECT_TRUE(values_alone(*evaluator, batch, positions) == expected) << kernel.name << batch;
  }
}

TEST_P(QuickNetwork, AMixedBatchGivesWhatEachLeafGetsAlone) {
  const auto evaluator = make_int8_evaluator(model);
  const auto needs_only_value = [](size_t index) { return scramble(index) % 3 != 0; };
  const auto expected = predictions(*evaluator, 1, positions, needs_only_value);
  for (const size_t batch : {5, 100})
    EXPECT_TRUE(predictions(*evaluator, batch, positions, needs_only_value) == expected) << batch;
}

TEST_P(QuickNetwork, AQuantisedFileKeepsItsValues) {
  const TensorFile file =
      decode_safetensors(encode_safetensors(to_tensor_file(model, Storage::kQuantised)));
  EXPECT_EQ(file.tensors.at("quick.patterns").stored_as, ElementType::kI8);
  EXPECT_LT(relative_error(torch_quick_values(from_tensor_file(file), positions),
                           torch_quick_values(model, positions)),
            0.03);
}

TEST(QuickValues, OnlyInt8GivesThemAndTheyChangeNoOtherPrediction) {
  const Model model = lively_model(kSmallQuickLine);
  Model without{kSmallLine, model.tensors, {}};
  std::erase_if(without.tensors,
                [](const auto& entry) { return entry.first.starts_with(kQuickPrefix); });
  const auto with_quick = make_int8_evaluator(model);
  const auto without_quick = make_int8_evaluator(without);
  EXPECT_TRUE(predictions(*with_quick, 7) == predictions(*without_quick, 7));

  for (const auto& evaluator : {with_quick, without_quick, make_eigen_evaluator(model),
                                make_torch_evaluator(model, Device::kCpu)}) {
    LeafOf<Gipf> leaf;
    leaf.turns.generate({}, Game().position());
    evaluator->evaluate_one(leaf);
    EXPECT_EQ(leaf.has_quick_value, evaluator == with_quick);
  }
}

TEST(QuickValues, GrowthKeepsThemButCannotAddThem) {
  const Model model = lively_model(kSmallQuickLine);
  const auto positions = plain_positions();
  const auto expected = torch_quick_values(model, positions);
  for (const NetworkShape& shape :
       {parse_shape("hidden=32 quick_width=64"), kSmallQuickStackLine}) {
    ASSERT_TRUE(can_grow(model.shape, shape));
    EXPECT_LT(relative_error(torch_quick_values(grown(model, shape, 2), positions), expected),
              1e-4);
  }
  EXPECT_FALSE(can_grow(kSmallLine, kSmallQuickLine));
  EXPECT_FALSE(can_grow(kSmallQuickLine, kSmallLine));
}

}  // namespace
}  // namespace gipfel
