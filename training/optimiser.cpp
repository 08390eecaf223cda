#include "training/optimiser.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/zeros_like.h>

#include "training/sparse_adamw.h"

namespace gipfel {
namespace {

// A table's row is in few of a batch's samples, and learns best at a multiple of the usual rate.
constexpr double kTableRate = 2;
constexpr size_t kRowsInTask = 128;

// Moves the tensor's numbers to huge pages, since a table's rows are read at random.
void move_to(AlignedVector<float>& memory, const at::Tensor& tensor) {
  memory.assign(tensor.data_ptr<float>(), tensor.data_ptr<float>() + tensor.numel());
  tensor.set_(at::from_blob(memory.data(), tensor.sizes()));
}

}  // namespace

void Optimiser::Parameter::update(const at::Tensor& gradient, const AdamStep& step) const {
  means.lerp_(gradient, 1 - AdamStep::kBeta1);
  squares.mul_(AdamStep::kBeta2).addcmul_(gradient, gradient, 1 - AdamStep::kBeta2);
  weights.mul_(step.decay_factor).addcdiv_(means, squares.sqrt().add_(step.epsilon), -step.rate);
}

// This is update_touched_rows for any device. It masks the rows, since a GPU would have to stop to
// list them.
void Optimiser::Parameter::update_touched(const at::Tensor& gradient, const AdamStep& step) const {
  const at::Tensor is_touched = gradient.flatten(1).ne(0).any(1, /*keepdim=*/true);
  const Parameter updated{name, true, weights.clone(), means.clone(), squares.clone()};
  updated.update(gradient, step);
  for (const auto part : {&Parameter::weights, &Parameter::means, &Parameter::squares}) {
    const at::Tensor rows = (this->*part).flatten(1);
    rows.copy_((updated.*part).flatten(1).where(is_touched, rows));
  }
}

Optimiser::Optimiser(const TorchNetwork& network, const OptimiserState& state, bool has_line_passes)
    : shape_(network.shape()), steps_(state.steps) {
  for (const TensorSpec& spec : tensor_specs(shape_)) {
    const at::Tensor& weights = network.parameters().at(spec.name);
    const auto moment = [&](const Tensors& stored) {
      return stored.empty() ? at::zeros_like(weights)
                            : to_torch(stored.at(spec.name), weights.device());
    };
    Parameter parameter{spec.name, spec.is_table, weights, moment(state.means),
                        moment(state.squares)};
    if (spec.is_table && has_line_passes) {
      for (const at::Tensor& tensor : {parameter.weights, parameter.means, parameter.squares})
        move_to(memory_.emplace_back(), tensor);
      line_tables_.push_back(std::move(parameter));
    } else {
      autograd_weights_.push_back(weights.requires_grad_());
      autograd_.push_back(std::move(parameter));
    }
  }
}

LinePass Optimiser::make_line_pass() const {
  const auto tables_from = [&](size_t first, int width) {
    if (width == 0) return LineTables{};
    const auto floats = [&](size_t i) { return line_tables_[first + i].weights.data_ptr<float>(); };
    return LineTables{floats(0), floats(1), floats(2), width, shape_.potentials};
  };
  return {tables_from(0, shape_[kLineWidth]), tables_from(kLineTables.size(), shape_[kQuickWidth])};
}

// Writes the layer as W (x - m) + c, where m is the inputs' mean and c = b + W m, and updates W and
// c in place of W and b.
void Optimiser::update_centred(const std::string& layer, const BatchGradients& gradients,
                               const AdamStep& step) const {
  const auto number = [&](const char* part) {
    return std::ranges::find(autograd_, layer + part, &Parameter::name) - autograd_.begin();
  };
  const Parameter& weight = autograd_[number(".weight")];
  const Parameter& bias = autograd_[number(".bias")];
  const at::Tensor& of_bias = gradients.tensors[number(".bias")];
  const at::Tensor& mean = gradients.input_means.at(layer);
  // This comes first, since cuBLAS warns if it is the first on a thread to use the GPU.
  const at::Tensor of_weight = gradients.tensors[number(".weight")].addr(of_bias, mean, 1, -1);
  bias.weights.addmv_(weight.weights, mean);
  weight.update(of_weight, step);
  bias.update(of_bias, step);
  bias.weights.addmv_(weight.weights, mean, 1, -1);
}

void Optimiser::update_autograd(size_t number, const BatchGradients& gradients,
                                const AdamStep& step) const {
  keep_torch_on_this_thread();
  const at::NoGradGuard no_gradients;
  const Parameter& parameter = autograd_[number];
  const std::string layer = parameter.name.substr(0, parameter.name.rfind('.'));
  if (parameter.is_table) {
    parameter.update_touched(gradients.tensors[number], step);
  } else if (!gradients.input_means.contains(layer)) {
    parameter.update(gradients.tensors[number], step);
  } else if (parameter.name.ends_with(".weight")) {
    update_centred(layer, gradients, step);
  }
}

void Optimiser::step(const BatchGradients& gradients, double learning_rate, double weight_decay,
                     const ParallelFor& parallel) {
  const AdamStep usual(++steps_, learning_rate, weight_decay);
  const AdamStep of_tables(steps_, kTableRate * learning_rate, weight_decay / kTableRate);
  std::vector<std::pair<size_t, size_t>> row_tasks;  // Each is a table, and a first row.
  for (size_t table = 0; table < line_tables_.size(); ++table) {
    for (int64_t row = 0; row < line_tables_[table].weights.size(0); row += kRowsInTask)
      row_tasks.emplace_back(table, row);
  }
  parallel(autograd_.size() + row_tasks.size(), [&](size_t i) {
    if (i < autograd_.size())
      return update_autograd(i, gradients, autograd_[i].is_table ? of_tables : usual);
    const auto [number, first] = row_tasks[i - autograd_.size()];
    const Parameter& table = line_tables_[number];
    std::vector<LinePass::Table*> parts;
    parts.reserve(gradients.passes.size());
    for (LinePass* pass : gradients.passes) parts.push_back(&pass->tables[number]);
    update_touched_rows({table.weights.data_ptr<float>(), table.means.data_ptr<float>(),
                         table.squares.data_ptr<float>()},
                        parts, first, std::min<size_t>(first + kRowsInTask, table.weights.size(0)),
                        of_tables);
  });
}

OptimiserState Optimiser::state(std::string_view suffix) const {
  OptimiserState state{steps_, {}, {}};
  for (const auto* group : {&autograd_, &line_tables_}) {
    for (const Parameter& parameter : *group) {
      if (!parameter.name.ends_with(suffix)) continue;
      state.means[parameter.name] = from_torch(parameter.means);
      state.squares[parameter.name] = from_torch(parameter.squares);
    }
  }
  return state;
}

}  // namespace gipfel
