#pragma once

#include <span>
#include <string>
#include <vector>

#include "models/line/int8_network.h"
#include "models/line/shape.h"

namespace gipfel {

inline constexpr int kInt8Batch = 8;

// A kernel is the forward pass for one instruction set. All kernels give the same bits.
struct Int8Kernel {
  std::string name;
  // Takes up to kInt8Batch positions, and writes [positions, output_count]. It writes only the
  // action planes that each position asks for.
  void (*run)(const Int8Network& network, std::span<const LineFeatures> positions, float* outputs);
  // Takes as many, and writes the quick network's output for each.
  void (*run_quick)(const Int8Quick& network, std::span<const LineFeatures> positions,
                    float* outputs);
};

// Lists the kernels that this CPU can run, the fastest first.
std::vector<Int8Kernel> int8_kernels();

}  // namespace gipfel
