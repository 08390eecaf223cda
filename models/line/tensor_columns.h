#pragma once

#include <Eigen/Core>

#include "models/network/safetensors.h"

namespace gipfel {

using Columns = Eigen::Map<const Eigen::ArrayXXf>;

// Views the tensor with a column for each vector along its last dimension.
inline Columns columns_of(const Tensor& tensor) {
  const auto rows = static_cast<Eigen::Index>(tensor.shape.back());
  return {tensor.values.data(), rows, std::ssize(tensor.values) / rows};
}

}  // namespace gipfel
