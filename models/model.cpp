#include "models/model.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "models/network/rounded_tensors.h"
#include "models/network/temperature.h"

namespace gipfel {
namespace {

constexpr auto kFormat = "gipfel-model";
// Larger weights could overflow a float on the way through the layers.
constexpr float kMaxWeight = 1e4F;

// The loop does not stop at the first bad value, so that it vectorises.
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

TensorSpecs tensor_specs(const NetworkShape& shape) { return shape.family().tensor_specs(shape); }

int model_version(const NetworkShape& shape) {
  const auto has_part = [&](const NetworkSize& size) {
    return size.is_optional_part && shape[size] > 0;
  };
  if (std::ranges::any_of(shape.family().sizes, has_part)) return kModelVersion;
  return shape.potentials ? 2 : 1;
}

Model random_model(const NetworkShape& shape, uint64_t seed) {
  Random random(seed);
  Model model{shape, random_tensors(tensor_specs(shape), random), {}};
  if (shape.family().initialise != nullptr) shape.family().initialise(model, random);
  return model;
}

bool can_grow(const NetworkShape& from, const NetworkShape& to) {
  const auto is_kept = [&](const NetworkSize& size) {
    return to[size] >= from[size] && (!size.is_optional_part || from[size] > 0 || to[size] == 0);
  };
  return from.type == to.type && from.family().grow != nullptr &&
         std::ranges::all_of(from.family().sizes, is_kept) && (to.potentials || !from.potentials);
}

Model grown(const Model& model, const NetworkShape& shape, uint64_t seed) {
  return shape.family().grow(model, shape, seed);
}

void require_int8(const Model& model, const Path& path) {
  if (model.shape.family().int8_evaluator != nullptr) return;
  const Path shards = path.parent_path() / "shards";
  throw Error(
      "{}: this is {}, which has no int8 inference. Distil it into a line model from its run's "
      "shards with: gipfel run configs/distil.yaml --set {}",
      path.string(), model.shape.family().noun, shell_word("shards=" + shards.string()));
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
    const NetworkFamily& family = model.shape.family();
    if (family.quantise == nullptr) throw Error("{} cannot be quantised", family.noun);
    family.quantise(model);
  }
  if (storage == Storage::kCompact) store_compactly(model.tensors);
  TensorFile file{{{"network", shape_text(model.shape)}, {"rules", join(model.rules, ";")}},
                  std::move(model.tensors)};
  if (model.training) file.metadata.merge(training_metadata(*model.training));
  // A model that states none must keep its bytes when it is saved again, since runs checksum them.
  if (model.policy_temperature != kUsualTemperature)
    file.metadata[kTemperatureKey] = real_text(model.policy_temperature);
  file.set_format(kFormat,
                  storage == Storage::kCompact ? kModelVersion : model_version(model.shape));
  return file;
}

Model from_tensor_file(TensorFile file) {
  if (file.metadata.contains("model_format") && file.text("format") != kFormat)
    throw Error("it is a checkpoint of training; use model.safetensors, beside this checkpoint");
  file.expect_format(kFormat, kModelVersion);
  Model model{parse_shape(file.text("network")), std::move(file.tensors),
              split_rules(file.text("rules"))};
  if (file.metadata.contains("training.samples")) model.training = read_training_record(file);
  if (file.metadata.contains(kTemperatureKey))
    model.policy_temperature = parse_temperature(file.text(kTemperatureKey));
  restore_rounded(model.tensors);
  check_model(model);
  return model;
}

bool is_onnx(const Path& path) {
  const std::string extension = to_lower(path.extension().string());
  return extension == ".onnx" || extension == ".ort";
}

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
