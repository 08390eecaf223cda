#include "models/onnx/onnx.h"

#ifdef GIPFEL_ONNX_RUNTIME
#include <onnxruntime_cxx_api.h>

#include "models/network/heads.h"
#include "models/network/plain_inputs.h"

namespace gipfel {
namespace {

Ort::SessionOptions on_one_thread() {
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  return options;
}

class OnnxEvaluator : public Evaluator {
 public:
  explicit OnnxEvaluator(const std::string& bytes)
      : session_(environment_, bytes.data(), bytes.size(), on_one_thread()) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    std::array<std::vector<int32_t>, 2> numbers;
    for (const Leaf* leaf : leaves) {
      const PlainInputs plain(leaf->turns.settled());
      numbers[0].insert(numbers[0].end(), plain.board.begin(), plain.board.end());
      numbers[1].insert(numbers[1].end(), plain.counters.begin(), plain.counters.end());
    }
    const auto memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
    std::vector<Ort::Value> inputs;
    for (std::vector<int32_t>& values : numbers) {
      const std::array<int64_t, 2> shape{std::ssize(leaves),
                                         std::ssize(values) / std::ssize(leaves)};
      inputs.push_back(Ort::Value::CreateTensor(memory, values.data(), values.size(), shape.data(),
                                                shape.size()));
    }
    constexpr std::array kInputs{kBoardInput, kCountersInput};
    constexpr std::array kOutputs{"value", "fact_weights", "action_logits"};
    const auto results = session_.Run({}, kInputs.data(), inputs.data(), inputs.size(),
                                      kOutputs.data(), kOutputs.size());

    std::array<float, kOutputCount> outputs{};
    for (size_t i = 0; i < leaves.size(); ++i) {
      std::copy_n(results[1].GetTensorData<float>() + i * kFactCount, kFactCount,
                  &outputs[kFactOutputs]);
      std::copy_n(results[2].GetTensorData<float>() + i * kActionCount, kActionCount,
                  &outputs[kActionOutputs]);
      read_outputs(outputs.data(), *leaves[i]);
      leaves[i]->value = results[0].GetTensorData<float>()[i];
    }
  }

  int preferred_batch() const override { return 16; }

 private:
  Ort::Env environment_{ORT_LOGGING_LEVEL_ERROR};
  mutable Ort::Session session_;
};

}  // namespace

bool has_onnx_runtime() { return true; }

std::shared_ptr<const Evaluator> make_onnx_evaluator(const std::string& bytes) {
  return std::make_shared<OnnxEvaluator>(bytes);
}

}  // namespace gipfel
#else
bool gipfel::has_onnx_runtime() { return false; }

std::shared_ptr<const gipfel::Evaluator> gipfel::make_onnx_evaluator(const std::string& /*bytes*/) {
  return nullptr;
}
#endif
