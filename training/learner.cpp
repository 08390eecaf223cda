#include "training/learner.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <torch/csrc/autograd/autograd.h>

#include <bit>

#include "models/line/torch_line.h"
#include "models/torch_evaluator.h"
#include "training/optimiser.h"

namespace gipfel {
namespace {

constexpr size_t kAutogradSlice = 32;
constexpr size_t kLeastGpuSlice = 1024;

float* floats(const at::Tensor& tensor) { return tensor.data_ptr<float>(); }

struct SliceResult {
  Losses losses;
  BatchGradients gradients;

  // Adds another slice of the same batch.
  void add(const SliceResult& other) {
    losses += other.losses;
    for (size_t i = 0; i < gradients.tensors.size(); ++i)
      gradients.tensors[i] = gradients.tensors[i] + other.gradients.tensors[i];
    const double share =
        static_cast<double>(other.losses.samples) / static_cast<double>(losses.samples);
    for (auto& [layer, mean] : gradients.input_means)
      mean.lerp_(other.gradients.input_means.at(layer), share);
  }
};

}  // namespace

class Learner::Torch {
 public:
  Torch(const Model& model, const OptimiserState& state, const TrainingSettings& settings,
        Device device, Gradients gradients)
      : network_(make_torch_network(model, device)),
        settings_(settings),
        has_line_passes_(&model.shape.family() == &line_family() && device == Device::kCpu &&
                         gradients == Gradients::kQuickest),
        optimiser_(*network_, state, has_line_passes_) {
    const bool bf16 = settings.precision == Precision::kAuto
                          ? has_fast_bf16(device)
                          : settings.precision == Precision::kBfloat;
    precision_ = bf16 ? at::kBFloat16 : at::kFloat;
  }

  Losses learn(std::span<const Sample* const> batch, double learning_rate, Random& random,
               const LearnerThreads& threads) {
    SliceResult whole = run_slices(batch, random, true, threads);
    for (LinePass& pass : passes_) whole.gradients.passes.push_back(&pass);
    optimiser_.step(whole.gradients, learning_rate, settings_.weight_decay, threads.parallel);
    return whole.losses;
  }

  // The fewer workers there are, the fewer tables of gradients there are to add up.
  SliceResult run_slices(std::span<const Sample* const> batch, Random& random, bool with_gradients,
                         const LearnerThreads& threads) const {
    const size_t size = slice_size(batch.size(), threads.count);
    const size_t slices = (batch.size() + size - 1) / size;
    std::vector<SliceResult> sums(std::min(slices, std::bit_ceil<size_t>(threads.count)));
    while (has_line_passes_ && passes_.size() < sums.size())
      passes_.push_back(optimiser_.make_line_pass());
    const uint64_t seed = random.next();
    const float scale = 1 / static_cast<float>(batch.size());
    threads.parallel(sums.size(), [&](size_t worker) {
      keep_torch_on_this_thread();
      const at::AutoGradMode mode(with_gradients);
      for (size_t i = worker; i < slices; i += sums.size()) {
        const Batch slice(batch.subspan(i * size, std::min(size, batch.size() - i * size)),
                          seed + i * size, network_->shape().potentials);
        SliceResult result = has_line_passes_ ? run_line_slice(slice, scale, passes_[worker])
                                              : run_slice(slice, scale);
        if (i == worker) {
          sums[worker] = std::move(result);
        } else {
          sums[worker].add(result);
        }
      }
    });
    for (size_t i = 1; i < sums.size(); ++i) sums.front().add(sums[i]);
    return std::move(sums.front());
  }

  void set_weights(const Model& model) {
    const at::NoGradGuard no_gradients;
    for (const auto& [name, weights] : network_->parameters())
      weights.copy_(to_torch(model.tensors.at(name), weights.device()));
  }

  const Optimiser& optimiser() const { return optimiser_; }
  Model model() const {
    Model model{network_->shape(), {}, {}};
    for (const auto& [name, weights] : network_->parameters())
      model.tensors[name] = from_torch(weights);
    return model;
  }

 private:
  // There are few sizes, since LibTorch compiles and keeps a kernel for each.
  size_t slice_size(size_t batch, size_t threads) const {
    if (network_->device().is_cuda()) {
      // A light network's inputs and losses are much of its step, and the CPU's threads share them.
      const size_t slices = network_->shape().family().prefers_gpu ? 1 : threads;
      return std::max(kLeastGpuSlice, (batch + slices - 1) / slices);
    }
    if (!has_line_passes_) return kAutogradSlice;
    return std::clamp<size_t>(std::bit_floor(batch / threads), kLeastLineSlice, kLineSlice);
  }

