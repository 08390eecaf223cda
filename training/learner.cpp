#include "training/learner.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/zeros_like.h>
#include <torch/csrc/autograd/autograd.h>

#include <bit>
#include <deque>

#include "models/line/gradient_pass.h"
#include "models/line/torch_line.h"
#include "models/torch_evaluator.h"
#include "training/parameter.h"
#include "training/sparse_adamw.h"

namespace gipfel {
namespace {

constexpr size_t kTransformerSlice = 32;
constexpr size_t kLeastGpuSlice = 1024;
constexpr size_t kRowsInPart = 128;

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
      if (table != kLineTables.end() && &model.shape.family() == &line_family() &&
          device == Device::kCpu) {
        tables_.resize(kLineTables.size());
        tables_[table - kLineTables.begin()] = std::move(parameter);
      } else {
        parameter.weights.requires_grad_();
        dense_.push_back(std::move(parameter));
      }
    }
  }

  Losses learn(std::span<const Sample* const> batch, double learning_rate, Random& random,
               const LearnerThreads& threads) {
    const auto slices = run_slices(batch, random, true, threads);
    const AdamStep step(++steps_, learning_rate, settings_.weight_decay);
    std::vector<std::pair<size_t, size_t>> parts;  // a table, and a first row
    for (size_t table = 0; table < tables_.size(); ++table) {
      for (size_t row = 0; row < row_count(table); row += kRowsInPart)
        parts.emplace_back(table, row);
    }
    threads.parallel(dense_.size() + parts.size(), [&](size_t i) {
      if (i < dense_.size()) return update_dense(i, slices, step);
      update_rows(parts[i - dense_.size()].first, parts[i - dense_.size()].second, step);
    });
    return total(slices);
  }

  Losses measure(std::span<const Sample* const> samples, Random& random,
                 const LearnerThreads& threads) const {
    return total(run_slices(samples, random, false, threads));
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

  // Sizes are few, since LibTorch compiles and keeps a kernel for each.
  size_t slice_size(size_t batch, size_t threads) const {
    if (network_->device().is_cuda()) {
      // A line network's inputs and losses are much of its step, and the CPU's threads share them.
      const size_t slices = network_->shape().family().prefers_gpu ? 1 : threads;
      return std::max(kLeastGpuSlice, (batch + slices - 1) / slices);
    }
    if (tables_.empty()) return kTransformerSlice;
    return std::clamp<size_t>(std::bit_floor(batch / threads), kLeastLineSlice, kLineSlice);
  }

  // A lane is one thread's slices. The fewer there are, the fewer tables of gradients to add up.
  std::vector<SliceResult> run_slices(std::span<const Sample* const> batch, Random& random,
                                      bool with_gradients, const LearnerThreads& threads) const {
    const size_t size = slice_size(batch.size(), threads.count);
    std::vector<SliceResult> results((batch.size() + size - 1) / size);
    const size_t lanes = std::min(results.size(), std::bit_ceil<size_t>(threads.count));
    while (!tables_.empty() && passes_.size() < lanes) {
      passes_.emplace_back(LineTables{floats(tables_[0].weights), floats(tables_[1].weights),
                                      floats(tables_[2].weights), network_->shape()[kLineWidth],
                                      network_->shape().potentials});
    }
    const uint64_t seed = random.next();
    const float scale = 1 / static_cast<float>(batch.size());
    threads.parallel(lanes, [&](size_t lane) {
      keep_torch_on_this_thread();
      const at::AutoGradMode mode(with_gradients);
      for (size_t i = lane; i < results.size(); i += lanes) {
        Random symmetries(derive_seed(seed, i));
        const Batch slice(batch.subspan(i * size, std::min(size, batch.size() - i * size)),
                          symmetries, network_->shape().potentials);
        results[i] =
            tables_.empty() ? run_slice(slice, scale) : run_line_slice(slice, scale, passes_[lane]);
      }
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
  SliceResult run_line_slice(const Batch& slice, float scale, LinePass& pass) const {
    const int64_t size = std::ssize(slice.inputs());
    const int width = network_->shape()[kLineWidth];
    const at::Tensor inputs = at::empty({size, dense_inputs(width)});
    pass.compute_inputs(slice.inputs(), floats(inputs));
    const at::Tensor heads = static_cast<const LineNetwork&>(*network_)
                                 .dense_layers(inputs.requires_grad_(), precision_)
                                 .contiguous();
    const at::Tensor outputs = at::empty({size, output_count(network_->shape().potentials)});
    pass.compute_outputs(floats(heads), floats(outputs));
    const at::Tensor gradient = at::empty_like(outputs);
    SliceResult result{slice.score(floats(outputs), settings_, scale, floats(gradient)), {}};
    if (!at::GradMode::is_enabled()) return result;

    const at::Tensor of_heads = at::empty_like(heads.detach());
    pass.compute_head_gradients(floats(gradient), floats(of_heads));
    auto sources = dense_weights();
    sources.push_back(inputs);
    result.gradients = torch::autograd::grad({heads}, sources, {of_heads});
    pass.add_table_gradients(floats(inputs), floats(result.gradients.back().contiguous()),
                             floats(heads));
    result.gradients.pop_back();
    return result;
  }

  void update_dense(size_t number, const std::vector<SliceResult>& slices, const AdamStep& step) {
    keep_torch_on_this_thread();
    const at::NoGradGuard no_gradients;
    at::Tensor gradient = slices.front().gradients[number];
    for (size_t i = 1; i < slices.size(); ++i) gradient = gradient + slices[i].gradients[number];
    dense_[number].update_by_adamw(gradient, step);
  }

  size_t row_count(size_t table) const { return passes_.front().tables[table].is_touched.size(); }

  void update_rows(size_t number, size_t first, const AdamStep& step) {
    std::vector<LinePass::Table*> parts;
    parts.reserve(passes_.size());
    for (LinePass& pass : passes_) parts.push_back(&pass.tables[number]);
    const Parameter& table = tables_[number];
    update_touched_rows({floats(table.weights), floats(table.means), floats(table.squares)}, parts,
                        first, std::min(first + kRowsInPart, row_count(number)), step);
  }

  std::unique_ptr<TorchNetwork> network_;
  TrainingSettings settings_;
  int64_t steps_;
  at::ScalarType precision_;
  std::vector<Parameter> dense_;
  std::vector<Parameter> tables_;        // none, or as kLineTables lists them
  mutable std::deque<LinePass> passes_;  // one for each lane
};

Learner::Learner(const Model& model, const OptimiserState& optimiser,
                 const TrainingSettings& settings, Device device)
    : torch_(std::make_unique<Torch>(model, optimiser, settings, device)) {}

Learner::~Learner() = default;

Losses Learner::learn(std::span<const Sample* const> batch, double learning_rate, Random& random,
                      const LearnerThreads& threads) {
  return torch_->learn(batch, learning_rate, random, threads);
}

Losses Learner::measure(std::span<const Sample* const> samples, Random& random,
                        const LearnerThreads& threads) const {
  return torch_->measure(samples, random, threads);
}

int64_t Learner::steps() const { return torch_->steps(); }
Model Learner::model() const { return torch_->model(); }
OptimiserState Learner::optimiser() const { return torch_->optimiser(); }

}  // namespace gipfel
