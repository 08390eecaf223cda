#include "training/learner.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/zeros_like.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <torch/csrc/autograd/autograd.h>

#include "models/torch/network.h"
#include "training/parameter.h"
#include "training/sparse_table.h"

namespace gipfel {
namespace {

// Large enough to hide LibTorch's cost for each operation, and small enough to stay in the cache.
constexpr size_t kLineSlice = 512;
constexpr size_t kTransformerSlice = 32;

struct SliceResult {
  Losses losses;
  std::vector<LineFeatures> features;
  // Of each dense parameter; then, with a sparse table, of the sums of its rows.
  std::vector<at::Tensor> gradients;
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
      // A GPU updates the whole table in no time.
      if (name == "table" && device == Device::kCpu) {
        table_ = std::move(parameter);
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
      if (settings_.optimiser == LayerOptimiser::kMuon && dense_[i].is_hidden_matrix()) {
        dense_[i].update_by_muon(gradient, learning_rate, step.weight_kept, precision_);
      } else {
        dense_[i].update_by_adamw(gradient, step);
      }
    }
    if (table_) update_table(*table_, slices, step);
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
    if (table_) tensors[table_->name] = from_torch((*table_).*part);
    return tensors;
  }

  std::vector<SliceResult> run_slices(std::span<const Sample* const> batch, Random& random,
                                      bool with_gradients) const {
    size_t size = table_ ? kLineSlice : kTransformerSlice;
    if (network_->device().is_cuda()) size = std::max<size_t>(batch.size(), 1);
    std::vector<SliceResult> results((batch.size() + size - 1) / size);
    const uint64_t seed = random.next();
    tbb::parallel_for(size_t{0}, results.size(), [&](size_t i) {
      keep_torch_on_this_thread();
      const at::AutoGradMode mode(with_gradients);
      Random symmetries(derive_seed(seed, i));
      const Examples examples(batch.subspan(i * size, std::min(size, batch.size() - i * size)),
                              symmetries);
      results[i] = run_slice(examples, 1 / static_cast<float>(batch.size()));
    });
    return results;
  }

  SliceResult run_slice(const Examples& examples, float scale) const {
    SliceResult result;
    std::vector<at::Tensor> sources;
    sources.reserve(dense_.size() + 1);
    for (const Parameter& parameter : dense_) sources.push_back(parameter.weights);
    at::Tensor outputs;
    if (table_) {
      result.features = {examples.inputs().begin(), examples.inputs().end()};
      sources.push_back(sum_rows(table_->weights, result.features).requires_grad_());
      outputs =
          static_cast<const LineNetwork&>(*network_).forward_from_sums(sources.back(), precision_);
    } else {
      outputs = network_->forward(examples.inputs(), precision_);
    }

    const at::Tensor host = outputs.detach().to(at::kCPU).contiguous();
    const at::Tensor gradient = at::empty_like(host);
    result.losses = examples.score(host.data_ptr<float>(), settings_.value_weight, scale,
                                   gradient.data_ptr<float>());
    if (at::GradMode::is_enabled()) {
      result.gradients = torch::autograd::grad({outputs}, sources, {gradient.to(outputs.device())});
      result.gradients.back() = result.gradients.back().contiguous();
    }
    return result;
  }

  static at::Tensor sum_rows(const at::Tensor& table, std::span<const LineFeatures> features) {
    const auto width = static_cast<int>(table.size(1));
    at::Tensor sums = at::empty({std::ssize(features), width}, table.options());
    const float* const rows = table.data_ptr<float>();
    float* const first = sums.data_ptr<float>();
    for (size_t i = 0; i < features.size(); ++i)
      sum_table_rows(rows, width, features[i].rows(), first + i * width);
    return sums;
  }

  static void update_table(const Parameter& table, const std::vector<SliceResult>& slices,
                           const AdamStep& step) {
    std::vector<TableGradient> gradients;
    gradients.reserve(slices.size());
    for (const SliceResult& slice : slices) {
      gradients.push_back({slice.features, slice.gradients.back().data_ptr<float>()});
    }
    update_touched_rows({table.weights.data_ptr<float>(), table.means.data_ptr<float>(),
                         table.squares.data_ptr<float>()},
                        static_cast<int>(table.weights.size(1)), gradients, step);
  }

  std::unique_ptr<TorchNetwork> network_;
  TrainingSettings settings_;
  int64_t steps_;
  at::ScalarType precision_;
  std::vector<Parameter> dense_;
  std::optional<Parameter> table_;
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
