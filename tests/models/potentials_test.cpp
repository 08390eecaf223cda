#include <set>

#include "core/potentials/stack_symmetry.h"
#include "models/default_model.h"
#include "models/inference.h"
#include "models/line/eigen_evaluator.h"
#include "models/line/int8_evaluator.h"
#include "models/line/shape.h"
#include "models/playing_model.h"
#include "tests/models/predictions.h"
#include "tests/small_models.h"
#include "tests/support.h"

namespace gipfel {
namespace {

// A lively model's stacks weigh little beside its patterns, so an error in them could hide.
Model stack_model(NetworkShape shape) {
  shape.potentials = true;
  Model model = lively_model(shape);
  for (float& value : model.tensors.at("marks").values) value *= 8;
  return model;
}

class StackNetwork : public testing::Test {
 protected:
  const std::vector<AnyPosition> positions = mixed_positions();
  const std::vector<NetworkShape> shapes{kSmallLine,
                                         parse_shape("width=64 hidden=96 residual_layers=2"),
                                         parse_shape("width=128 hidden=32")};
};

TEST_F(StackNetwork, TheTestedPositionsNeedEveryPlane) {
  uint32_t planes = 0;
  StackTurnList list;
  for (const AnyPosition& position : positions) {
    if (!std::holds_alternative<StackPosition>(position)) continue;
    list.generate({}, std::get<StackPosition>(position));
    for (const StackActionEncoding& encoding : list.encodings()) {
      for (const int action : encoding.actions()) planes |= 1U << (action / kSingleActionCount);
    }
  }
  EXPECT_EQ(planes, (1U << kPlaneCount) - 1);
}

TEST_F(StackNetwork, EigenAndInt8MatchLibTorch) {
  for (const NetworkShape& shape : shapes) {
    const Model model = stack_model(shape);
    const auto expected =
        predictions(*make_evaluator(model, Inference::kTorch, Device::kCpu), 64, positions);
    EXPECT_LT(relative_error(predictions(*make_eigen_evaluator(model), 7, positions), expected),
              1e-5);
    EXPECT_LT(relative_error(predictions(*make_int8_evaluator(model), 7, positions), expected),
              0.025);
  }
}

TEST_F(StackNetwork, Int8GivesTheSameBitsOnEveryKernelAndBatchSize) {
  for (const NetworkShape& shape : shapes) {
    const Model model = stack_model(shape);
    const auto expected = predictions(*make_int8_evaluator(model), 1, positions);
    for (const Int8Kernel& kernel : int8_kernels()) {
      const auto evaluator = make_int8_evaluator(model, kernel);
      for (const size_t batch : {2, 13, 100})
        EXPECT_TRUE(predictions(*evaluator, batch, positions) == expected) << kernel.name << batch;
    }
  }
}

TEST_F(StackNetwork, LeavesWithNoTurnsGetTheSameValuesAndChangeNoOthers) {
  const Model model = stack_model(kSmallLine);
  const auto stacked = stack_positions();
  for (const auto& evaluator : {make_int8_evaluator(model), make_eigen_evaluator(model),
                                make_evaluator(model, Inference::kTorch, Device::kCpu)}) {
    std::vector<LeafOf<Potentials>> listed(stacked.size());
    std::vector<LeafOf<Potentials>> mixed(stacked.size());
    std::array<std::vector<Leaf*>, 2> batches;
    Random random(1);
    for (size_t i = 0; i < stacked.size(); ++i) {
      listed[i].turns.generate({}, stacked[i]);
      mixed[i] = listed[i];
      if (i < 16 || random.chance(0.5)) mixed[i].turns.settle({}, stacked[i]);
      batches[0].push_back(&listed[i]);
      batches[1].push_back(&mixed[i]);
    }
    for (const auto& batch : batches) evaluator->evaluate(batch);
    for (size_t i = 0; i < stacked.size(); ++i) {
      ASSERT_EQ(mixed[i].value, listed[i].value);
      ASSERT_EQ(mixed[i].logits,
                mixed[i].turns.size() > 0 ? listed[i].logits : std::vector<float>());
    }
  }
}

TEST_F(StackNetwork, Int8SumsCannotOverflow) {
  Model model = lively_model(kSmallStackLine);
  for (auto& [name, tensor] : model.tensors) std::ranges::fill(tensor.values, 0.01F);
  const auto expected = predictions(*make_eigen_evaluator(model), 8, positions);
  for (const Int8Kernel& kernel : int8_kernels()) {
    EXPECT_LT(
        relative_error(predictions(*make_int8_evaluator(model, kernel), 8, positions), expected),
        0.05)
        << kernel.name;
  }
}

TEST_F(StackNetwork, GainingPotentialsChangesNoPredictionOfTheBaseGame) {
  const Model base = lively_model(kSmallLine);
  const auto expected = predictions(*make_eigen_evaluator(base), 8);
  for (const int width : {32, 64}) {
    const Model model =
        grown(base, parse_shape(fmt::format("width={} hidden=32 potentials=true", width)), 2);
    EXPECT_LT(relative_error(predictions(*make_eigen_evaluator(model), 8), expected), 1e-5);
  }
  EXPECT_TRUE(can_grow(kSmallLine, kSmallStackLine));
  EXPECT_FALSE(can_grow(kSmallStackLine, kSmallLine));
}

TEST_F(StackNetwork, AGrownOneHasTheSamePredictions) {
  const Model model = stack_model(kSmallLine);
  const Model larger =
      grown(model, parse_shape("width=96 hidden=64 residual_layers=2 potentials=true"), 2);
  EXPECT_LT(relative_error(predictions(*make_eigen_evaluator(larger), 8, positions),
                           predictions(*make_eigen_evaluator(model), 8, positions)),
            1e-3);
}

// A row whose pattern is its own reverse can still tell the line's two ends apart. This makes every
// row read the same from both ends.
void make_rows_alike_from_both_ends(Model& model) {
  std::vector<float>& values = model.tensors.at("patterns").values;
  const size_t width = model.shape[kLineWidth];
  for (size_t i = 0; i < values.size(); ++i) {
    const size_t slot = i / width % kSlots;
    size_t source = slot < kForwardSlot ? 0 : kForwardSlot + 1;
    if (slot == kForwardSlot || slot == kBackwardSlot) source = kForwardSlot;
    values[i] = values[i - (slot - source) * width];
  }
}

TEST_F(StackNetwork, AMirrorImageGetsTheSamePredictions) {
  Model model = stack_model(kSmallLine);
  make_rows_alike_from_both_ends(model);
  const auto evaluator = make_eigen_evaluator(model);
  LeafOf<Potentials> leaf;
  LeafOf<Potentials> image;
  for (int number = 0; const StackPosition& position : stack_positions()) {
    leaf.turns.generate({}, position);
    // A tie between waiting takes is broken by the order of the spots.
    if (leaf.turns.settled() != position || leaf.turns.size() > 500) continue;
    const auto symmetry = static_cast<Symmetry>(1 + number++ % (kSymmetryCount - 1));
    image.turns.generate({}, transformed(position, symmetry));
    evaluator->evaluate_one(leaf);
    evaluator->evaluate_one(image);
    ASSERT_NEAR(image.value, leaf.value, 1e-4) << position_text(position);
    for (size_t i = 0; i < leaf.turns.size(); ++i) {
      const auto turn = image.turns.find(transformed(position, leaf.turns[i], symmetry));
      ASSERT_NEAR(image.logits.at(turn.value_or(SIZE_MAX)), leaf.logits[i], 1e-3)
          << position_text(position);
    }
  }
}

TEST_F(StackNetwork, SeesCoveredPiecesKindsAndHands) {
  const Model model = stack_model(kSmallLine);
  std::set<float> values;
  for (const char* stack : {"b", "(bz)", "(by)", "(bY)", "(Wb)", "(wbD)", "(wdbD)", "(BwbD)"}) {
    for (const char* hands : {"-/t1", "t1/-", "t2/-", "z1/-", "t1/t1"}) {
      const StackPosition position = parse_stack_position(
          fmt::format("W.../...../....../...{}.../....../...../...B w 5 5 - {}", stack, hands));
      EXPECT_TRUE(values.insert(eigen_outputs(model, position)[kValueOutput]).second)
          << position_text(position);
    }
  }
}

TEST_F(StackNetwork, ABaseModelRefusesLeavesWithPotentials) {
  for (const auto& [shape, inference] : {std::pair{kSmallLine, Inference::kInt8},
                                         {kSmallLine, Inference::kEigen},
                                         {kSmallLine, Inference::kTorch},
                                         {kSmallTransformer, Inference::kTorch}}) {
    const auto evaluator = make_evaluator(lively_model(shape), inference, Device::kCpu);
    EXPECT_EQ(error_of([&] { predictions(*evaluator, 8, positions); }), kLacksPotentials);
  }
}

TEST_F(StackNetwork, TheShippedModelGivesEachLeafOfAMixedBatchToItsOwnFile) {
  const std::array files{make_int8_evaluator(load_model(default_model_path(false))),
                         make_int8_evaluator(load_model(default_model_path(true)))};
  std::vector<float> expected;
  for (const AnyPosition& position : positions) {
    const Evaluator& file = *files[std::holds_alternative<StackPosition>(position) ? 1 : 0];
    std::ranges::copy(predictions(file, 1, {position}), std::back_inserter(expected));
  }
  const PlayingModel shipped("default");
  for (const size_t batch : {1, 13})
    EXPECT_TRUE(predictions(*shipped.evaluator(), batch, positions) == expected);
  EXPECT_TRUE(shipped.has_learned(Rules()));
  EXPECT_TRUE(shipped.has_learned(ultimate));
}

}  // namespace
}  // namespace gipfel
