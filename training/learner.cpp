#include "training/learner.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/zeros_like.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <torch/csrc/autograd/autograd.h>

#include "models/line/gradient_pass.h"
#include "models/line/torch_line.h"
#include "models/torch_evaluator.h"
#include "training/parameter.h"
#include "training/sparse_adamw.h"

namespace gipfel {
namespace {

constexpr size_t kTransformerSlice = 32;

float* floats(const at::Tensor& tensor) { return tensor.data_ptr<float>(); }

struct SliceResult {
  Losses losses;
  std::vector<at::Tensor> gradients;  // of each dense parameter, first
};

}  // namespace

class Learner::Torch {
 public:
  Torch(const Model& model, const OptimiserState& optimiser, const TrainingSettings& settings,
        Device device)
      : network_(make_torch_network(model, device)), settings_(settings), steps_(optimiser.steps) {
    const bool bf16 = settings.precision == Precision::kAuto
                          ? has_fast_bf16(device)
                          : settings.precision == Precision::kBfloat;
    precision_ = bf16 ? at::kBFloat16 : at::kFloat;
    for (const auto& [name, weights] : network_->parameters()) {
      const auto moment = [&, &key = name, &like = weights](const Tensors& stored) {
        return stored.empty() ? at::zeros_like(like) : to_torch(stored.at(key), like.device());
      };
      Parameter parameter{name, weights, moment(optimiser.means), moment(optimiser.squares)};
      // A GPU updates the whole tables in no time.
      const auto* const table = std::ranges::find(kLineTables, name);
      if (table != kLineTables.end() && model.shape.type == NetworkType::kLine &&
          device == Device::kCpu) {
        tables_.resize(kLineTables.size());
        tables_[table - kLineTables.begin()] = std::move(parameter);
      } else {
        parameter.weights.requires_grad_();
        dense_.push_back(std::move(parameter));
      }
    }
  }

  Losses learn(std::span<const Sample* const> batch, double learning_rate, Random& random) {
    const auto slices = run_slices(batch, random, true);
    const AdamStep step(++steps_, learning_rate, settings_.weight_decay);
    const at::NoGradGuard no_gradients;
    for (size_t i = 0; i < dense_.size(); ++i) {
      at::Tensor gradient = slices.front().gradients[i];
      for (size_t slice = 1; slice < slices.size(); ++slice)
        gradient = gradient + slices[slice].gradients[i];
      dense_[i].update_by_adamw(gradient, step);
    }
    for (size_t i = 0; i < tables_.size(); ++i) update_table(i, step);
    return total(slices);
  }

  Losses measure(std::span<const Sample* const> samples, Random& random) const {
    return total(run_slices(samples, random, false));
  }

  int64_t steps() const { return steps_; }
  Model model() const { return {network_->shape(), collect(&Parameter::weights), {}}; }
  OptimiserState optimiser() const {
    return {steps_, collect(&Parameter::means), collect(&Parameter::squares)};
  }

 private:
  static Losses total(const std::vector<SliceResult>& slices) {
    Losses losses;
    for (const SliceResult& slice : slices) losses += slice.losses;
    return losses;
  }

  Tensors collect(at::Tensor Parameter::* part) const {
    Tensors tensors;
    for (const Parameter& parameter : dense_) tensors[parameter.name] = from_torch(parameter.*part);
    for (const Parameter& table : tables_) tensors[table.name] = from_torch(table.*part);
    return tensors;
  }

  std::vector<SliceResult> run_slices(std::span<const Sample* const> batch, Random& random,
                                      bool with_gradients) const {
    size_t size = tables_.empty() ? kTransformerSlice : kLineSlice;
    if (network_->device().is_cuda()) size = std::max<size_t>(batch.size(), 1);
    std::vector<SliceResult> results((batch.size() + size - 1) / size);
    const uint64_t seed = random.next();
    tbb::parallel_for(size_t{0}, results.size(), [&](size_t i) {
      keep_torch_on_this_thread();
      const at::AutoGradMode mode(with_gradients);
      Random symmetries(derive_seed(seed, i));
      const Batch slice(batch.subspan(i * size, std::min(size, batch.size() - i * size)),
                        symmetries);
      const float scale = 1 / static_cast<float>(batch.size());
      results[i] = tables_.empty() ? run_slice(slice, scale) : run_line_slice(slice, scale);
    });
    return results;
  }

