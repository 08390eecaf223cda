#include "models/network/rounded_tensors.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace gipfel {
namespace {

constexpr std::string_view kScalesSuffix = ".scales";

std::vector<std::string> names_of(const Tensors& tensors) {
  std::vector<std::string> names;
  names.reserve(tensors.size());
  for (const auto& [name, tensor] : tensors) names.push_back(name);
  return names;
}

}  // namespace

void store_rounded(Tensors& tensors, const std::string& name, const Tensor& scales,
                   ElementType type) {
  Tensor& tensor = tensors.at(name);
  tensor.stored_as = type;
  for (auto value = tensor.values.begin(); value != tensor.values.end();) {
    for (const float scale : scales.values) {
      *value = std::nearbyint(*value / scale);
      ++value;
    }
  }
  tensors[name + std::string(kScalesSuffix)] = scales;
}

void store_compactly(Tensors& tensors) {
  constexpr float kSmallestScale = 1e-12F;
  for (const std::string& name : names_of(tensors)) {
    const Tensor& tensor = tensors.at(name);
    if (tensor.shape.size() < 2) continue;
    const bool is_table = tensor.shape.size() > 2;
    const float limit = is_table ? INT8_MAX : INT16_MAX;
    Tensor scales{{tensor.shape.begin() + 1, tensor.shape.end()},
                  std::vector(tensor.values.size() / tensor.shape.front(), kSmallestScale)};
    for (auto value = tensor.values.begin(); value != tensor.values.end();) {
      for (float& scale : scales.values) scale = std::max(scale, std::abs(*value++) / limit);
    }
    store_rounded(tensors, name, scales, is_table ? ElementType::kI8 : ElementType::kI16);
  }
}

void restore_rounded(Tensors& tensors) {
  for (const std::string& name : names_of(tensors)) {
    if (!tensors.contains(name)) continue;
    const auto stored = tensors.extract(name + std::string(kScalesSuffix));
    if (!stored) continue;
    const Tensor& scales = stored.mapped();
    Tensor& tensor = tensors.at(name);
    if (scales.shape.empty() || scales.shape.size() >= tensor.shape.size() ||
        !std::equal(scales.shape.rbegin(), scales.shape.rend(), tensor.shape.rbegin()))
      throw Error("tensor {} does not fit its scales", in_quotes(name));
    tensor.stored_as = ElementType::kF32;
    for (auto value = tensor.values.begin(); value != tensor.values.end();) {
      for (const float scale : scales.values) *value++ *= scale;
    }
  }
}

}  // namespace gipfel
