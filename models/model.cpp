#include "models/model.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "models/features.h"
#include "models/int8_network.h"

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

// Splits `table` into `table.patterns` (int8), `table.scales` (one a column) and `table.rest`.
void pack_table(Tensors& tensors) {
  const Tensor table = std::move(tensors.extract("table").mapped());
  const int64_t width = table.shape[1];
  const auto scales = table_scales(table);
  const auto rest = table.values.begin() + kPatternRows * width;
  Tensor patterns{{kPatternRows, width}, {table.values.begin(), rest}, true};
  for (size_t i = 0; i < patterns.values.size(); ++i) {
    patterns.values[i] = std::nearbyint(patterns.values[i] / scales[i % width]);
  }
  tensors["table.patterns"] = std::move(patterns);
  tensors["table.scales"] = {{width}, scales};
  tensors["table.rest"] = {{kTableRows - kPatternRows, width}, {rest, table.values.end()}};
}

void unpack_table(Tensors& tensors, int64_t width) {
  const auto part = [&](const std::string& name, const std::vector<int64_t>& shape) {
    auto node = tensors.extract(name);
    if (!node || node.mapped().shape != shape)
      throw Error("tensor '", name, "' is missing or misshapen");
    return std::move(node.mapped().values);
  };
  const auto patterns = part("table.patterns", {kPatternRows, width});
  const auto scales = part("table.scales", {width});
  const auto rest = part("table.rest", {kTableRows - kPatternRows, width});
  Tensor& table = tensors["table"] = {{kTableRows, width}, std::vector<float>(kTableRows * width)};
  for (int64_t first = 0; first < kPatternRows * width; first += width) {
    for (int64_t i = 0; i < width; ++i) table.values[first + i] = patterns[first + i] * scales[i];
  }
  std::ranges::copy(rest, table.values.begin() + kPatternRows * width);
}

}  // namespace

Model random_model(const NetworkShape& shape, uint64_t seed) {
  Model model{shape, {}, {}};
  Random random(seed);
  for (const TensorSpec& spec : tensor_specs(shape)) {
    int64_t size = 1;
    for (const int64_t extent : spec.shape) size *= extent;
    Tensor& tensor = model.tensors[spec.name] = {spec.shape, std::vector<float>(size)};
    const float reach = spec.initial_deviation * std::sqrt(3.0F);
    for (float& value : tensor.values) {
      value = spec.initial_mean + reach * static_cast<float>(2 * random.uniform() - 1);
    }
  }
  return model;
}

void check_model(const Model& model) {
  const auto specs = tensor_specs(model.shape);
  for (const TensorSpec& spec : specs) {
    const auto found = model.tensors.find(spec.name);
    if (found == model.tensors.end() || found->second.shape != spec.shape) {
      throw Error("tensor '", spec.name, "' is missing, or does not fit ", shape_text(model.shape));
    }
    if (!all_in_range(found->second.values)) {
      throw Error("tensor '", spec.name, "' holds a weight that is not finite, or is beyond ",
                  kMaxWeight);
    }
  }
  if (model.tensors.size() != specs.size()) throw Error("it holds tensors that its network lacks");
}

TensorFile to_tensor_file(Model model, Storage storage) {
  check_model(model);
  TensorFile file{{{"network", shape_text(model.shape)}, {"rules", join(model.rules, ";")}},
                  std::move(model.tensors)};
  file.set_format(kFormat, kModelVersion);
  if (storage == Storage::kQuantised) {
    if (model.shape.type != NetworkType::kLine) throw Error("only a line model can be quantised");
    pack_table(file.tensors);
  }
  return file;
}

Model from_tensor_file(TensorFile file) {
  file.expect_format(kFormat, kModelVersion);
  Model model{parse_shape(file.text("network")), std::move(file.tensors), {}};
  for (const std::string_view rules : split(file.text("rules"), ';')) {
    if (!rules.empty()) model.rules.emplace_back(rules);
  }
  if (model.tensors.contains("table.patterns")) unpack_table(model.tensors, model.shape.width);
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
