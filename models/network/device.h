#pragma once

#include <cstdint>

namespace gipfel {

enum class Device : uint8_t { kAuto, kCpu, kCuda };

// kCpu or kCuda. Asking for CUDA where there is none is an Error.
Device resolve_device(Device wanted);

// Whether bf16 arithmetic is quicker than fp32 on that resolved device.
bool has_fast_bf16(Device device);

// Keeps LibTorch and its BLAS on the calling thread, so that a run stays within its threads. Some
// builds keep the limit for each thread, so every thread calls this before it uses LibTorch.
void keep_torch_on_this_thread();

}  // namespace gipfel
