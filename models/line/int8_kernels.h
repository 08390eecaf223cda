#pragma once

#include <span>
#include <string>
#include <vector>

#include "models/line/int8_network.h"
#include "models/line/shape.h"

namespace gipfel {

inline constexpr int kInt8Batch = 8;

// The forward pass for one instruction set. All of them give the same bits.
struct Int8Kernel {
  std::string name;
  // Up to kInt8Batch positions, to [positions, output_count]. Only each one's planes are written.
  void (*run)(const Int8Network& network, std::span<const LineFeatures> positions, float* outputs);
};

// Those that this CPU can run, the fastest first.
std::vector<Int8Kernel> int8_kernels();

}  // namespace gipfel