  SliceResult run_slice(const Batch& slice, float scale) const {
    SliceResult result;
    const at::Tensor outputs =
        network_->forward(slice.inputs(), precision_, &result.gradients.input_means);
    const at::Tensor host = outputs.detach().to(at::kCPU).contiguous();
    const at::Tensor gradient = at::empty_like(host);
    result.losses = slice.score_all(floats(host), settings_, scale, floats(gradient));
    if (!at::GradMode::is_enabled()) return result;

    std::vector ends{outputs};
    std::vector of_ends{gradient.to(outputs.device())};
    const at::Tensor quick =
        network_->forward_quick(slice.inputs(), precision_, &result.gradients.input_means);
    if (quick.defined()) {
      ends.push_back(quick);
      of_ends.push_back(value_gradients(slice, quick, scale));
    }
    result.gradients.tensors = torch::autograd::grad(ends, optimiser_.autograd_weights(), of_ends);
    return result;
  }

  static at::Tensor value_gradients(const Batch& slice, const at::Tensor& values, float scale) {
    const at::Tensor host = values.detach().to(at::kCPU).contiguous();
    const at::Tensor gradients = at::empty_like(host);
    slice.value_gradients(floats(host), scale, floats(gradients));
    return gradients.to(values.device());
  }

  // LibTorch runs the dense layers, and the LinePass runs what lies before and after them.
  SliceResult run_line_slice(const Batch& slice, float scale, LinePass& pass) const {
    SliceResult result;
    const NetworkShape& shape = network_->shape();
    const auto dense_layers = [&](std::span<const std::string> names, const at::Tensor& inputs) {
      return static_cast<const LineNetwork&>(*network_)
          .dense_layers(names, inputs.requires_grad_(), precision_, &result.gradients.input_means)
          .contiguous();
    };
    const int64_t count = std::ssize(slice.inputs());
    const at::Tensor inputs = at::empty({count, dense_inputs(shape[kLineWidth])});
    pass.compute_inputs(slice.inputs(), floats(inputs));
    const at::Tensor heads = dense_layers(line_layer_names(shape), inputs);
    const auto loss = [&](size_t example, const float* outputs, float* gradients) {
      result.losses += slice.score(example, outputs, settings_, scale, gradients);
    };
    const at::Tensor of_heads = at::empty_like(heads.detach());
    pass.score(floats(heads), loss, at::GradMode::is_enabled() ? floats(of_heads) : nullptr);
    if (!at::GradMode::is_enabled()) return result;

    std::vector ends{heads};
    std::vector of_ends{of_heads};
    auto sources = optimiser_.autograd_weights();
    const size_t weights = sources.size();
    sources.push_back(inputs);
    const bool has_quick = shape[kQuickWidth] > 0;
    if (has_quick) {
      sources.push_back(at::empty({count, quick_inputs(shape[kQuickWidth])}));
      pass.compute_quick_inputs(floats(sources.back()));
      ends.push_back(dense_layers(quick_layer_names(), sources.back()));
      of_ends.push_back(value_gradients(slice, ends.back(), scale));
    }
    auto& gradients = result.gradients.tensors;
    gradients = torch::autograd::grad(ends, sources, of_ends);
    if (has_quick)
      pass.add_quick_gradients(floats(sources.back()), floats(gradients.back().contiguous()));
    pass.add_table_gradients(floats(inputs), floats(gradients[weights].contiguous()),
                             floats(heads));
    gradients.resize(weights);
    return result;
  }

  std::unique_ptr<TorchNetwork> network_;
  TrainingSettings settings_;
  bool has_line_passes_;
  Optimiser optimiser_;
  at::ScalarType precision_;
  mutable std::deque<LinePass> passes_;  // Each worker has one.
};

Learner::Learner(const Model& model, const OptimiserState& optimiser,
                 const TrainingSettings& settings, Device device, Gradients gradients)
    : torch_(std::make_unique<Torch>(model, optimiser, settings, device, gradients)) {}

Learner::~Learner() = default;

Losses Learner::learn(std::span<const Sample* const> batch, double learning_rate, Random& random,
                      const LearnerThreads& threads) {
  return torch_->learn(batch, learning_rate, random, threads);
}

Losses Learner::measure(std::span<const Sample* const> samples, Random& random,
                        const LearnerThreads& threads) const {
  return torch_->run_slices(samples, random, false, threads).losses;
}

void Learner::set_weights(const Model& model) { torch_->set_weights(model); }
int64_t Learner::steps() const { return torch_->optimiser().steps(); }
Model Learner::model() const { return torch_->model(); }
OptimiserState Learner::optimiser(std::string_view suffix) const {
  return torch_->optimiser().state(suffix);
}

}  // namespace gipfel
