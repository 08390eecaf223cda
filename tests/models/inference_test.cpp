#include "models/inference.h"

#include "models/line/eigen_evaluator.h"
#include "models/line/int8_evaluator.h"
#include "models/torch_evaluator.h"
#include "tests/models/predictions.h"
#include "tests/small_models.h"
#include "tests/support.h"

namespace gipfel {
namespace {

const std::vector<NetworkShape> shapes{{},
                                       parse_shape("width=32 hidden=32 residual_layers=0"),
                                       parse_shape("width=64 hidden=96 residual_layers=3"),
                                       parse_shape("width=96 hidden=160"),
                                       parse_shape("width=128 hidden=32")};

TEST(Inference, EigenAndInt8MatchLibTorch) {
  for (const NetworkShape& shape : shapes) {
    const Model model = lively_model(shape);
    const auto expected = predictions(*make_torch_evaluator(model, Device::kCpu), 64);
    EXPECT_LT(relative_error(predictions(*make_eigen_evaluator(model), 7), expected), 1e-5);
    EXPECT_LT(relative_error(predictions(*make_int8_evaluator(model), 7), expected), 0.025);
  }
}

TEST(Inference, Int8GivesTheSameBitsOnEveryKernelAndBatchSize) {
  for (const NetworkShape& shape : shapes) {
    const Model model = lively_model(shape);
    const auto expected = predictions(*make_int8_evaluator(model), 1);
    for (const Int8Kernel& kernel : int8_kernels()) {
      EXPECT_TRUE(predictions(*make_int8_evaluator(model, kernel), 13) == expected) << kernel.name;
    }
  }
}

TEST(Inference, AGrownNetworkHasTheSamePredictions) {
  const Model model = lively_model(kSmallLine);
  const Model larger = grown(model, parse_shape("width=96 hidden=64 residual_layers=2"), 2);
  EXPECT_LT(relative_error(predictions(*make_eigen_evaluator(larger), 8),
                           predictions(*make_eigen_evaluator(model), 8)),
            1e-3);
  EXPECT_FALSE(can_grow(larger.shape, model.shape));
}

TEST(Inference, Int8SumsCannotOverflow) {
  Model model = lively_model(kSmallLine);
  for (auto& [name, tensor] : model.tensors) std::ranges::fill(tensor.values, 0.01F);
  const auto expected = predictions(*make_eigen_evaluator(model), 8);
  for (const Int8Kernel& kernel : int8_kernels()) {
    EXPECT_LT(relative_error(predictions(*make_int8_evaluator(model, kernel), 8), expected), 0.05)
        << kernel.name;
  }
}

TEST(Inference, ATransformerIgnoresTheRestOfItsBatch) {
  const auto evaluator =
      make_evaluator(lively_model(kSmallTransformer), Inference::kAuto, Device::kCpu);
  EXPECT_LT(relative_error(predictions(*evaluator, 1), predictions(*evaluator, 50)), 1e-5);
  EXPECT_THROW(make_evaluator(lively_model(kSmallTransformer), Inference::kInt8, Device::kCpu),
               Error);
}

TEST(Inference, AskingForAbsentCudaIsAClearError) {
  if (resolve_device(Device::kAuto) == Device::kCuda) GTEST_SKIP() << "there is a CUDA GPU";
  EXPECT_TRUE(contains(error_of([] { resolve_device(Device::kCuda); }), "no CUDA GPU"));
}

}  // namespace
}  // namespace gipfel
