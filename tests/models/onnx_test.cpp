#include <nlohmann/json.hpp>

#include "core/text/position_text.h"
#include "models/inference.h"
#include "models/onnx_export.h"
#include "models/outside/onnx_network.h"
#include "models/playing_network.h"
#include "tests/random_games.h"
#include "tests/small_models.h"
#include "tests/support.h"

namespace gipfel {
namespace {

TEST(Onnx, BothFamiliesPassTheCheckerAndMatchLibTorchAtAnyBatchSize) {
  for (const NetworkShape& shape :
       {NetworkShape{.width = 64, .hidden = 32, .residual_layers = 2}, kSmallTransformer}) {
    const Model model = lively_model(shape);
    const std::string bytes = onnx_bytes(model);
    if (!has_onnx_runtime())
      GTEST_SKIP() << "the export passes the checker, but there is no ONNX Runtime to run it";
    const auto runtime = open_onnx(bytes, "a.onnx").evaluator;
    const auto torch = make_evaluator(model, Inference::kTorch, Device::kCpu);
    const auto positions = random_positions(2);
    std::vector<Leaf> leaves(positions.size());
    std::vector<Leaf*> batch;
    for (Leaf& leaf : leaves) {
      leaf.turns.generate({}, positions[batch.size()]);
      batch.push_back(&leaf);
    }
    torch->evaluate(batch);
    const std::vector<Leaf> expected = leaves;
    runtime->evaluate(std::span(batch).first(1));
    runtime->evaluate(std::span(batch).subspan(1));
    for (size_t i = 0; i < leaves.size(); ++i) {
      ASSERT_NEAR(leaves[i].value, expected[i].value, 1e-4);
      for (size_t turn = 0; turn < leaves[i].logits.size(); ++turn)
        ASSERT_NEAR(leaves[i].logits[turn], expected[i].logits[turn], 1e-4);
    }
  }
}

TEST(Onnx, AFileReachesAnotherRankWhole) {
  if (!has_onnx_runtime()) GTEST_SKIP() << "there is no ONNX Runtime";
  const TempFolder folder;
  const Model model = lively_model(kSmallLine);
  const std::string sent = PlayingNetwork(folder.write("a.onnx", onnx_bytes(model)))
                               .bytes(Inference::kAuto, Device::kAuto);
  std::filesystem::remove(folder / "a.onnx");
  Leaf leaf;
  leaf.turns.generate({}, Rules().start());
  ByteReader reader(sent);
  read_network(reader)->evaluate(std::array{&leaf});
  EXPECT_NEAR(leaf.value, std::tanh(float_outputs(model, Rules().start()).front()), 1e-4);
}

TEST(Onnx, TheSamplesHoldWaitingRowsAndAgreeWithLibTorch) {
  const Model model = lively_model(kSmallLine);
  const auto torch = make_evaluator(model, Inference::kTorch, Device::kCpu);
  const auto file = nlohmann::json::parse(
      onnx_samples([&](const Position& position) { return float_outputs(model, position); }));
  int settled = 0;
  Leaf leaf;
  for (const auto& sample : file.at("samples")) {
    settled += sample.at("position") != sample.at("settled") ? 1 : 0;
    leaf.turns.generate({}, parse_position(sample.at("position").get<std::string>()));
    torch->evaluate(std::array{&leaf});
    ASSERT_NEAR(sample.at("value").get<float>(), leaf.value, 1e-4);
    ASSERT_NEAR(sample.at("turns").back().at("logit").get<float>(), leaf.logits.back(), 1e-4);
  }
  EXPECT_GT(settled, 3);
}

}  // namespace
}  // namespace gipfel