  std::vector<at::Tensor> dense_weights() const {
    std::vector<at::Tensor> weights;
    weights.reserve(dense_.size() + 1);
    for (const Parameter& parameter : dense_) weights.push_back(parameter.weights);
    return weights;
  }

  SliceResult run_slice(const Batch& slice, float scale) const {
    const at::Tensor outputs = network_->forward(slice.inputs(), precision_);
    const at::Tensor host = outputs.detach().to(at::kCPU).contiguous();
    const at::Tensor gradient = at::empty_like(host);
    SliceResult result{slice.score(floats(host), settings_, scale, floats(gradient)), {}};
    if (at::GradMode::is_enabled())
      result.gradients =
          torch::autograd::grad({outputs}, dense_weights(), {gradient.to(outputs.device())});
    return result;
  }

  // LibTorch has the dense layers, and a LinePass what lies before and after them.
  SliceResult run_line_slice(const Batch& slice, float scale) const {
    const int64_t size = std::ssize(slice.inputs());
    const int width = network_->shape().width;
    auto& pass = passes_.local();
    if (!pass)
      pass.emplace(LineTables{floats(tables_[0].weights), floats(tables_[1].weights),
                              floats(tables_[2].weights), width});
    const at::Tensor inputs = at::empty({size, dense_inputs(width)});
    pass->compute_inputs(slice.inputs(), floats(inputs));
    const at::Tensor heads = static_cast<const LineNetwork&>(*network_)
                                 .dense_layers(inputs.requires_grad_(), precision_)
                                 .contiguous();
    const at::Tensor outputs = at::empty({size, kTrainingOutputCount});
    pass->compute_outputs(floats(heads), floats(outputs));
    const at::Tensor gradient = at::empty_like(outputs);
    SliceResult result{slice.score(floats(outputs), settings_, scale, floats(gradient)), {}};
    if (!at::GradMode::is_enabled()) return result;

    const at::Tensor of_heads = at::empty_like(heads.detach());
    pass->compute_head_gradients(floats(gradient), floats(of_heads));
    auto sources = dense_weights();
    sources.push_back(inputs);
    result.gradients = torch::autograd::grad({heads}, sources, {of_heads});
    pass->add_table_gradients(floats(inputs), floats(result.gradients.back().contiguous()),
                              floats(heads));
    result.gradients.pop_back();
    return result;
  }

  void update_table(size_t number, const AdamStep& step) {
    std::vector<LinePass::Table*> parts;
    for (auto& pass : passes_) {
      if (pass) parts.push_back(&pass->tables[number]);
    }
    const Parameter& table = tables_[number];
    update_touched_rows({floats(table.weights), floats(table.means), floats(table.squares)}, parts,
                        step);
  }

  std::unique_ptr<TorchNetwork> network_;
  TrainingSettings settings_;
  int64_t steps_;
  at::ScalarType precision_;
  std::vector<Parameter> dense_;
  std::vector<Parameter> tables_;  // none, or as kLineTables lists them
  mutable tbb::enumerable_thread_specific<std::optional<LinePass>> passes_;
};

Learner::Learner(const Model& model, const OptimiserState& optimiser,
                 const TrainingSettings& settings, Device device)
    : torch_(std::make_unique<Torch>(model, optimiser, settings, device)) {}

Learner::~Learner() = default;

Losses Learner::learn(std::span<const Sample* const> batch, double learning_rate, Random& random) {
  keep_torch_on_this_thread();
  return tbb::this_task_arena::isolate([&] { return torch_->learn(batch, learning_rate, random); });
}

Losses Learner::measure(std::span<const Sample* const> samples, Random& random) const {
  return tbb::this_task_arena::isolate([&] { return torch_->measure(samples, random); });
}

int64_t Learner::steps() const { return torch_->steps(); }
Model Learner::model() const { return torch_->model(); }
OptimiserState Learner::optimiser() const { return torch_->optimiser(); }

}  // namespace gipfel
