#include "models/model.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/text.h"
#include "models/line_layout.h"
#include "models/unit_steps.h"

namespace gipfel {
namespace {

constexpr auto kFormat = "gipfel-model";
// Larger weights could overflow a float on the way through the layers.
constexpr float kMaxWeight = 1e4F;

float uniform_around(float mean, float deviation, Random& random) {
  return mean + deviation * std::sqrt(3.0F) * static_cast<float>(2 * random.uniform() - 1);
}

// Counts rather than stops at the first, so that the loop vectorises.
bool all_in_range(const std::vector<float>& values) {
  uint32_t outside = 0;
  for (const float value : values) outside |= std::abs(value) <= kMaxWeight ? 0 : 1;
  return outside == 0;
}

// Leaves whole numbers in `patterns`, and what each is worth in `patterns.scales`.
void pack_patterns(Model& model) {
  const auto scales = unit_steps(model).by_slot();
  Tensor& patterns = model.tensors.at("patterns");
  patterns.stored_as_int16 = true;
  for (size_t i = 0; i < patterns.values.size(); ++i)
    patterns.values[i] = std::nearbyint(patterns.values[i] / scales[i % scales.size()]);
  model.tensors["patterns.scales"] = {{kSlots, model.shape.width}, scales};
}

void unpack_patterns(Tensors& tensors) {
  const Tensor scales = std::move(tensors.extract("patterns.scales").mapped());
  const auto found = tensors.find("patterns");
  if (found == tensors.end() || found->second.values.size() != kPatternRows * scales.values.size())
    throw Error("tensor 'patterns' is missing, or does not fit its scales");
  found->second.stored_as_int16 = false;
  for (auto value = found->second.values.begin(); value != found->second.values.end();) {
    for (const float scale : scales.values) *value++ *= scale;
  }
}

// Every pattern starts with the same gates and every position with the same queries, so that what
// one pattern learns is of use with the others from the first step.
void start_alike(Model& model, Random& random) {
  const auto draw = [&](size_t count, float deviation) {
    std::vector<float> values(count);
    for (float& value : values) value = uniform_around(0, deviation, random);
    return values;
  };
  const int width = model.shape.width;
  std::vector<float>& patterns = model.tensors.at("patterns").values;
  for (int length = kShortestLine; length <= kLongestLine; ++length) {
    const auto gates = draw(length * width, 0.4F);
    for (int number = first_pattern(length); number < first_pattern(length + 1); ++number) {
      if (pattern_numbered(number).is_reversed) continue;
      float* const row = &patterns[pattern_numbered(number).row * kSlots * width];
      for (int i = 0; i < length * width; ++i) {
        row[(kForwardSlot + 1) * width + i] += gates[i];
        row[(kBackwardSlot + length - i / width) * width + i % width] += gates[i];
      }
    }
  }
  std::ranges::copy(draw(5 * width, 0.1F),
                    model.tensors.at("heads.bias").values.begin() + kFirstQuery);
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

Model random_model(const NetworkShape& shape, uint64_t seed) {
  Model model{shape, {}, {}};
  Random random(seed);
  for (const TensorSpec& spec : tensor_specs(shape)) {
    Tensor& tensor = model.tensors[spec.name] = {spec.shape, std::vector<float>(spec.weights())};
    for (float& value : tensor.values)
      value = uniform_around(spec.initial_mean, spec.initial_deviation, random);
  }
  if (shape.type == NetworkType::kLine) start_alike(model, random);
  return model;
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
  file.set_format(kFormat, kModelVersion);
  return file;
}

Model from_tensor_file(TensorFile file) {
  file.expect_format(kFormat, kModelVersion);
  Model model{parse_shape(file.text("network")), std::move(file.tensors), {}};
  for (const std::string_view rules : split(file.text("rules"), ';')) {
    if (!rules.empty()) model.rules.emplace_back(rules);
  }
  if (file.metadata.contains("training.samples")) model.training = read_training_record(file);
  if (model.tensors.contains("patterns.scales")) unpack_patterns(model.tensors);
  check_model(model);
  return model;
}

void save_model(const Path& path, Model model, Storage storage) {
  write_atomically(path, encode_safetensors(to_tensor_file(std::move(model), storage)));
}

Model load_model(const Path& path) {
  const std::string bytes = read_file(path, kMaxTensorFileBytes);
  return with_place(path.string(), [&] { return from_tensor_file(decode_safetensors(bytes)); });
}

}  // namespace gipfel
