#include "models/model.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "models/line/shape.h"
#include "models/line/unit_steps.h"
#include "models/transformer/shape.h"

namespace gipfel {
namespace {

constexpr auto kFormat = "gipfel-model";
// Larger weights could overflow a float on the way through the layers.
constexpr float kMaxWeight = 1e4F;

// Counts rather than stops at the first, so that the loop vectorises.
bool all_in_range(const std::vector<float>& values) {
  uint32_t outside = 0;
  for (const float value : values) outside |= std::abs(value) <= kMaxWeight ? 0 : 1;
  return outside == 0;
}

Metadata training_metadata(const TrainingRecord& record) {
  return {{"training.samples", std::to_string(record.samples)},
          {"training.learning_rate", real_text(record.learning_rate)},
          {"training.batch", std::to_string(record.batch)},
          {"training.simulations", std::to_string(record.simulations)}};
}

TrainingRecord read_training_record(const TensorFile& file) {
  const auto read = [&](const std::string& key, auto parse) {
    const std::string& text = file.text(key);
    const auto number = with_place(key, [&] { return parse(text); });
    if (number < 0 || number > 1'000'000'000'000'000)
      throw Error("{}: {} is out of range", key, in_quotes(text));
    return number;
  };
  return {read("training.samples", parse_integer), read("training.learning_rate", parse_real),
          read("training.batch", parse_integer), read("training.simulations", parse_integer)};
}

}  // namespace

TensorSpecs tensor_specs(const NetworkShape& shape) {
  return shape.type == NetworkType::kLine ? line_specs(shape) : transformer_specs(shape);
}

Model random_model(const NetworkShape& shape, uint64_t seed) {
  if (shape.type == NetworkType::kLine) return random_line_model(shape, seed);
  Random random(seed);
  return {shape, random_tensors(tensor_specs(shape), random), {}};
}

void check_model(const Model& model) {
  const auto specs = tensor_specs(model.shape);
  for (const TensorSpec& spec : specs) {
    const auto found = model.tensors.find(spec.name);
    if (found == model.tensors.end() || found->second.shape != spec.shape) {
      throw Error("tensor '{}' is missing, or does not fit {}", spec.name, shape_text(model.shape));
    }
    if (!all_in_range(found->second.values)) {
      throw Error("tensor '{}' holds a weight that is not finite, or is beyond {}", spec.name,
                  kMaxWeight);
    }
  }
  if (model.tensors.size() != specs.size()) throw Error("it holds tensors that its network lacks");
}

TensorFile to_tensor_file(Model model, Storage storage) {
  check_model(model);
  if (storage == Storage::kQuantised) {
    if (model.shape.type != NetworkType::kLine) throw Error("only a line model can be quantised");
    pack_patterns(model);
  }
  TensorFile file{{{"network", shape_text(model.shape)}, {"rules", join(model.rules, ";")}},
                  std::move(model.tensors)};
  if (model.training) file.metadata.merge(training_metadata(*model.training));
  file.set_format(kFormat, model.shape.potentials ? kModelVersion : 1);
  return file;
}

Model from_tensor_file(TensorFile file) {
  if (file.metadata.contains("model_format") && file.text("format") != kFormat)
    throw Error("it is a checkpoint of training; use model.safetensors, beside this checkpoint");
  file.expect_format(kFormat, kModelVersion);
  Model model{parse_shape(file.text("network")), std::move(file.tensors),
              split_rules(file.text("rules"))};
  if (file.metadata.contains("training.samples")) model.training = read_training_record(file);
  if (model.tensors.contains("patterns.scales")) unpack_patterns(model.tensors);
  check_model(model);
  return model;
}

bool is_onnx(const Path& path) { return to_lower(path.extension().string()) == ".onnx"; }

std::vector<std::string> split_rules(std::string_view text) {
  std::vector<std::string> all;
  for (const std::string_view rules : split(text, ';')) {
    if (!rules.empty()) all.emplace_back(rules);
  }
  return all;
}

Model load_model(const Path& path) {
  if (is_onnx(path)) {
    throw Error(
        "{}: this takes one of Gipfel's own models; an ONNX file can play in selfplay, match, "
        "ladder, tune and balance",
        path.string());
  }
  const std::string bytes = read_file(path, kMaxTensorFileBytes);
  return with_place(path.string(), [&] { return from_tensor_file(decode_safetensors(bytes)); });
}

}  // namespace gipfel
