#pragma once

#include <cstdint>

namespace gipfel {

enum class Device : uint8_t { kAuto, kCpu, kCuda };

// kCpu or kCuda. Asking for CUDA where there is none is an Error.
Device resolve_device(Device wanted);

// Those that LibTorch can use, as CUDA_VISIBLE_DEVICES leaves them.
int gpu_count();
// The major part of its compute capability: 7 for Volta and Turing, 8 for Ampere.
int gpu_generation(int gpu);
inline constexpr int kFirstWithFp16 = 7;
inline constexpr int kFirstWithBf16 = 8;

// Whether bf16 arithmetic is quicker than fp32 on that resolved device, or the first GPU.
bool has_fast_bf16(Device device);

// Keeps LibTorch and its BLAS on the calling thread, so that a run stays within its threads. Some
// builds keep the limit for each thread, so every thread calls this before it uses LibTorch.
void keep_torch_on_this_thread();

}  // namespace gipfel
