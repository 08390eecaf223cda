#pragma once

#include <span>
#include <string>
#include <vector>

#include "models/features.h"
#include "models/heads.h"
#include "models/int8_network.h"

namespace gipfel {

inline constexpr int kInt8Batch = 8;
inline constexpr int kInt8OutputStride =
    (kValueRemainders + kOutputCount + kWidthMultiple - 1) / kWidthMultiple * kWidthMultiple;

// The forward pass for one instruction set. All of them give the same bits.
struct Int8Kernel {
  std::string name;
  // Up to kInt8Batch positions. Writes at least the first `output_count` outputs of each, to rows
  // of kInt8OutputStride that start on a cache line.
  void (*run)(const Int8Network& network, std::span<const LineFeatures> positions, int output_count,
              float* outputs);
};

// Those that this CPU can run, the fastest first.
std::vector<Int8Kernel> int8_kernels();

}  // namespace gipfel
