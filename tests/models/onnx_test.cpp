#include <nlohmann/json.hpp>

#include "core/text/position_text.h"
#include "models/any_model.h"
#include "models/inference.h"
#include "models/onnx_export.h"
#include "models/outside/onnx_network.h"
#include "tests/models/predictions.h"
#include "tests/small_models.h"
#include "tests/support.h"

namespace gipfel {
namespace {

void expect_near(const std::vector<float>& actual, const std::vector<float>& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  for (size_t i = 0; i < actual.size(); ++i) ASSERT_NEAR(actual[i], expected[i], 1e-4) << i;
}

TEST(Onnx, BothFamiliesPassTheCheckerAndMatchLibTorchAtAnyBatchSize) {
  for (const NetworkShape& shape :
       {parse_shape("width=64 hidden=32 residual_layers=2 quick_width=32"), kSmallTransformer}) {
    const Model model = lively_model(shape);
    const std::string bytes = onnx_bytes(model);
    if (!has_onnx_runtime())
      GTEST_SKIP() << "the export passes the checker, but there is no ONNX Runtime to run it";
    const auto runtime = open_onnx(bytes, "a.onnx").evaluator;
    const auto torch = make_evaluator(model, Inference::kTorch, Device::kCpu);
    for (const size_t batch : {1, 1000})
      expect_near(predictions(*runtime, batch), predictions(*torch, 1000));
  }
}

TEST(Onnx, AnExportWithPotentialsPlaysBothGamesAsLibTorchDoes) {
  if (!has_onnx_runtime()) GTEST_SKIP() << "there is no ONNX Runtime";
  const TempFolder folder;
  const Model model = lively_model(parse_shape("width=64 hidden=32 potentials=true"));
  const AnyModel network(folder.write("a.onnx", onnx_bytes(model)));
  EXPECT_TRUE(network.has_potentials());
  const auto positions = mixed_positions();
  const auto expected =
      predictions(*make_evaluator(model, Inference::kTorch, Device::kCpu), 64, positions);
  const auto runtime = network.evaluator(Inference::kAuto, Device::kAuto);
  for (const size_t batch : {1, 13}) expect_near(predictions(*runtime, batch, positions), expected);

  const OnnxNetwork base = open_onnx(onnx_bytes(lively_model(kSmallLine)), "b.onnx");
  EXPECT_FALSE(base.has_potentials);
  EXPECT_TRUE(contains(error_of([&] { predictions(*base.evaluator, 13, positions); }),
                       "no inputs for potentials"));
}

TEST(Onnx, AFileReachesAnotherRankWhole) {
  if (!has_onnx_runtime()) GTEST_SKIP() << "there is no ONNX Runtime";
  const TempFolder folder;
  const Model model = lively_model(kSmallLine);
  const std::string sent =
      AnyModel(folder.write("a.onnx", onnx_bytes(model))).bytes(Inference::kAuto, Device::kAuto);
  std::filesystem::remove(folder / "a.onnx");
  LeafOf<Gipf> leaf;
  leaf.turns.generate({}, Rules().start());
  ByteReader reader(sent);
  read_network(reader)->evaluate_one(leaf);
  EXPECT_NEAR(leaf.value, std::tanh(float_outputs(model, Rules().start()).front()), 1e-4);
}

template <GameType G>
void expect_true_samples(const NetworkShape& shape, auto parse) {
  const Model model = lively_model(shape);
  const auto torch = make_evaluator(model, Inference::kTorch, Device::kCpu);
  const auto file = nlohmann::json::parse(onnx_samples(model));
  int settled = 0;
  LeafOf<G> leaf;
  for (const nlohmann::json& sample : file.at("samples")) {
    settled += sample.at("position") != sample.at("settled") ? 1 : 0;
    leaf.turns.generate({}, parse(sample.at("position").get<std::string>(), Rules()));
    torch->evaluate_one(leaf);
    ASSERT_NEAR(sample.at("value").get<float>(), leaf.value, 1e-4);
    ASSERT_NEAR(sample.at("turns").back().at("logit").get<float>(), leaf.logits.back(), 1e-4);
  }
  EXPECT_GT(settled, shape.potentials ? 0 : 3);
}

TEST(Onnx, TheSamplesHoldWaitingRowsAndAgreeWithLibTorch) {
  expect_true_samples<Gipf>(kSmallLine, parse_position);
  expect_true_samples<Potentials>(kSmallStackLine, parse_stack_position);
}

}  // namespace
}  // namespace gipfel
